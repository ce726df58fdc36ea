"""A plain file host on loopback: a sub-path, gzip, and no header that the site could rely on."""

import gzip
import mimetypes
import threading
import time
from functools import cache, lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from zlib import crc32

from lucie.site import build

FOLDER = "/games/lucie/"


@cache
def own_files():
    return build.release_files()


@cache
def site_files():
    return build.site_files(own_files())


@lru_cache(maxsize=1000)
def _packed(content):
    return gzip.compress(content, 6)


class FileHost:
    """`with FileHost(files) as host:` serves them at `host.url`, and notes what it is asked."""

    def __init__(self, files, *, packs=False, bits_a_second=None):
        self.files, self.packs, self.bits_a_second = dict(files), packs, bits_a_second
        self.cut_short = set()  # the paths of which only half is sent
        self.faults = {}  # by path: what makes a status and a content of the true content
        self.cache_control = None
        self.asked, self.bytes_sent, self.port = [], 0, 0
        self._line_free_at, self._lock, self._server = 0, threading.Lock(), None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """On the same port as before."""
        self._server = _Server(("127.0.0.1", self.port), _Handler)
        self._server.host, self.port = self, self._server.server_port
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = self.origin + FOLDER
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.is_up = False
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def pack_all(self):
        """Beforehand, so that no request waits for it."""
        for content in self.files.values():
            _packed(content)

    def answer(self, path):
        """The status and the content."""
        name = path.removeprefix(FOLDER) or "index.html"
        content = self.files.get(name)
        if fault := self.faults.get(name):
            return fault(content)
        return (200, content) if content is not None and path.startswith(FOLDER) else (404, b"")

    def pace(self, size):
        """All connections share one line."""
        with self._lock:
            self.bytes_sent += size
            if not self.bits_a_second:
                return
            start = max(self._line_free_at, time.monotonic() - 0.005)
            end = self._line_free_at = start + 8 * size / self.bits_a_second
        time.sleep(max(0, end - time.monotonic()))


class _Server(ThreadingHTTPServer):
    request_queue_size, is_up = 100, True

    def handle_error(self, *_):
        """A page that is closed drops its connections."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        host, path = self.server.host, self.path.partition("?")[0]
        if not self.server.is_up:
            self.close_connection = True
            return
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        host.asked.append(path)
        status, content = host.answer(path)
        tag = f'"{crc32(content)}"'
        if status == 200 and self.headers.get("If-None-Match") == tag:
            status, content = 304, b""
        self.send_response(status)
        kind = mimetypes.guess_type(path + "index.html" * path.endswith("/"))[0]
        self.send_header("Content-Type", kind or "application/octet-stream")
        self.send_header("ETag", tag)
        if host.cache_control and status != 204:
            self.send_header("Cache-Control", host.cache_control)
        if host.packs and content:
            content = _packed(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if path.removeprefix(FOLDER) in host.cut_short:
            content, self.close_connection = content[: len(content) // 2], True
        step = 16_384 if host.bits_a_second else 2**24
        for first in range(0, len(content), step):
            host.pace(len(part := content[first : first + step]))
            self.wfile.write(part)

    do_POST = do_PATCH = do_DELETE = do_GET

    def log_message(self, *_):
        pass
