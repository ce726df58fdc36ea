/** Runs `packing.py` under Pyodide: `node pack.mjs PYODIDE FOLDER`, as `compiling.py` fills it. */

import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
  // Tracebacks keep their line numbers. The columns would be a large part of the download.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ indexURL: runtime, stdLibURL: `${folder}/library.zip`, env });
  pyodide.mountNodeFS("/build", folder);
  pyodide.FS.chdir("/build/sources");
  const started = pyodide.runPython("import sys; list(sys.modules)");
  pyodide.pyimport("packing").write_parts("../parts", started);
} catch (error) {
  console.error(error.message); // Node's own report would quote a line of a megabyte
  process.exit(1);
}
