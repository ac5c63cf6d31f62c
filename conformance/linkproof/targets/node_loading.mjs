// The part of the Node worker that imports the code that the user means, and finds the functions that it offers.
//
// A package is the working copy in this folder, if there is one. Otherwise it is looked up in node_modules, from the
// working directory upwards, and in NODE_PATH.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { peers } from "../peers/node_peers.mjs";

const require = createRequire(resolve("target.js"));

// Return the function for each operation, and what the greeting can say of the target.
export async function load(config) {
  if (config.pattern) return { functions: { [config.op]: matcher(new RegExp(config.pattern, config.flags)) } };
  if (config.file) {
    const file = resolve(config.file);
    return loadModule(config, file, versionAbove(file));
  }
  const { folder, version, isWorkingCopy } = findPackage(config.package, config.installedFirst);
  if (!config.isBuiltIn) return loadModule(config, entryFile(folder, config.subpath), version);
  try {
    return loadPeer(config, entryFile(folder, ""), version, isWorkingCopy);
  } catch (error) {
    if (!isWorkingCopy && error.code !== "MODULE_NOT_FOUND") error.misfit = `${config.package} ${version}`;
    throw error;
  }
}

function loadPeer(config, file, version, isWorkingCopy) {
  const { without, call, takes, returns, ...offered } = peers[config.package](require(file), config.findsAll);
  // An old release may load, and then fail on every call or give no offsets.
  const [link] = (!isWorkingCopy && offered.links?.("https://unicode.org/")) || [];
  if (link && (link.start ?? link[0]) === undefined) throw new Error("its links have no offsets");
  const functions = Object.fromEntries(Object.entries(offered).filter(([, one]) => one));
  return { functions, greeting: { name: config.package, version, file, without, call, takes, returns } };
}

async function loadModule(config, file, version) {
  const module = await import(pathToFileURL(file));
  // What CommonJS exports is its default export, and so is a whole module that was compiled to CommonJS.
  const commonJs = Object(module.default);
  const exported = { ...commonJs, ...module, ...(commonJs.__esModule && commonJs) };
  const functions = {};
  for (const [op, name] of Object.entries(config.exports)) {
    const call = callable(exported, name) ?? callable(commonJs, name);
    if (call) functions[op] = call;
  }
  if (!Object.keys(functions).length) {
    const others = Object.keys(exported).filter((name) => name !== "module.exports" && callable(exported, name));
    const wanted = Object.values(config.exports).join(" or ");
    throw new Error(`it exports no function or RegExp named ${wanted}. It has: ${others.join(", ") || "none"}`);
  }
  const declared = exported.LINKPROOF ?? {};
  return { functions, takesOptions: "options" in declared, greeting: { version, file, ...declared } };
}

// Return the function or RegExp of a dotted name as a function. A method keeps its object.
function callable(owner, dottedName) {
  const [name, ...rest] = dottedName.split(".");
  const value = owner?.[name];
  if (rest.length) return callable(value, rest.join("."));
  if (value instanceof RegExp) return matcher(value);
  return typeof value === "function" ? value.bind(owner) : undefined;
}

// A result is a whole match. A copy of the pattern searches all of the text, whatever its flags and its lastIndex.
function matcher(pattern) {
  const everywhere = new RegExp(pattern, `${pattern.flags.replace(/[gy]/g, "")}g`);
  return (text) => Array.from(text.matchAll(everywhere)).filter((match) => match[0]);
}

function manifestIn(folder) {
  const file = join(folder, "package.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8").trim()) : undefined;
}

function versionAbove(path) {
  const folder = dirname(path);
  return folder === path ? undefined : (manifestIn(folder) ?? { version: versionAbove(folder) }).version;
}

function findPackage(name, installedFirst) {
  // A repository keeps its package at the top, or in one of these folders.
  const here = installedFirst ? [] : [".", "js", join("packages", name)].map((folder) => resolve(folder));
  const own = here.find((folder) => manifestIn(folder)?.name === name);
  if (own) return { folder: own, version: "(working copy)", isWorkingCopy: true };
  const folder = require.resolve.paths("any").map((parent) => join(parent, name)).find(manifestIn);
  if (!folder) throw new Error(`Cannot find module '${name}'`);
  return { folder, version: manifestIn(folder).version, isWorkingCopy: false };
}

function entryFile(folder, subpath) {
  const { name, exports } = manifestIn(folder);
  try {
    // Only a package with `exports` can be required by its own name from inside.
    return createRequire(join(folder, "target.js")).resolve(exports ? name + subpath : `.${subpath || "/"}`);
  } catch (error) {
    if (error.code !== "ERR_PACKAGE_PATH_NOT_EXPORTED") throw error;
    // It may be exported for `import` alone, which resolves only from the place of the code that asks.
    const script = "try { console.log(import.meta.resolve(process.argv[1])) } catch {}";
    const url = execFileSync(process.execPath, ["--input-type=module", "-e", script, name + subpath], { cwd: folder });
    if (!url.length) throw error;
    return fileURLToPath(url.toString().trim());
  }
}
