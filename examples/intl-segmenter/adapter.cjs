// A linkproof adapter for Intl.Segmenter, over the text that parse5 reads. It shares no code with linkref.
const { createInterface } = require("node:readline");
const { parse, parseFragment } = require("./build/node_modules/parse5/dist/cjs/index.js");

const INLINE = new Set(`a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr s samp small span strike
  strong time tt u var wbr`.split(/\s+/));
const WORDLESS = new Set("script style template iframe noembed noframes rt rp rtc annotation annotation-xml".split(" "));
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

// The page's text, and for each of its UTF-16 units the span of the source that it came from.
function read(source) {
  const page = { text: "", spans: [] };
  const add = (text, start, end) => {
    page.text += text;
    page.spans.push(...Array(text.length).fill([start, end]));
  };
  // parse5 gives a decoded value, and where all of it stood. Walk the two side by side.
  const align = (value, start, end) => {
    for (let at = 0; at < value.length && start < end; ) {
      const [piece] = source.slice(start, end).match(/^(?:&#?\w+;?|<\/?[a-z][^<>]*>|<!\[CDATA\[|\r\n|[^])/iu);
      let text = piece[0] === "&" ? parseFragment(piece).childNodes[0].value : piece.replace(/\r\n?/, "\n");
      let length = piece.length;
      if (piece === "\0" && value[at] === "\ufffd") text = "\ufffd";
      if (piece[0] === "&" && !value.startsWith(text, at)) text = piece;
      while (text.length > 1 && text.at(-1) === piece[length - 1] && value.startsWith(text, at) && /^[&<]/.test(piece)) {
        [text, length] = [text.slice(0, -1), length - 1]; // What is as written maps to itself.
      }
      if (value.startsWith(text, at)) {
        add(text, start, start + length);
        at += text.length;
      }
      start += length;
    }
  };
  const visit = (node) => {
    const place = node.sourceCodeLocation;
    if (node.nodeName === "#text") return align(node.value, place.startOffset, place.endOffset);
    const addBreak = () => node.tagName && !INLINE.has(node.tagName) && add(" ");
    const value = (name) => node.attrs.find((attribute) => attribute.name === name)?.value;
    const isSummary = node.tagName === "meta" && /^(description|keywords)$/i.test(value("name"));
    const attribute = isSummary ? "content" : /^(img|area|input)$/.test(node.tagName) && "alt";
    addBreak();
    if (attribute && value(attribute)) {
      const { startOffset, endOffset } = place.attrs[attribute];
      align(value(attribute), startOffset + source.slice(startOffset).match(/^[^=]*=\s*["']?/)[0].length, endOffset);
    }
    if (!WORDLESS.has(node.tagName)) node.childNodes?.forEach(visit);
    addBreak();
  };
  visit(parse(source, { scriptingEnabled: false, sourceCodeLocationInfo: true }));
  return page;
}

function findWords(source) {
  const { text, spans } = read(source);
  return [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike).map(({ segment, index }) => ({
    start: spans[index][0],
    end: spans[index + segment.length - 1][1],
    text: segment.replace(/\p{Default_Ignorable_Code_Point}/gu, "").replaceAll("’", "'").toLowerCase().normalize(),
  }));
}

const greeting = { name: "intl-segmenter", version: `ICU ${process.versions.icu}`, ops: ["words"], offsets: "utf16", options: [] };

createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify(request.linkproof ? greeting : { id: request.id, result: findWords(request.input) }));
});
