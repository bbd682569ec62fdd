// Takes the warm start's snapshot: Pyodide's own header, then only the parts of memory that a new interpreter lacks.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

const PAGE = 16384;
/** About what an evening of play adds. Pages that are never touched cost nothing. */
const HEADROOM = 9 * 2 ** 20;

/** Fill freed memory with zeros, by allocating all of it, largest blocks first, and freeing it again. */
function wipeFreed(module) {
  const top = module._sbrk(0);
  const taken = [];
  for (let size = 1 << 16; size >= 12; size = size > 512 ? size >> 1 : size - 4) {
    for (let at; taken.push((at = module._malloc(size))) && at + size <= top; ) module.HEAPU8.fill(0, at, at + size);
    module._free(taken.pop());
  }
  for (const at of taken) module._free(at);
}

/** Runs of pages that differ from `fresh`, which is taken to go on in zeros. */
function changedRanges(memory, fresh) {
  const ranges = [];
  for (let at = 0; at < memory.length; at += PAGE) {
    const before = at < fresh.length ? fresh.subarray(at, at + PAGE) : new Uint8Array(PAGE);
    if (!Buffer.compare(memory.subarray(at, at + PAGE), before)) continue;
    if (ranges.at(-1)?.[1] === at) ranges.at(-1)[1] += PAGE;
    else ranges.push([at, at + PAGE]);
  }
  return ranges;
}

/** `fresh` is the memory as it was before any code ran. */
export function writeSnapshot(pyodide, fresh, target) {
  wipeFreed(pyodide._module);
  const [whole, memory] = [pyodide.makeMemorySnapshot(), pyodide._module.HEAPU8];
  const header = whole.subarray(0, -memory.length);
  const ranges = changedRanges(memory, fresh);
  writeFileSync(join(target, "snapshot"), Buffer.concat([header, ...ranges.map((range) => memory.subarray(...range))]));
  writeFileSync(join(target, "layout.json"), JSON.stringify({ header: header.length, ranges, memory: pyodide._module._sbrk(0) + HEADROOM }));
}
