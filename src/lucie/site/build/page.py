"""The page as the site has it: the server's files, with another host and a service worker."""

import base64
import json
import re
from hashlib import sha256
from html import escape

from lucie import messages
from lucie.site.build import joining, welcome
from lucie.web import FOLDER, TYPES

WORKER = "service-worker.js"
ENTRANCES = ("manifest.webmanifest", "index.html", WORKER)  # the names that stay

# The page gets it from a tag. Workers take no policy from their page, so the service worker gives
# it to them as a header. The slot is for the checksums of the scripts within the page.
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'{}; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self' blob:; worker-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
_SCRIPTS = [joining.START, joining.PAGE, joining.MAIN]
_FIRST = [joining.GATE, joining.LOADER]
_WORKER_SOURCE = joining.SERVICE_WORKER
_WELCOME = "static/site/welcome.json"
_WORKER_START = "globalThis.RELEASE = "
_LOADER_SAYS = ("site.no-download", "site.not-sent", "site.cut-short")
_DOC = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)  # on lines of its own
_ONLY_AN_ADDRESS = re.compile(rb"((import|export) [^;]*/joined/[^;]*;\s*)+")
_SHEET = re.compile(r'<link rel="stylesheet" href="/(static/[^"]+)">')


def static_files() -> dict[str, bytes]:
    # Without the page: hosts add lines to HTML, so it travels within the service worker.
    found = (path for path in FOLDER.rglob("*") if path.suffix in TYPES)
    files = {
        f"static/{path.relative_to(FOLDER).as_posix()}": path.read_bytes()
        for path in found
        if path.name not in ENTRANCES or path.parent != FOLDER
    }
    # Every byte delays a first visit.
    files |= {path: _DOC.sub(b"", files[path]) for path in files if path.endswith(".js")}
    files["static/host.js"] = b'export * from "./site/host.js";\n'
    files |= {f"messages/{name}.json": text for name, text in messages.files_for_page().items()}
    files[_WELCOME] = welcome.stored_tasks()
    return dict(sorted(files.items()))


def as_sent(files: dict[str, bytes]) -> dict[str, bytes]:
    sheets = _SHEET.findall((FOLDER / "index.html").read_text("utf-8"))
    files = joining.joined(files, [*sheets, "static/site/site.css"])
    sentences = {
        language: {code: messages.catalog(language)[code] for code in _LOADER_SAYS}
        for language in messages.languages()
    }
    words = f"globalThis.SENTENCES = {json.dumps(sentences)};\n".encode()
    return files | {joining.LOADER: words + files[joining.LOADER]}


def entrances(release: str, files: dict[str, bytes], fetched: dict[str, str]) -> dict[str, bytes]:
    """The files at the site's top. `fetched` gives the paths of what the workers ask for."""
    within = {_from(release, path): content for path, content in files.items()}
    manifest = (FOLDER / "manifest.webmanifest").read_text("utf-8")
    texts = {
        "manifest.webmanifest": manifest.replace('"static/', f'"{release}/static/'),
        "index.html": _index(
            release, within, {use: _from(release, path) for use, path in fetched.items()}
        ),
    }
    kept = {
        "release": release,
        "texts": texts,
        "files": {path: checksum(content) for path, content in files.items()},
        "sizes": {path: len(content) for path, content in files.items()},
        "types": TYPES | {".txt": "text/plain", ".wasm": "application/wasm"},
        "policy": _POLICY.format("".join(f" '{checksum(within[path])}'" for path in _FIRST)),
    }
    worker = f"{_WORKER_START}{json.dumps(kept, indent=1)};\n\n{within[_WORKER_SOURCE].decode()}"
    return {path: text.encode() for path, text in (texts | {WORKER: worker}).items()}


def checksums_in(worker: bytes) -> dict[str, str]:
    """Of every file of the site that has this service worker, by path; none if it is another's."""
    header, _, script = worker.removeprefix(_WORKER_START.encode()).partition(b";\n\n")
    try:
        kept = json.loads(header)
        found = kept["files"] | {path: checksum(it.encode()) for path, it in kept["texts"].items()}
        is_unchanged = found[f"{kept['release']}/{_WORKER_SOURCE}"] == checksum(script)
    except (ValueError, LookupError, TypeError, AttributeError):
        return {}
    return dict(found | {WORKER: checksum(worker)} if is_unchanged else found)


def checksum(content: bytes) -> str:
    return f"sha256-{base64.b64encode(sha256(content).digest()).decode()}"


def _from(release: str, path: str) -> str:
    return path.removeprefix(f"{release}/") if path.startswith(release) else f"../{path}"


def _index(release: str, files: dict[str, bytes], fetched: dict[str, str]) -> str:
    """Paths are from the release's folder."""

    def sheet(path: str) -> str:
        return (
            f'<link rel="stylesheet" href="{release}/{path}" integrity="{checksum(files[path])}">'
        )

    # Before the policy, which a host that tidies the page's text would turn against them.
    first = [
        *(
            f'<script async src="{release}/{path}" integrity="{checksum(files[path])}"></script>'
            for path in _FIRST
        ),
        *(f"<script>{files[path].decode()}</script>" for path in _FIRST),
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY.format("")}">',
    ]
    index = (FOLDER / "index.html").read_text("utf-8")
    written = {
        "name": release,
        "files": {
            path: (len(content), checksum(content))
            for path, content in files.items()
            if path.endswith((".js", ".css", ".json")) or path in fetched.values()
        },
        "scripts": _SCRIPTS,
        "needs": _needs(files),
        "python": fetched,
    }
    starting = [
        '<div id="starting"><h1 id="starting-name">Lucie</h1>',
        '<progress aria-labelledby="starting-name" value="0.02"></progress>',
        f"<noscript>{_in_every_language('site.no-script')}</noscript></div>",
    ]
    last = [
        f'<div id="unsupported" role="alert">{_in_every_language("site.unsupported", " hidden")}</div>',  # noqa: E501
        f'<script type="application/json" id="release">{json.dumps(written)}</script>',
    ]
    index = _SHEET.sub("", index)
    main = '<script type="module" src="/static/main.js"></script>'
    index = re.sub(rf"\s*{main}", _lines(["", sheet(joining.SHEET)]), index)
    index = index.replace('"/static/', f'"{release}/static/').replace('"/manifest', '"manifest')
    index = index.replace("</main>", _lines([*starting, "</main>", *last]))
    return index.replace("<title>", _lines([*first, "<title>"]))


def _needs(files: dict[str, bytes]) -> dict[str, list[str]]:
    """The files of each part. They are asked for at once, and not each after its importer."""
    needs = {"start": _SCRIPTS[:1], "page": _SCRIPTS[1:], "welcome": [_WELCOME]}
    needs |= {name: [path] for name, path in joining.WORKERS.items()}
    others = {*_FIRST, _WORKER_SOURCE, joining.SHEET}.union(*needs.values())
    rest = (path for path in files if re.fullmatch(r"(static|messages)/.*\.(js|css|json)", path))
    # The joined files stand in for these, so the page never asks for them.
    others |= {path for path in files if _ONLY_AN_ADDRESS.fullmatch(files[path])}
    return needs | {"later": [path for path in rest if path not in others]}


def _in_every_language(code: str, attributes: str = "") -> str:
    """English first."""
    languages = sorted(messages.languages(), key=lambda language: language != "en")
    sentences = ((each, escape(str(messages.catalog(each)[code]))) for each in languages)
    return "".join(f'<p lang="{each}"{attributes}>{sentence}</p>' for each, sentence in sentences)


def _lines(lines: list[str]) -> str:
    return "\n    ".join(lines)
