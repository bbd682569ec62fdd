// Runs one Python program of this folder in Pyodide, with its input at /in and its output at /out.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadPyodide } from "pyodide";
import { withStandardLibrary } from "../../../../assets/js/boot/standard-library.js";
import { writeSnapshot } from "./snapshot.mjs";

const { source, target, program, snapshot = false } = JSON.parse(process.argv[2]);
const env = { PYTHONNODEBUGRANGES: "1" }; // bytecode keeps line numbers but not columns, a fifth of its size

let fresh;

/** A snapshot must be taken with the very interpreter that the site sends. */
const forSnapshot = {
  _makeSnapshot: true,
  indexURL: source,
  lockFileURL: "node_modules/pyodide/pyodide-lock.json",
  async createPyodideModule(settings) {
    settings.preRun.push(({ HEAPU8 }) => (fresh = HEAPU8.slice()));
    return (await import(pathToFileURL(join(source, "pyodide.asm.mjs")))).default(settings);
  },
};

try {
  const pyodide = await loadPyodide({
    ...withStandardLibrary(readFileSync(join(source, "stdlib.zip")), join(source, "empty.zip"), env),
    ...(snapshot && forSnapshot),
  });
  const { FS } = pyodide;
  FS.mkdir("/in");
  FS.mkdir("/out");
  for (const name of readdirSync(source)) FS.writeFile(`/in/${name}`, readFileSync(join(source, name)));
  pyodide.runPython(readFileSync(new URL(program, import.meta.url), "utf8"), { filename: program });
  for (const name of FS.readdir("/out").slice(2)) writeFileSync(join(target, name), FS.readFile(`/out/${name}`));
  if (snapshot) writeSnapshot(pyodide, fresh, target);
} catch (error) {
  console.error(error.message ?? error);
  process.exit(1);
}
