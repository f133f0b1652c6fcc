"""The manual's commands run and print what it shows, and its reference leaves nothing out."""

import doctest
import json
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

import mazegraph
from mazegraph.cli import SUBCOMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", "examples/README.md", *sorted(f"docs/{p.name}" for p in ROOT.glob("docs/*.md"))]
REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")
NOT_RUN = ("pip install", "pytest", "mazegraph serve")
"""`.ci/run` installs, tests and serves."""
NUMBER = re.compile(r"\d{1,3},\d{3}(?= [a-z]+ (?:from|in all))|\d+(?:\.\d+)?")


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [(language, text) for language, text in found if language in languages]


def commands(page):
    """Each command, with the output that is shown under it."""
    for language, text in blocks(page, "sh", "console"):
        text = text.replace("\\\n", " ")
        for step in text.splitlines() if language == "sh" else re.split(r"(?m)^\$ ", text)[1:]:
            command, _, shown = re.sub("^uv run (--group dev )?", "", step).partition("\n")
            if not command.startswith(NOT_RUN):
                yield command, shown


def numbers(text):
    return [float(number.replace(",", "")) for number in NUMBER.findall(text)]


def assert_alike(printed, shown):
    """The same words as far as any `...`, and nearly the same numbers: a library may move a wall a pixel."""
    shown, more, _ = shown.partition("...\n")
    if more:
        printed = "".join(printed.splitlines(keepends=True)[: shown.count("\n")])
    assert NUMBER.sub("0", printed).split() == NUMBER.sub("0", shown).split()
    for got, expected in zip(numbers(printed), numbers(shown), strict=True):
        assert got == pytest.approx(expected, rel=0.02, abs=3 if expected > 30 else 0)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if any(commands(page))])
def test_commands_do_what_the_page_says(page, clone, capsys):
    for command, shown in commands(page):
        program, *arguments = shlex.split(command, comments=True)
        if program == "python":
            assert Path(*arguments).is_file()  # test_examples.py runs it
            continue
        assert program == "mazegraph"
        status = main(arguments)
        printed = capsys.readouterr()
        exits = re.search(r"# exits (\d)", command)
        assert status == (int(exits[1]) if exits else 0), (command, printed)
        if shown:
            assert_alike(printed.out, shown)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python", "pycon")])
def test_python_runs(page, clone):
    names = {}
    for language, text in blocks(page, "python", "pycon"):
        if language == "python":
            Path("script.py").write_text(text)
            names = runpy.run_path(str(Path("script.py").absolute()), names, "__main__")
        else:
            session = doctest.DocTestParser().get_doctest(text, names, page, page, 0)
            assert doctest.DocTestRunner(verbose=False).run(session, clear_globs=False).failed == 0
            names = session.globs


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https:)(.+?)\)", (ROOT / page).read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], link


def test_the_reference_has_every_flag_and_no_other(capsys):
    for command in [], *([name] for name in SUBCOMMANDS):
        main([*command, "--help"])
    flags = re.compile(r"--[a-z][a-z-]+")
    assert set(flags.findall(REFERENCE.replace("o---o", ""))) == set(flags.findall(capsys.readouterr().out))


def test_the_reference_has_every_public_name():
    assert [name for name in mazegraph.__all__ if not re.search(rf"`{name}[`(]", REFERENCE)] == []


def test_the_reference_has_every_json_key(clone, capsys):
    keys = set()
    main(["examples/hedge.jpg", "--json"])
    json.loads(capsys.readouterr().out, object_hook=keys.update)
    assert [key for key in keys if f"`{key}`" not in REFERENCE] == []


def test_the_edits_file_in_the_reference_is_read():
    ((_, text),) = blocks("docs/reference.md", "json")
    assert mazegraph.Edits.from_json(text).bridges == ((212, 404, 308, 404),)
