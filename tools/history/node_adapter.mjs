// This adapter calls any release of a Node library. The release is installed in the working directory.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const require = createRequire(resolve("adapter.js"));

// Each gives the function to call and, if that writes HTML, what it takes.
const libraries = {
  "linkify-it"() {
    const exported = require("linkify-it");
    const linkify = new (exported.LinkifyIt ?? exported)();
    return { call: (text) => linkify.match(text)?.map(({ index, lastIndex, url }) => ({ start: index, end: lastIndex, url })) };
  },
  linkifyjs() {
    const { tokenize } = require("linkifyjs"); // Before 3.0, find() gives no offsets.
    function call(text) {
      let end = 0;
      const tokens = tokenize(text).map((token) => ({ token, start: end, end: (end += token.toString().length) }));
      return tokens.filter(({ token }) => token.isLink).map(({ token, start, end }) => ({ start, end, url: token.toHref() }));
    }
    return { call };
  },
  "linkify-html"() {
    const linkifyHtml = require(existsSync("node_modules/linkify-html") ? "linkify-html" : "linkifyjs/html");
    return { call: (page) => linkifyHtml(page), takes: "html" };
  },
  autolinker() {
    const exported = require("autolinker");
    // Each label stays as it was written, and only URLs and addresses are linked.
    const options = { stripPrefix: false, stripTrailingSlash: false, decodePercentEncoding: false, phone: false, twitter: false };
    return { call: (page) => (exported.Autolinker ?? exported).link(page, options), takes: "html" };
  },
  anchorme() {
    const exported = require("anchorme");
    return { call: (page) => (exported.default ?? exported)(page), takes: "html" };
  },
  "linkify-urls"() {
    const exported = require("linkify-urls");
    return { call: (text) => (exported.linkifyUrlsToHtml ?? exported.default ?? exported)(text), takes: "text" };
  },
  "url-regex"() {
    const pattern = require("url-regex")();
    // Before 2.1.3, a match starts with the space before the link.
    const span = ({ 0: match, index }) => ({ start: index + match.search(/\S/), end: index + match.length });
    return { call: (text) => [...text.matchAll(pattern)].map(span) };
  },
};

const name = process.argv[2];
const { call, takes } = libraries[name]();
const greeting = { name, offsets: "utf16", options: takes === "html" ? ["html"] : [], takes, returns: takes && "html" };
for await (const line of createInterface({ input: process.stdin })) {
  const { linkproof, id, input } = JSON.parse(line);
  try {
    console.log(JSON.stringify(linkproof ? greeting : { id, result: call(input) ?? [] }));
  } catch (error) {
    console.log(JSON.stringify({ id, error: String(error).split("\n")[0] }));
  }
}
