/** The solver's kernels, loaded into Python's own memory for `site/stand_ins/jit.py` to call. */

import { addCode, unpacked } from "./archive.js";
import { obtain } from "./fetching.js";
import { startPython } from "./interpreter.js";

/** @import {Python} from "./interpreter.js" */
/** @import {Release} from "../loading/release.js" */

const MOST_BYTES = 200 * 2 ** 20; // memory grows by up to a fifth more than is asked for
const CONSTANTS = 2 ** 16; // as in `site/build/webassembly.py`
const STACK = 2 ** 18;

/** @param {Release} release @param {WebAssembly.Module} [module] @returns {Promise<Python>} */
export async function startPythonWithKernels(release, module) {
  const [python, kernels, code] = await Promise.all([
    startPython(release, { module }),
    obtain(release.files.kernels).then((response) => response.arrayBuffer()),
    obtain(release.files.coach).then(unpacked),
  ]);
  addCode(python.pyodide, code);
  const { memory, malloc, free, malloc_set_footprint_limit: limitMemory } = python.exports;
  limitMemory(MOST_BYTES); // past it Python raises MemoryError, and a search answers "unknown"
  const base = (malloc(CONSTANTS + STACK + 15) + 15) & ~15;
  const stackTop = base + CONSTANTS + STACK;
  const env = {
    __linear_memory: memory,
    __memory_base: new WebAssembly.Global({ value: "i32" }, base),
    __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, stackTop),
  };
  const { exports } = (await WebAssembly.instantiate(kernels, { env })).instance;
  /** @param {string} name @param {number} call */
  const run = (name, call) => /** @type {Function} */ (exports[name])(call);
  python.pyodide.registerJsModule("kernels", { run, malloc, free });
  return python;
}
