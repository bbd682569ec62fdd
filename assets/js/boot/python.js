// Starts Pyodide, warm or plain. Nothing here needs a page, so workers use it too.
import { loadPyodide } from "pyodide";
import { counted, download, inflated } from "./download.js";
import { files, siteUrl } from "./files.js";
import { withStandardLibrary } from "./standard-library.js";

export { version } from "pyodide";

const WHEEL = `/${files.wheel.path.split("/").at(-1).replace(/\.xz$/, "")}`;

/**
 * Have Pyodide take this compiled WebAssembly. It would fetch its own, and wait for ever if that failed, so this stands
 * in for the browser's function during that one call.
 */
function supply(compiling) {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const result = compiling.then(async (module) => ({ module, instance: await WebAssembly.instantiate(module, imports) }));
      result.then(resolve, reject);
      return result;
    };
  });
}

async function fromCache({ path }) {
  try {
    return await caches.match(siteUrl(path));
  } catch {
    return undefined; // plain HTTP, or a browser that blocks storage
  }
}

/** A packed file's content, as a response. `bodyOf` may watch the download, if there is one. */
async function unpack(file, bodyOf = (response) => response.body) {
  return (await fromCache(file)) ?? inflated(file.path, bodyOf(await download(siteUrl(file.path))));
}

/** first.js may have begun it. */
const compileWasm = async (bodyOf) =>
  (await globalThis.cachedWasm) ?? WebAssembly.compileStreaming(unpack(files.wasm, bodyOf));

const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());

/**
 * Load Pyodide, failing at once if anything fails that it would wait for. It waits for `alongside` too.
 * `prepare` gets the module before Python first runs.
 */
function load({ alongside, bodyOf, prepare, ...options }) {
  const compiling = compileWasm(bodyOf);
  const glue = import(siteUrl(files.glue.path));
  const stdlib = unpack(files.stdlib, bodyOf).then(bytesOf);
  const needed = Promise.all([alongside, stdlib, glue, compiling]);
  const emptyZip = siteUrl(files.emptyZip.path);
  return loadPyodide({
    indexURL: `${emptyZip}#`, // where Pyodide's own, unused fetch of its WebAssembly goes
    ...withStandardLibrary(stdlib, emptyZip),
    lockFileContents: files.lock,
    packageBaseUrl: siteUrl(""),
    async createPyodideModule(settings) {
      const [, module] = await Promise.all([supply(compiling), glue.then((it) => it.default(settings)), needed]);
      await prepare?.(module);
      return module;
    },
    ...options,
  });
}

/** Spread the response's bytes over the targets, in order. */
async function readInto(targets, response) {
  const reader = response.body.getReader();
  let chunk = [];
  for (let target of targets) {
    while (target.length) {
      if (!chunk.length) chunk = (await reader.read()).value;
      if (!chunk) throw new Error("The snapshot is cut short");
      const part = chunk.subarray(0, target.length);
      target.set(part);
      [target, chunk] = [target.subarray(part.length), chunk.subarray(part.length)];
    }
  }
}

/**
 * Where Python notes its helper for calling C functions. An iPhone never makes one, and goes through JavaScript, which
 * is slower. So the new interpreter's note must outlast the snapshot's.
 */
const trampolineAt = (module) => (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;

/** Pyodide with the app already loaded. Pyodide gets the snapshot's header alone, and the rest goes straight to memory. */
async function restore() {
  const snapshot = unpack(files.snapshot);
  const { header, ranges, memory } = files.snapshot;
  const headerBytes = new Uint8Array(header);
  const pyodide = await load({
    alongside: snapshot,
    _loadSnapshot: headerBytes,
    async prepare(module) {
      module.growMemory(memory);
      const trampoline = module.HEAP32[trampolineAt(module)];
      await readInto([headerBytes, ...ranges.map((range) => module.HEAPU8.subarray(...range))], await snapshot);
      module.HEAP32[trampolineAt(module)] = trampoline;
    },
  });
  pyodide.pyimport("random").seed(); // or every warm start would draw the snapshot's same numbers
  return pyodide;
}

/** A fresh Pyodide, with micropip loaded and the app's wheel in its file system. */
async function boot(onProgress) {
  const total = files.wasm.size + files.stdlib.size + files.wheel.size;
  let received = 0;
  const bodyOf = (response) => counted(response.body, (bytes) => onProgress((received += bytes) / total));
  const wheel = unpack(files.wheel, bodyOf).then(bytesOf);
  const pyodide = await load({ packages: ["micropip"], alongside: wheel, bodyOf });
  pyodide.FS.writeFile(WHEEL, await wheel, { canOwn: true });
  return pyodide;
}

/** "warm" if the snapshot is cached, otherwise "plain". `asked` may insist on either, even if it must be downloaded. */
export async function chooseStart(asked) {
  return asked !== "plain" && files.snapshot && (asked === "warm" || (await fromCache(files.snapshot))) ? "warm" : "plain";
}

/** Pyodide, by that start. After a plain one, the wheel is still to install. */
export const startInterpreter = (start, onProgress) => (start === "warm" ? restore() : boot(onProgress));

/** A Pyodide that can import the app, without PyScript. */
export async function startPython({ start, onProgress = () => {} } = {}) {
  try {
    if ((await chooseStart(start)) === "warm") return await restore();
  } catch (error) {
    console.warn("The warm start failed, so this is a plain one.", error);
  }
  const pyodide = await boot(onProgress);
  await pyodide.pyimport("micropip").install(`emfs:${WHEEL}`);
  return pyodide;
}
