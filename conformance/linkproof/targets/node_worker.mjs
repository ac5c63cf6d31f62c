// The adapter around a JavaScript function, RegExp or module. Its configuration comes as JSON in argv, and is one of:
//
//   {"file": "./links.mjs", "exports": {"links": "findLinks"}}   the export that does each operation
//   {"package": "linkifyjs", "subpath": "", "exports": {"links": "find"}}
//   {"package": "linkifyjs", "isBuiltIn": true, "findsAll": false}   its entry in peers/node_peers.mjs
//   {"pattern": "https?:\\S+", "flags": "i", "op": "links"}
import { closeSync, openSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { inspect } from "node:util";
import { load } from "./node_loading.mjs";

const MAX_RESULTS = 1_000_000;
const config = JSON.parse(process.argv.pop());

// The protocol gets private copies of the streams, so that whatever the target prints is only a log line. Node has no
// dup2, but a new file takes the lowest free descriptor.
const requests = openSync("/dev/fd/0", "r");
const replies = openSync("/dev/fd/1", "a");
const log = openSync("/dev/fd/2", "a");
closeSync(0);
openSync("/dev/null", "r");
closeSync(1);
openSync("/dev/fd/2", "a");

function write(descriptor, text) {
  for (let bytes = Buffer.from(text); bytes.length; ) {
    try {
      bytes = bytes.subarray(writeSync(descriptor, bytes));
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

// A reply goes out before the next case starts, so that a hang or a crash is that of the first case with none.
function send(line) {
  write(log, config.endOfLog ?? "");
  write(replies, `${line}\n`);
}

// Log the user's own frames, and return a message that is the same on every run.
function report(error) {
  const frames = String(error?.stack).split("\n").filter((line) => /^\s+at .*:\d/.test(line));
  const own = frames.filter((frame) => !/node:|node_(worker|loading|peers)\.mjs/.test(frame));
  write(log, own.slice(0, 3).join("\n"));
  return error instanceof Error ? String(error).split("\n")[0] : `it threw ${brief(error)}`;
}

function brief(value) {
  return inspect(value, { depth: 0, maxArrayLength: 3, maxStringLength: 60, breakLength: Infinity });
}

function isMatch(found) {
  return Array.isArray(found) && typeof found.index === "number";
}

async function toResult(returned) {
  if (returned == null || typeof returned === "string") return returned ?? null;
  if (isMatch(returned)) return [toItem(returned)]; // Its other elements are groups.
  if (!(returned[Symbol.iterator] ?? returned[Symbol.asyncIterator]) || returned instanceof Map) {
    throw new TypeError(`it returned ${brief(returned)}, not its results in order`);
  }
  const items = [];
  for await (const found of returned) {
    if (items.push(toItem(found)) > MAX_RESULTS) throw new RangeError("it gave more than 1,000,000 results");
  }
  return items;
}

function toItem(found) {
  if (isMatch(found)) return [found.index, found.index + found[0].length];
  if (typeof found === "string" || Array.isArray(found)) return found;
  const url = [found?.href, found?.url].find((value) => typeof value === "string");
  if (found?.start !== undefined) return { start: found.start, end: found.end, text: found.text, url };
  if (found?.lastIndex !== undefined) return { start: found.index, end: found.lastIndex, url }; // Its `text` is a label.
  if (found?.indices) return found.indices; // twitter-text's `url` is only the matched text.
  throw new TypeError(`it gave ${brief(found)}: not a string, a pair, a match, {start, end} or {index, lastIndex}`);
}

async function answer({ functions, takesOptions }, { id, op, input, query, profile, options }) {
  const values = query === undefined ? [input] : [input, query];
  if (takesOptions) values.push({ ...options, profile }); // To any other function, one more value may mean anything.
  try {
    return JSON.stringify({ id, result: await toResult(await functions[op](...values)) });
  } catch (error) {
    return JSON.stringify({ id, error: report(error) });
  }
}

async function start() {
  try {
    const target = await load(config);
    send(JSON.stringify({ options: [], ...target.greeting, ops: Object.keys(target.functions), offsets: "utf16" }));
    return target;
  } catch (error) {
    if (error instanceof SyntaxError && config.file) throw error; // Only Node's own report gives the line.
    send(JSON.stringify({ error: report(error), misfit: error?.misfit }));
    process.exit();
  }
}

let target;
for await (const line of createInterface({ input: new Socket({ fd: requests, writable: false }) })) {
  if (target) send(await answer(target, JSON.parse(line)));
  else target = await start();
}
process.exit(); // The target may have left a timer.
