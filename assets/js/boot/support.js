// Runs first, in syntax that any browser reads, so that one too old for the rest still says so.
if (!(window.WebAssembly && window.WebAssembly.Tag && window.DecompressionStream && window.structuredClone)) {
  document.getElementById("loading").setAttribute("data-state", "unsupported");
}
