// Runs one Python program of this folder in Pyodide, with its input at /in and its output at /out.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { withStandardLibrary } from "../../../../assets/js/boot/standard-library.js";

const { source, target, program, snapshot = false } = JSON.parse(process.argv[2]);
const env = { PYTHONNODEBUGRANGES: "1" }; // bytecode keeps line numbers but not columns, a fifth of its size

/**
 * Under a Node with WasmGC, Python notes a helper that an iPhone never makes, and a snapshot would remember it.
 * Without the note Python calls through JavaScript, which works everywhere.
 */
function forgetTrampoline({ HEAP32, __PyRuntime: runtime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET: offsetAt }) {
  if (!runtime || !offsetAt) throw new Error("This Pyodide keeps its trampoline elsewhere.");
  HEAP32[(runtime + HEAP32[offsetAt / 4]) / 4] = 0;
}

try {
  const pyodide = await loadPyodide({
    ...withStandardLibrary(readFileSync(join(source, "stdlib.zip")), join(source, "empty.zip"), env),
    _makeSnapshot: snapshot,
  });
  const { FS } = pyodide;
  FS.mkdir("/in");
  FS.mkdir("/out");
  for (const name of readdirSync(source)) FS.writeFile(`/in/${name}`, readFileSync(join(source, name)));
  pyodide.runPython(readFileSync(new URL(program, import.meta.url), "utf8"), { filename: program });
  for (const name of FS.readdir("/out").slice(2)) writeFileSync(join(target, name), FS.readFile(`/out/${name}`));
  if (snapshot) {
    forgetTrampoline(pyodide._module);
    writeFileSync(join(target, "memory"), pyodide.makeMemorySnapshot());
  }
} catch (error) {
  console.error(error.message ?? error);
  process.exit(1);
}
