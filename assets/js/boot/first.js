// Runs before the page is even parsed, and has the cached WebAssembly compiled meanwhile. With none, it gives nothing.
globalThis.cachedWasm = (async () => {
  const cached = await caches.match(new URL(`../${BUILD.wasm.path}`, document.currentScript.src));
  return cached && WebAssembly.compileStreaming(cached);
})().catch(() => {}); // plain HTTP, or a browser that blocks storage
