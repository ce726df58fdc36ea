/**
 * Python's memory, kept for a later start. Pyodide's own snapshot has all of it, although most is
 * an empty stack and a heap not yet used. Ours leaves those out, so they cost neither time nor room.
 *
 * It is four numbers, Pyodide's header, the memory below the stack, and that from its used end on.
 */

/** @import {Python} from "./interpreter.js" */

const NUMBERS = 16; // bytes

/** @param {Python} python @returns {Blob} */
export function snapshotOf({ pyodide, exports }) {
  // Shown no memory, Pyodide makes just the header, and no copy of all the rest.
  const { HEAP8: memory } = pyodide._module;
  pyodide._module.HEAP8 = new Int8Array();
  const header = pyodide.makeMemorySnapshot();
  pyodide._module.HEAP8 = memory;
  const gap = [exports.emscripten_stack_get_end(), exports.emscripten_stack_get_current()];
  return new Blob([
    new Uint32Array([header.length, ...gap, memory.length]),
    header,
    memory.subarray(0, gap[0]),
    memory.subarray(gap[1], exports.sbrk(0)),
  ]);
}

/**
 * Begin to read one.
 * @param {Response} snapshot
 * @returns {(createModule: (settings: object) => Promise<any>) => object} Pyodide's options
 */
export function restoring(snapshot) {
  // Pyodide keeps its options for good, so they must let go of the content.
  const reading = [snapshot.arrayBuffer()];
  const header = reading[0].then((kept) => {
    const [start] = new Uint32Array(kept, 0, 1);
    return kept.slice(NUMBERS, NUMBERS + start);
  });
  return (createModule) => ({
    _loadSnapshot: header, // with no memory after it, Pyodide leaves ours as it finds it
    /** @param {object} settings */
    async createPyodideModule(settings) {
      const [module, kept] = await Promise.all([createModule(settings), ...reading.splice(0)]);
      const [start, gapStart, gapEnd, size] = new Uint32Array(kept, 0, NUMBERS / 4);
      if (module.HEAPU8.length < size) module.growMemory(size);
      const memory = new Uint8Array(kept, NUMBERS + start);
      module.HEAPU8.set(memory.subarray(0, gapStart));
      module.HEAPU8.set(memory.subarray(gapStart), gapEnd);
      return module;
    },
  });
}

/** @param {(settings: object) => Promise<any>} createPyodideModule @returns {object} Pyodide's options */
export const startingAfresh = (createPyodideModule) => ({
  _makeSnapshot: true,
  createPyodideModule,
});
