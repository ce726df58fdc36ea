"""The examples in the docs run, and do what the docs say."""

import doctest
import json
import re
import shlex
from pathlib import Path

import pytest

import lucie
from lucie import rules
from lucie.messages import catalog
from tests.cli import running

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def blocks(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return found


def test_the_python_examples():
    outcome = doctest.testfile(
        str(DOCS / "studying/python.md"), module_relative=False, encoding="utf-8"
    )
    assert outcome.attempted
    assert not outcome.failed


@pytest.mark.parametrize(
    "example", blocks("studying/commands.md", "console"), ids=lambda text: text[2:30]
)
def test_the_command_examples(example):
    command, _, shown = example.partition("\n")
    words = shlex.split(command.removesuffix("2>/dev/null"))[1:]
    stdin = words[1].replace("\\n", "\n") if "|" in words else ""
    result = running.lucie(*words[words.index("lucie") + 1 :], stdin=stdin)
    assert (result.out or result.err) == shown


def test_the_notation_examples():
    boards = {
        str(lucie.board("freecell", text)) for text in blocks("studying/notation.md", "board")
    }
    assert boards == {"KH TH QS / JH KS | QH"}
    assert [lucie.replay(text).redeals for text in blocks("studying/notation.md", "record")] == [
        1,
        0,
        0,
    ]


def test_adding_a_game_as_the_docs_say(monkeypatch):
    game = eval(blocks("development.md", "python")[0], vars(rules).copy())
    monkeypatch.setitem(rules.GAMES, game.id, game)
    for key, text in json.loads(blocks("development.md", "json")[0]).items():
        monkeypatch.setitem(catalog(), key, text)

    table = lucie.deal(game.id, 1)
    assert [len(pile) for pile in table.piles] == [4] * 12
    won = lucie.play(table, *lucie.solve(table, seconds=600).line)
    assert won.status == "won"
    assert running.lucie("replay", "-", stdin=won.record).out.startswith("Twelve Piles, deal 1")
    assert lucie.survey(game.id, deals=range(1, 2), seconds=600, jobs=1).won == 1


PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    names = [page.relative_to(ROOT).as_posix() for page in DOCS.rglob("*.md")]
    assert [name for name in names if f"({name})" not in readme] == []
