"""Running the same Python natively, and in a worker as the site's coach runs."""

import json

_WORKER = b"""
import { startPythonWithKernels } from "/static/site/python/kernels.js";
let python;
onmessage = async ({ data: { release, source } }) => {
  try {
    python ??= await startPythonWithKernels(release);
    const found = python.pyodide.runPython(`${source}\\nimport json; json.dumps(found)`);
    postMessage({ found, bytes: python.exports.memory.buffer.byteLength });
  } catch (error) {
    postMessage({ fault: `${error}` });
  }
};
"""
_RUN = """async (source) => {
    const { release } = await import('/static/site/loading/release.js');
    window.python ??= new Worker('python-worker.js', { type: 'module' });
    python.postMessage({ release, source });
    return new Promise((resolve) => { python.onmessage = ({ data }) => resolve(data); });
}"""


def natively(source):
    """What the source leaves in `found`."""
    exec(source, names := {})
    return json.loads(json.dumps(names["found"]))


class InBrowser:
    def __init__(self, page, site):
        [release] = (
            line for line in site.files["index.html"].split(b"\n") if b'id="release"' in line
        )
        site.files |= {"python-worker.js": _WORKER, "python.html": release}
        page.goto(f"{site.url}python.html")
        self._page, self.memory = page, 0

    def __call__(self, source):
        answer = self._page.evaluate(_RUN, source)
        assert "fault" not in answer, answer["fault"]
        self.memory = answer["bytes"]
        return json.loads(answer["found"])
