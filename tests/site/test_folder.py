"""`lucie site FOLDER` removes and replaces only what it wrote."""

import json
from itertools import count
from pathlib import Path

import pytest

from lucie.site import build
from lucie.site.build import page
from tests.cli import running
from tests.file_host import own_files, site_files

MINE = b"mine"


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def put(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return files


def earlier_site(name="release-0"):
    """In the form that release 1.0.0 wrote, with another Pyodide."""
    script = b"// its worker\n"
    files = {
        f"{name}/python.bin": b"code",
        f"{name}/static/index.html": b"unused",
        f"{name}/static/site/service-worker.js": script,
        "pyodide-1/pyodide.asm.wasm": b"interpreter",
    }
    texts = {"manifest.webmanifest": "{}", "index.html": f"<title>{name} é</title>"}
    checksums = {path: page.checksum(content) for path, content in files.items()}
    kept = json.dumps({"release": name, "texts": texts, "files": checksums}, indent=1)
    worker = f"globalThis.RELEASE = {kept};\n\n".encode() + script
    files |= {".nojekyll": b""} | {path: text.encode() for path, text in texts.items()}
    return files | {"service-worker.js": worker}


def whole_site():
    return site_files() | {".nojekyll": b""}


def site(folder, *options):
    return running.lucie("site", str(folder), *options)


@pytest.mark.parametrize("earlier", ["none", "1.0.0", "this release", "changed"])
def test_an_earlier_site_is_replaced_whole(tmp_path, earlier):
    folder = tmp_path / "a site é"
    if earlier == "1.0.0":
        put(folder, earlier_site())
    elif earlier != "none":
        changes = {"static/more/more.js": b""} if earlier == "changed" else {}
        build.write_files(folder, build.site_files(own_files() | changes))
    assert site(folder).out == f"{folder}\n"
    assert files_in(folder) == whole_site()
    assert all(any(path.iterdir()) for path in folder.rglob("*") if path.is_dir())


def test_other_files_stay_whatever_their_names(tmp_path):
    put(tmp_path, earlier_site())
    names = (
        "CNAME",
        ".nojekyll",
        "index.html.part",
        "pyodide-0.27/pyodide.asm.wasm",
        "release-notes/python.bin",
        "release-0/static/notes.txt",
        "release-0/python.bin",  # ours once, and replaced since
        "pyodide-1/numpy.whl",
    )
    mine = put(tmp_path, dict.fromkeys(names, MINE))
    (tmp_path / "release-0/empty").mkdir()
    assert site(tmp_path).status == 0
    assert files_in(tmp_path) == site_files() | mine
    assert (tmp_path / "release-0/empty").is_dir()


@pytest.mark.parametrize("earlier", [{}, earlier_site()], ids=["alone", "in an earlier site"])
@pytest.mark.parametrize("name", [*page.ENTRANCES, "pyodide.js", "kernels.wasm"])
def test_a_file_of_the_same_name_is_replaced_only_when_told(tmp_path, earlier, name):
    path = next(path for path in reversed(site_files()) if Path(path).name == name)
    edited = earlier.get(path, b"") + MINE
    before = put(tmp_path, earlier | {path: edited, "CNAME": MINE})
    result = site(tmp_path)
    assert (result.status, files_in(tmp_path)) == (2, before)
    assert f"{tmp_path / path} exists" in result.err
    assert "--overwrite" in result.err
    assert site(tmp_path, "--overwrite").status == 0
    assert files_in(tmp_path) == whole_site() | {"CNAME": MINE}


def test_nothing_is_written_or_removed_through_a_link(tmp_path):
    folder, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    put(folder, earlier_site())
    elsewhere.mkdir()
    for name in ("release-0", "index.html"):
        (folder / name).symlink_to((folder / name).rename(elsewhere / name))
    before = files_in(elsewhere)
    assert site(folder).status == 2

    runtime = folder / next(path for path in site_files() if "pyodide" in path).split("/")[0]
    runtime.symlink_to(elsewhere)
    assert "is in the site’s way" in site(folder, "--overwrite").err
    runtime.unlink()
    (tmp_path / "link").symlink_to(folder)
    assert site(tmp_path / "link", "--overwrite").status == 0
    assert files_in(elsewhere) == before
    assert (folder / "release-0").is_symlink()
    assert (folder / "index.html").read_bytes() == site_files()["index.html"]


@pytest.mark.parametrize(
    ("mine", "target", "cause"),
    [("index.html/1.txt", "", "is in the site’s way"), ("site", "site", "not a folder")],
)
def test_a_folder_is_not_made_a_file_nor_a_file_a_folder(tmp_path, mine, target, cause):
    put(tmp_path, {mine: MINE})
    result = site(tmp_path / target, "--overwrite")
    assert (result.status, cause in result.err) == (2, True)
    assert files_in(tmp_path) == {mine: MINE}


def test_a_build_that_is_interrupted_anywhere_is_cleared_up_by_the_next(tmp_path, monkeypatch):
    def interrupting(real):
        def step(*arguments, **options):
            if next(steps) == last:
                raise KeyboardInterrupt
            return real(*arguments, **options)

        return step

    def without_jekyll(name):
        return {path: it for path, it in earlier_site(name).items() if path != ".nojekyll"}

    for last in count():
        folder, steps = tmp_path / f"{last}", count()
        put(folder, earlier_site() | {"CNAME": MINE})
        try:
            with monkeypatch.context() as patch:
                for name in ("replace", "unlink", "rmdir", "write_bytes"):
                    patch.setattr(Path, name, interrupting(getattr(Path, name)))
                build.write_files(folder, without_jekyll("release-1"))
            break
        except KeyboardInterrupt:
            [shown] = (n for n in "01" if f"release-{n}" in (folder / "index.html").read_text())
            assert (folder / f"release-{shown}/python.bin").exists()
        build.write_files(folder, without_jekyll("release-2"))
        assert files_in(folder) == earlier_site("release-2") | {"CNAME": MINE}
        assert [path.name for path in folder.glob("release-*")] == ["release-2"]
    assert last > 20
