/** Joins modules with Rollup: `node join.mjs ROLLUP`, with JSON in and out, as in `joining.py`. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { posix } from "node:path";

const { rollup } = createRequire(import.meta.url)(`${process.argv[2]}/dist/rollup.js`);
const { sources, groups, entries, alone } = JSON.parse(readFileSync(0, "utf8"));

const plugin = {
  name: "sources",
  resolveId: (id, importer) => (importer ? posix.join(posix.dirname(importer), id) : id),
  load: (id) => sources[id],
  // A module finds its style sheets and its workers from where it was written.
  resolveImportMeta(property, { moduleId, chunkId }) {
    const path = posix.relative(posix.dirname(`/${chunkId}`), `/${moduleId}`);
    if (property !== "url" || moduleId === chunkId) return null;
    return `new URL(${JSON.stringify(path)}, import.meta.url).href`;
  },
};

async function joined(paths, options) {
  const bundle = await rollup({
    input: Object.fromEntries(paths.map((path) => [path, path])),
    plugins: [plugin],
    treeshake: false,
    preserveEntrySignatures: "strict",
    onwarn({ code, message }) {
      if (code !== "EMPTY_BUNDLE") throw new Error(message);
    },
  });
  const { output } = await bundle.generate({
    entryFileNames: "[name]",
    chunkFileNames: ({ name }) => (name in groups ? name : "static/joined/[name]-[hash].js"),
    hoistTransitiveImports: false,
    minifyInternalExports: false,
    indent: false,
    ...options,
  });
  return output.map(({ fileName, code }) => [fileName, code]);
}

try {
  const files = await joined(entries, { manualChunks: groups });
  for (const [path, format] of Object.entries(alone)) {
    files.push(...(await joined([path], { format })));
  }
  process.stdout.write(JSON.stringify(Object.fromEntries(files)));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
