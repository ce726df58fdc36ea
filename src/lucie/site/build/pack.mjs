/** Runs `packing.py` under Pyodide: `node pack.mjs PYODIDE SOURCES.zip TARGET`. */

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, sources, target] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
  // Tracebacks keep their line numbers. The columns would be a large part of the download.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ indexURL: folder, env });
  pyodide.unpackArchive(new Uint8Array(readFileSync(sources)), "zip");
  writeFileSync(target, pyodide.pyimport("packing").packed().toJs());
} catch (error) {
  console.error(error.message); // Node's own report would quote a line of a megabyte
  process.exit(1);
}
