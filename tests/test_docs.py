"""Runs the examples of the README, the docs and the docstrings."""

import doctest
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import handrank as hr
from tests.support import ROOT

PAGES = {page.name: page for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGES[name].read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return [name for name in PAGES if blocks(name, language)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return tmp_path


@pytest.mark.parametrize("name", pages_with("pycon"))
def test_python_examples_print_what_they_show(name, folder):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(b.replace("\n\n", "\n<BLANKLINE>\n") for b in blocks(name, "pycon")),
        {},
        name,
        name,
        0,
    )
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are written for bash")
@pytest.mark.parametrize("name", pages_with("console"))
def test_commands_print_what_they_show(name, folder):
    for block in blocks(name, "console"):
        for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, expected = example.partition("\n")
            # A reader that stops early, as `head` does, leaves status 141 and is no failure.
            script = f"set -o pipefail; {command}\nstatus=$?; exit $((status == 141 ? 0 : status))"
            done = subprocess.run(["bash", "-c", script], capture_output=True, encoding="utf-8")
            assert done.stdout.rstrip() == expected.rstrip(), f"{command}\n{done.stderr}"
            assert done.returncode == 0, f"{command}\n{done.stderr}"


@pytest.mark.parametrize("name", pages_with("toml"))
def test_rule_files_compile_and_count_every_hand(name, folder):
    for block in blocks(name, "toml"):
        (folder / "game.toml").write_text(block, "utf-8")
        census = hr.census(game="game.toml")
        assert sum(census.counts.values()) == census.total


def test_docstring_examples_print_what_they_show():
    names = [module.name for module in pkgutil.walk_packages(hr.__path__, "handrank.")]
    modules = [
        hr,
        *(import_module(name) for name in names if not name.endswith(("__main__", "_native"))),
    ]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) > 15
    assert sum(result.failed for result in results) == 0


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_files(name):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", PAGES[name].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []
