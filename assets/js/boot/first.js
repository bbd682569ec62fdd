// Runs before the page is even parsed, and has the cached WebAssembly compiled meanwhile. With none, it gives nothing.
// It comes through the service worker, because only then does a browser keep its optimised code for the next start.
globalThis.cachedWasm = (async () => {
  if (!navigator.serviceWorker.controller) return;
  const url = new URL(`../${BUILD.wasm.path}`, document.currentScript.src);
  return WebAssembly.compileStreaming(fetch(url, { headers: { Accept: "application/wasm" } }));
})().catch(() => {}); // plain HTTP, or a cache that the browser dropped
