// Bundles the scripts and styles into hashed/. Writes entries.json, which says what file each entry point became,
// and packages.json, the folders of the npm packages that went in.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { build } from "esbuild";
import { transform } from "lightningcss";
import { OLDEST } from "./browsers.mjs";

const { target, python } = JSON.parse(process.argv[2]);
const entries = {};
const packages = new Set();

const listed = (folder, extension) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(extension))
    .sort()
    .map((name) => `./${folder}/${name}`);

// PyScript's editors, terminal, workers, package cache and `pyscript` Python package cost time at every start,
// and the app uses none of them. The package cache would also stop the start wherever IndexedDB is blocked.
const UNUSED_PYSCRIPT = [
  [/@pyscript.core.src.stdlib\.js$/, `export const stdlib = "", optional = "";`],
  [/@pyscript.core.src.plugins(.codemirror|.donkey)?\.js$/, "export default {};"],
  [/polyscript.esm.interpreter.pyodide_graph\.js$/, "export default {};"],
  [/polyscript.esm.3rd-party.(toml|zip)\.js$/, "export {};"],
  [/polyscript.esm.worker.(class|_?xworker)\.js$/, "export default () => {};"],
  [/idb-map.sync\.js$/, "export default class extends Map { constructor() { super(); } sync() {} close() {} }"],
];
const slimPyScript = {
  name: "slim-pyscript",
  setup({ onLoad }) {
    for (const [filter, contents] of UNUSED_PYSCRIPT) onLoad({ filter }, () => ({ contents }));
    // It would search all that each tap draws for more scripts and `py-click` attributes. The one script is in index.html.
    onLoad({ filter: /polyscript.esm.index\.js$/ }, ({ path }) => ({
      contents: `class MutationObserver { observe() {} }\n${readFileSync(path, "utf8")}`,
    }));
  },
};

// Fontsource offers each font in an older format too, which no browser that runs the app needs.
const woff2Only = {
  name: "woff2-only",
  setup({ onLoad }) {
    onLoad({ filter: /@fontsource.*\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll(/, url\([^)]*\) format\('woff'\)/g, ""),
      loader: "css",
    }));
  },
};

// Rewrites the styles for the oldest browsers, which know no `light-dark()` and need some prefixes.
const packedVersion = ([major, minor = 0]) => (major << 16) | (minor << 8);
const targets = Object.fromEntries(Object.entries(OLDEST).map(([name, version]) => [name, packedVersion(version.split("."))]));
const lowerStyles = {
  name: "lower-styles",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, ({ path }) => ({
      contents: transform({ filename: path, code: readFileSync(path), targets }).code,
      loader: "css",
    }));
  },
};

// `import all from "folder:./widgets"` gives the default export of each script there, by its name.
const folders = {
  name: "folders",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^folder:/ }, ({ path, resolveDir }) => ({
      path: relative(".", join(resolveDir, path.slice("folder:".length))).replaceAll("\\", "/"),
      namespace: "folder",
    }));
    onLoad({ filter: /./, namespace: "folder" }, ({ path }) => {
      const scripts = listed(path, ".js");
      const imports = scripts.map((script, n) => `import _${n} from "${script}";`);
      const names = scripts.map((script, n) => `"${basename(script, ".js")}": _${n}`);
      return { contents: `${imports.join("")} export default {${names}};`, resolveDir: "." };
    });
  },
};

async function bundle(options) {
  const { metafile } = await build({
    bundle: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: ["es2022", ...Object.entries(OLDEST).map(([name, version]) => name + version)],
    outdir: join(target, "hashed"),
    entryNames: "[name]-[hash]",
    external: ["node:*", "ws"], // Pyodide imports these only under Node
    loader: { ".woff2": "file", ".svg": "dataurl", ".png": "dataurl" },
    plugins: [slimPyScript, woff2Only, lowerStyles, folders],
    ...options,
  });
  const inSite = (path) => relative(target, resolve(path)).replaceAll("\\", "/");
  const needs = (path) =>
    metafile.outputs[path].imports
      .filter(({ kind, external }) => kind === "import-statement" && !external)
      .flatMap((chunk) => [inSite(chunk.path), ...needs(chunk.path)]);
  for (const [path, { entryPoint, inputs }] of Object.entries(metafile.outputs)) {
    if (entryPoint) entries[entryPoint] = { path: inSite(path), needs: needs(path) };
    for (const [input, { bytesInOutput }] of Object.entries(inputs)) {
      const [folder] = /(node_modules\/(@[^/]+\/)?[^/]+\/)+/.exec(input) ?? [];
      if (folder && bytesInOutput) packages.add(folder.slice(0, -1));
    }
  }
}

const withFiles = (workers) => ({ BUILD: JSON.stringify({ ...python, workers }) });

try {
  const workers = listed("assets/js/workers", ".js");
  const sheets = listed("assets/css", ".css").map((path) => `@import "${path}";`);
  await Promise.all([
    bundle({ entryPoints: workers, define: withFiles({}) }),
    bundle({ entryPoints: listed("assets/js/pages", ".js") }),
    bundle({ entryPoints: ["assets/js/boot/first.js"], format: "iife", define: { BUILD: JSON.stringify({ wasm: python.wasm }) } }),
    bundle({ entryPoints: ["assets/js/boot/support.js"], format: "iife", target: "es5" }),
    bundle({
      stdin: { contents: sheets.join("\n"), loader: "css", resolveDir: ".", sourcefile: "styles.css" },
      entryNames: "styles-[hash]",
    }),
    bundle({ entryPoints: ["assets/js/boot/service-worker.js"], format: "iife", entryNames: "../sw" }),
  ]);
  const workerPaths = workers.map((path) => [basename(path, ".js"), entries[path.slice(2)].path]);
  await bundle({
    entryPoints: ["assets/js/boot/main.js", "assets/js/boot/interpreter.js"],
    splitting: true,
    define: withFiles(Object.fromEntries(workerPaths)),
  });
  writeFileSync(join(target, "entries.json"), JSON.stringify(entries));
  writeFileSync(join(target, "packages.json"), JSON.stringify([...packages].sort()));
} catch (error) {
  if (!error.errors) console.error(error); // esbuild prints its own
  process.exit(1);
}
