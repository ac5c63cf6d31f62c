// The built-in names of Node libraries. targets/node_worker.mjs runs them.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const require = createRequire(resolve("peer.js"));
const MORE_SCHEMES = ["ftps", "sftp", "ws", "wss"];

// Each takes the package, and whether the name ends in `+all`. It gives a function for each operation, and the
// greeting's `without`, `call`, `takes` and `returns`. `autolink` is the library's HTML call at its default settings.
export const peers = {
  "linkify-it"(exported, findsAll) {
    const linkify = new (exported.LinkifyIt ?? exported)();
    if (findsAll) linkify.set({ fuzzyLink: true, fuzzyIP: true, urlAuth: true }).tlds(require("tlds"));
    for (const scheme of findsAll ? MORE_SCHEMES : []) {
      linkify.add(`${scheme}:`, { validate: (text, pos, self) => self.testSchemaAt(text, "http:", pos) });
    }
    return { links: (text) => linkify.match(text)?.map(({ index, lastIndex, url }) => ({ start: index, end: lastIndex, url })) };
  },
  linkifyjs(linkify, findsAll) {
    for (const scheme of findsAll ? MORE_SCHEMES : []) linkify.registerCustomProtocol(scheme);
    return {
      links: (text) => linkify.find(text).map(({ start, end, href }) => ({ start, end, href })),
      autolink: ifInstalled("linkify-string"), // Its HTML call is a package of its own.
      call: "linkifyStr",
      takes: "text",
    };
  },
  autolinker({ Autolinker }, findsAll) {
    const autolink = (page) => Autolinker.link(page);
    const greeting = { call: "Autolinker.link", takes: "html" };
    if (!findsAll) return { links: autolink, returns: "html", ...greeting };
    const linker = new Autolinker({ phone: false });
    // parse() reads its input as HTML. The suite's inputs are plain text, which parseText() takes.
    const parse = (text) => linker.removeUnwantedMatches(linker.compactMatches(linker.parseText(text)));
    const link = (m) => ({ start: m.getOffset(), end: m.getOffset() + m.getMatchedText().length, url: m.getAnchorHref() });
    return { links: (text) => parse(text).map(link), autolink, ...greeting };
  },
  anchorme({ default: anchorme }, findsAll) {
    return {
      // Without `false` it takes the input for HTML, and passes over attributes.
      links: (text) => (findsAll ? anchorme.list(text, false) : anchorme.list(text)).map(({ start, end }) => [start, end]),
      autolink: (page) => anchorme(page),
      call: "anchorme",
      takes: "html",
    };
  },
  "twitter-text"(twitter) {
    return {
      without: ["email", "ip", "more-schemes", "tags"], // Its README asks for escaped text.
      links: (text) => twitter.extractUrlsWithIndices(text).map((url) => url.indices),
      autolink: (escaped) => twitter.autoLink(escaped),
      call: "twitter.autoLink",
      takes: "html",
    };
  },
  cheerio({ load }) {
    return { without: ["attributes"], words: (page) => load(page).text(), returns: "text" };
  },
};

function ifInstalled(name) {
  try {
    return require(name);
  } catch (error) {
    if (error.code !== "MODULE_NOT_FOUND") throw error;
  }
}
