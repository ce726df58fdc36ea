/**
 * Python calls C through a *trampoline*. The one that uses WebAssembly's garbage collection crashes
 * WebKit on iOS from 18.3 (WebKit bug 293113), and a user agent does not tell which WebKit has the
 * cure. So every iPhone and iPad takes the other one, in JavaScript.
 */

// An export of each of Pyodide's two such modules. It has no option to do without them, but falls
// back to JavaScript if they cannot be compiled.
const WITH_GC = ["trampoline_call", "JsvError_Check"];

/** Before Pyodide is imported. */
export function avoidWasmGC() {
  const { Module, compile } = WebAssembly;
  /** @param {WebAssembly.Module} module */
  const withoutGC = (module) => {
    if (!Module.exports(module).some(({ name }) => WITH_GC.includes(name))) return module;
    throw new WebAssembly.CompileError("Not on iOS");
  };
  WebAssembly.compile = (bytes) => compile(bytes).then(withoutGC);
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => withoutGC(new Module(bytes)),
  });
}
