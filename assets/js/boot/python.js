// Starts Pyodide, warm or plain. Nothing here needs a page, so workers use it too.
import { loadPyodide } from "pyodide";
import { counted, download, inflated } from "./download.js";
import { files, siteUrl } from "./files.js";
import { withStandardLibrary } from "./standard-library.js";

export { version } from "pyodide";

const WHEEL = `/${files.wheel.path.split("/").at(-1).replace(/\.xz$/, "")}`;

/**
 * Pyodide only logs it when its WebAssembly fails to load, and then waits for ever. So this stands in for the
 * browser's function during that one call, and rejects instead.
 */
function watchInstantiation(prepare) {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (response, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const result = instantiateStreaming(Promise.resolve(response).then(prepare), imports);
      result.then(resolve, reject);
      return result;
    };
  });
}

/** Some hosts do not know WebAssembly's media type, without which browsers refuse to stream it. */
const asWasm = (body) => new Response(body, { headers: { "Content-Type": "application/wasm" } });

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

const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());

/** Load Pyodide, failing at once if anything fails that it would wait for. It waits for `alongside` too. */
function load({ alongside, prepareWasm, bodyOf, ...options }) {
  const glue = import(siteUrl(files.glue.path));
  const stdlib = unpack(files.stdlib, bodyOf).then(bytesOf);
  const needed = Promise.all([alongside, stdlib]);
  return loadPyodide({
    indexURL: new URL(".", siteUrl(files.wasm.path)).href,
    ...withStandardLibrary(stdlib, siteUrl(files.emptyZip.path)),
    lockFileContents: files.lock,
    packageBaseUrl: siteUrl(""),
    async createPyodideModule(settings) {
      const create = (await glue).default;
      const [, module] = await Promise.all([watchInstantiation(prepareWasm), create(settings), needed]);
      // Pyodide does not make room for a snapshot that is larger than its initial memory.
      if (settings.INITIAL_MEMORY > module.HEAP8.length) module.growMemory(settings.INITIAL_MEMORY);
      return module;
    },
    ...options,
  });
}

async function readInto(memory, response) {
  const reader = response.body.getReader();
  let length = 0;
  for (let chunk; (chunk = (await reader.read()).value); length += chunk.length) memory.set(chunk, length);
  if (length !== memory.length) throw new Error("The snapshot is cut short");
}

/** Pyodide with the app already loaded, or nothing if the snapshot is neither cached nor to be fetched. */
async function restore(mayFetch) {
  if (!files.snapshot) return;
  const cached = await fromCache(files.snapshot);
  if (!cached && !mayFetch) return;
  // Pyodide waits for its snapshot before it compiles anything. It gets an empty one, which fills meanwhile.
  const memory = new Uint8Array(files.snapshot.size);
  const snapshot = cached ? Promise.resolve(cached) : unpack(files.snapshot);
  const pyodide = await load({
    _loadSnapshot: memory,
    alongside: snapshot.then((response) => readInto(memory, response)),
    prepareWasm: (response) =>
      response.headers.get("Content-Type") === "application/wasm" ? response : asWasm(response.body),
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
  const pyodide = await load({
    packages: ["micropip"],
    alongside: wheel,
    bodyOf,
    prepareWasm: (response) => asWasm(bodyOf(response)),
  });
  pyodide.FS.writeFile(WHEEL, await wheel, { canOwn: true });
  return pyodide;
}

/**
 * Start the interpreter: warm if the snapshot is cached and works, otherwise plain, with the wheel still to install.
 * `start` may ask for "plain", or for "warm" even if the snapshot must be downloaded. Resolves to `{ pyodide, start }`.
 */
export async function startInterpreter({ start, onProgress = () => {} } = {}) {
  if (start !== "plain") {
    try {
      const pyodide = await restore(start === "warm");
      if (pyodide) return { pyodide, start: "warm" };
    } catch (error) {
      console.warn("The warm start failed, so this is a plain one.", error);
    }
  }
  return { pyodide: await boot(onProgress), start: "plain" };
}

/** A Pyodide that can import the app, without PyScript. Takes the options of `startInterpreter`. */
export async function startPython(options) {
  const { pyodide, start } = await startInterpreter(options);
  if (start === "plain") await pyodide.pyimport("micropip").install(`emfs:${WHEEL}`);
  return pyodide;
}
