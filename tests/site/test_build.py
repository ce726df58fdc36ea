import gzip
import io
import json
import re
import tarfile

import llvmlite.binding as llvm
import pytest

from lucie.site.build import tools, webassembly
from tests.cli import running
from tests.file_host import site_files


@pytest.mark.parametrize(
    ("npm", "cause"),
    [
        (None, "needs “npm”, which is not on the PATH"),
        ("echo no network >&2; exit 1", "could not fetch pyodide@.*\nno network"),
        ("echo other > pyodide.tgz", "is not the pinned package"),
    ],
)
def test_what_cannot_be_installed_is_named(tmp_path, monkeypatch, npm, cause):
    monkeypatch.setattr(tools, "cache_folder", lambda: tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    if npm:
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}")
        (tmp_path / "npm").chmod(0o700)
    result = running.lucie("site", str(tmp_path / "site"))
    assert result.status == 2
    assert re.search(cause, result.err)
    assert not (tmp_path / "site").exists()


def test_all_of_it_is_under_six_megabytes_as_sent():
    assert sum(len(gzip.compress(content, 6)) for content in site_files().values()) < 6e6


def test_it_names_nothing_of_this_machine_and_nothing_outside_its_folder(request):
    files = site_files()
    parts, packed = [content for path, content in files.items() if path.endswith(".bin")], []
    for part in parts:
        with tarfile.open(fileobj=io.BytesIO(part)) as archive:
            packed += archive.getnames()
    assert len(set(packed)) == len(packed) > 100
    assert not [name for name in packed if re.search("numpy|/server/|/store/", name)]
    for content in (*files.values(), *map(gzip.decompress, parts)):
        assert str(request.config.rootpath).encode() not in content
    named = re.findall(r' (?:href|src)="([^"]+)"', files["index.html"].decode())
    named += [icon["src"] for icon in json.loads(files["manifest.webmanifest"])["icons"]]
    assert len(named) > 5
    assert [path for path in named if path not in files] == []


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (
            "declare i32 @strlen()\ndefine i32 @f() {\n%n = call i32 @strlen()\nret i32 %n\n}",
            "strlen",
        ),
        ("@a = hidden global i32 1\n@b = hidden global ptr @a", "address|table"),
    ],
)
def test_kernels_that_would_need_a_linker_are_refused(code, cause):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-emscripten")
    machine = target.create_target_machine(reloc="pic")
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    with pytest.raises(webassembly.NeedsLinker, match=cause):
        webassembly.made_loadable(machine.emit_object(module))
