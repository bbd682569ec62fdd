// Cuts from Pyodide what only serves compiled extension modules, which the app never loads: some 8,000 exported C
// symbols, and JavaScript for WebGL, SDL and the like. Python itself is untouched.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import binaryen from "binaryen";
import { minify } from "terser";

const { target } = JSON.parse(process.argv[2]);
const read = (name, encoding) => readFileSync(join("node_modules/pyodide", name), encoding);
const wasm = read("pyodide.asm.wasm");
const compiled = new WebAssembly.Module(wasm);
let glue = read("pyodide.asm.mjs", "utf8");

/** What our own scripts take from the module. */
const OURS = ["growMemory", "__PyRuntime", "__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET", "_malloc", "_free", "_sbrk"];

function rewrite(pattern, replacement) {
  const rewritten = glue.replace(pattern, replacement);
  if (rewritten === glue) throw new Error(`This Pyodide has no ${pattern}.`);
  glue = rewritten;
}

const found = (pattern, text) => [...text.matchAll(pattern)].map(([, name]) => name);

function trimImports() {
  const imported = WebAssembly.Module.imports(compiled);
  const names = (wanted) => new Set(imported.filter(({ kind }) => kind === wanted).map(({ name }) => name));
  const [called, pointedTo] = [names("function"), names("global")];
  // Each function that C points to is compiled into a wrapper at every start, so WebGL's share one.
  const entry = (text) => {
    const [name] = text.split(":");
    if (pointedTo.has(name) && name.startsWith("emscripten_gl")) return [`${name}:noWebGL`];
    return called.has(name) || pointedTo.has(name) ? [text] : [];
  };
  rewrite(
    /var wasmImports=\{(.*?)\};/,
    (_, all) => `var noWebGL=()=>abort("No WebGL");noWebGL.sig="v";var wasmImports={${all.split(",").flatMap(entry)}};`,
  );
  rewrite(/(?<=[;}])(\w+)\.sig="\w+";/g, (all, name) => (name === "noWebGL" || pointedTo.has(name.slice(1)) ? all : ""));
  rewrite("updateGOT(origExports);", "");
  rewrite(";updateTableMap(0,wasmTable.length)", "");
}

/** Returns the names of the exports that are still used. */
function trimExports() {
  const offered = /Module\["([\w$]+)"\]=(?=wasmExports\[|[\w$]+;)/g;
  const used = glue.replace(offered, "") + read("pyodide.mjs", "utf8");
  const properties = new Set([...OURS, ...found(/(?:\.|Module\[")([\w$]+)/g, used)]);
  rewrite(offered, (all, name) => (properties.has(name) ? all : ""));
  const mentions = new Map();
  for (const name of found(/(?<!["\w$])([\w$]+)/g, glue)) mentions.set(name, (mentions.get(name) ?? 0) + 1);
  const onlyDeclaredAndSet = (name) => mentions.get(name) === 2;
  rewrite(/(?<=[;{])([\w$]+)=wasmExports\["[^"]+"\](\.value>>>0)?;/g, (all, name) => (onlyDeclaredAndSet(name) ? "" : all));
  return new Set(["main", "__main_argc_argv", ...found(/wasmExports(?:\["|\.)(\w+)/g, glue)]);
}

/** The WebAssembly with only these exports, less whatever code nothing then reaches. */
function withExports(kept) {
  const { ExceptionHandling, ReferenceTypes, BulkMemory, BulkMemoryOpt, SignExt, MutableGlobals, NontrappingFPToInt, Multivalue } = binaryen.Features;
  const features = ExceptionHandling | ReferenceTypes | BulkMemory | BulkMemoryOpt | SignExt | MutableGlobals | NontrappingFPToInt | Multivalue;
  const module = binaryen.readBinary(wasm, features);
  for (const { name } of WebAssembly.Module.exports(compiled)) if (!kept.has(name)) module.removeExport(name);
  module.runPasses(["remove-unused-module-elements"]);
  return module.emitBinary();
}

trimImports();
writeFileSync(join(target, "pyodide.asm.wasm"), withExports(trimExports()));
// A snapshot has made this import, and compiling it would be the warm start's only use of Python's parser.
rewrite('API.rawRun("import _pyodide_core")', "t?[]:$&");
rewrite(/(?<![\w.])eval\(/g, "(0,eval)("); // a direct `eval` could reach any variable, so none could be dropped
const unusedOnly = { defaults: false, unused: true, dead_code: true, side_effects: true, passes: 3 };
const { code } = await minify(glue, { module: true, compress: unusedOnly, keep_classnames: true });
writeFileSync(join(target, "pyodide.asm.mjs"), code);
