// The built-in names of Node libraries. targets/node_worker.mjs runs them.
import { createRequire } from "node:module";
import { resolve } from "node:path";

const require = createRequire(resolve("peer.js"));
const MORE_SCHEMES = ["ftps", "sftp", "ws", "wss"];

// Each takes the package, and whether to leave it as it is installed. It gives a function for each operation, and the
// greeting's `without`, `call`, `takes` and `returns`. `autolink` is the library's HTML call at its default settings.
export const peers = {
  "linkify-it"(exported, hasDefaults) {
    const linkify = new (exported.LinkifyIt ?? exported)();
    if (!hasDefaults) linkify.set({ fuzzyLink: true, fuzzyIP: true, urlAuth: true }).tlds(require("tlds"));
    for (const scheme of hasDefaults ? [] : MORE_SCHEMES) {
      linkify.add(`${scheme}:`, { validate: (text, pos, self) => self.testSchemaAt(text, "http:", pos) });
    }
    return { links: (text) => linkify.match(text)?.map(({ index, lastIndex, url }) => ({ start: index, end: lastIndex, url })) };
  },
  linkifyjs(linkify, hasDefaults) {
    for (const scheme of hasDefaults ? [] : MORE_SCHEMES) linkify.registerCustomProtocol(scheme);
    return {
      links: (text) => linkify.find(text).map(({ start, end, href }) => ({ start, end, href })),
      autolink: ifInstalled("linkify-string"), // Its HTML call is a package of its own.
      call: "linkifyStr",
      takes: "text",
    };
  },
  autolinker({ Autolinker }, hasDefaults) {
    const linker = new Autolinker(hasDefaults ? {} : { phone: false });
    // parse() reads its input as HTML. The suite's inputs are plain text, which parseText() takes.
    const parse = (text) => linker.removeUnwantedMatches(linker.compactMatches(linker.parseText(text)));
    const link = (m) => ({ start: m.getOffset(), end: m.getOffset() + m.getMatchedText().length, url: m.getAnchorHref() });
    const autolink = (page) => Autolinker.link(page);
    return { links: (text) => parse(text).map(link), autolink, call: "Autolinker.link", takes: "html" };
  },
  anchorme({ default: anchorme }) {
    return {
      // Without `false` it would take the input for HTML, and pass over attributes.
      links: (text) => anchorme.list(text, false).map(({ start, end }) => [start, end]),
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
