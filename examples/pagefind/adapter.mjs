// A linkproof adapter for Pagefind. It indexes each page alone, and searches with the script that a browser would load.
// Pagefind files several terms at one position (`well-known`, `well`, `known`), so it has no list of words to judge.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const folder = new URL("build/node_modules/pagefind/", import.meta.url);
const pagefind = await import(new URL("lib/index.js", folder));
const { version } = JSON.parse(readFileSync(new URL("package.json", folder)));

let site = new Map();
globalThis.fetch = async (url) => new Response(site.get(url.replace(/^\/site\/|\?.*/g, "")));

async function search(page, query) {
  const { index } = await pagefind.createIndex({ forceLanguage: "und" }); // An unknown language is not stemmed.
  await index.addHTMLFile({ url: "/", content: `<html><body>${page}</body></html>` }); // It reads only whole pages.
  site = new Map((await index.getFiles()).files.map(({ path, content }) => [path, content]));
  await index.deleteIndex();

  const script = await import(`data:text/javascript;base64,${Buffer.from(site.get("pagefind.js")).toString("base64")}`);
  await script.options({ basePath: "/site/" });
  const { results } = await script.search(query.includes(" ") ? `"${query}"` : query);
  const data = await results[0]?.data();
  await script.destroy();
  if (!data) return [];

  // It gives no offsets, only positions in its own text. Those of a phrase make one hit.
  const words = data.content.split(" ");
  const length = query.split(" ").length;
  return data.locations
    .filter((_, number) => number % length === 0)
    .map((first) => words.slice(first, first + length).join(" ").replace(/^[\p{P}\p{S}]+|[\p{P}\p{S}]+$/gu, ""));
}

// It reads `alt` only where a page asks for that, splits Chinese and Japanese only on a page in that language, and
// matches the starts of words.
const without = ["attributes", "cjk", "whole-words"];
const greeting = { name: "pagefind", version, ops: ["search"], options: [], without };

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  const reply = request.linkproof ? greeting : { id: request.id, result: await search(request.input, request.query) };
  console.log(JSON.stringify(reply));
}
await pagefind.close();
