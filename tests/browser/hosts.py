"""What a tab plays against: the server, or the site with its games in the browser."""

import os

from lucie.site import build
from tests.file_host import FileHost, own_files, site_files
from tests.site.keeping import PlainDatabase, indexed_db, player_on, write_all

ON_SITE = os.environ.get("LUCIE_TEST_HOST") == "site"

# Each request first passes the network, where a test can watch it, hold it or answer it itself.
_WATCHED_HOST = b"""
import * as site from "./site/host.js";
export * from "./site/host.js";
window.unanswered = 0;
export async function send(method, path, body, options) {
  const headers = { "Content-Type": "application/json" };
  const sent = { ...options, method, headers, body: JSON.stringify(body) };
  const stores = Number(method === "PATCH");
  unanswered += stores;
  try {
    const gate = await fetch(`/api/v1${path}`, sent);
    return gate.status === 204 ? await site.send(method, path, body, options) : gate;
  } finally {
    unanswered -= stores;
  }
}
"""

# Starting Python would be most of each test's work. So its workers live on in a page of their own.
_WORKERS_ELSEWHERE = """window.Worker = class extends EventTarget {
    constructor(script) {
        super();
        [this.script, this.id] = [`${script}`, Math.random()];
        this.channel = new BroadcastChannel('workers');
        this.channel.onmessage = ({ data: { to, data } }) =>
            to === this.id && this.dispatchEvent(new MessageEvent('message', { data }));
    }
    postMessage(data) {
        this.channel.postMessage({ script: this.script, from: this.id, data });
        if (!data.call) this.dispatchEvent(new MessageEvent('message', { data: { ready: true } }));
    }
};"""
# As at a later visit, when the page need not check its files. `tests/site` has first visits.
_AS_IF_KEPT = """
Object.defineProperty(window.ServiceWorkerContainer?.prototype ?? {}, 'controller', {
    get: () => ({ scriptURL: new URL('service-worker.js', location.href).href }),
});"""
_KEEP_WORKERS = """() => {
    const [channel, workers, calls] = [new BroadcastChannel('workers'), {}, []];
    channel.onmessage = ({ data: { script, from, data } }) => {
        if (!script) return;
        if (data.call) {
            const call = calls.push({ to: from, call: data.call });
            return workers[script].postMessage({ ...data, call });
        }
        if (workers[script]) return;
        workers[script] = new Worker(script, { type: 'module' });
        workers[script].postMessage(data);
        workers[script].onmessage = ({ data }) => {
            const { to, call } = calls[data.call - 1] ?? {};
            if (call) channel.postMessage({ to, data: { ...data, call } });
        };
    };
}"""


class Site(FileHost):
    """The built site. A blank page and a worker of a test's own find the modules in `/static/`."""

    def __init__(self, files=None, **options):
        super().__init__(files or site_files(), **options)
        self._own = dict(own_files())

    def change(self, path, changed):
        """Build it anew with this file of the release changed, by a function of its content."""
        self._own[path] = changed(self._own[path])
        self.files = build.site_files(self._own)

    @property
    def release(self):
        return next(path for path in self.files if path.startswith("release-")).split("/")[0]

    def answer(self, path):
        if path.startswith("/static/"):
            return 200, self._own[path[1:]]
        return (200, b"<title>Blank</title>") if path == "/blank.html" else super().answer(path)

    def address(self, path):
        return self.url + (f"#{path[1:]}" if path.startswith("/play/") else path[1:])

    def store(self, page, entries):
        """Put these in place of what the page's browser has stored."""
        page.goto(f"{self.origin}/blank.html")
        _store(page, entries)


def _store(page, entries):
    page.evaluate("localStorage.clear()")
    write_all(indexed_db(page), entries)


class WatchedSite(Site):
    """Stands in for the server in the page's tests. The next tab finds what `player` did."""

    def __init__(self):
        super().__init__()
        self.cache_control = "max-age=600"
        self._backstage = {}  # a page for each context
        self.change("static/host.js", lambda _: _WATCHED_HOST)
        self.forget()

    def answer(self, path):
        return (204, b"") if path.startswith("/api/") else super().answer(path)

    def forget(self):
        self._prepared = PlainDatabase()

    def player(self):
        assert self._prepared, "only before the first tab"
        return player_on(self._prepared)

    def prepare(self, page):
        if not (backstage := self._backstage.get(page.context)):
            backstage = self._backstage[page.context] = page.context.new_page()
            backstage.goto(f"{self.origin}/blank.html")
            backstage.evaluate(_KEEP_WORKERS)
        page.add_init_script(_WORKERS_ELSEWHERE + _AS_IF_KEPT)
        if self._prepared:
            _store(backstage, self._prepared.entries)
        self._prepared = None
