/** Python's code and data, as `site/build/packing.py` has packed them. */

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files by name */

export const FOLDER = "/lib/lucie";
const BLOCK = 512; // of a tar file

/** The files of a gzipped tar, by name. @param {Response} response */
export async function unpacked(response) {
  const plain = response.body?.pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(plain).arrayBuffer());
  /** @param {number} at @param {number} length */
  const field = (at, length) =>
    new TextDecoder().decode(tar.subarray(at, at + length)).split("\0")[0];
  /** @type {Files} */
  const files = new Map();
  for (let at = 0; tar[at]; ) {
    const size = Number.parseInt(field(at + 124, 12), 8);
    files.set(field(at, 100), tar.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  return files;
}

/** @param {any} disk Pyodide's file system @param {Files} files */
export function install(disk, files) {
  const made = new Set();
  for (const [name, content] of files) {
    const within = name.slice(0, name.lastIndexOf("/") + 1);
    if (!made.has(within)) disk.mkdirTree(`${FOLDER}/${within}`);
    made.add(within);
    disk.writeFile(`${FOLDER}/${name}`, content, { canOwn: true });
  }
}

/** To a Python that runs, and remembers what its folders held. @param {any} pyodide @param {Files} files */
export function addCode(pyodide, files) {
  install(pyodide.FS, files);
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
}
