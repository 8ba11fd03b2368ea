import builtins
import errno
import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

import handrank as hr
from handrank.engine import automaton
from handrank.formats.export import files
from tests.support import ROOT
from tests.support_cli import COMMAND, run

ENDINGS = [".js", ".h", ".json"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_same_rules_give_the_same_file_in_any_process_and_folder(ending, tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    here.mkdir()
    there.mkdir()
    hr.export("teen-patti", here / f"game{ending}")
    (tmp_path / "teen-patti.toml").write_bytes(
        (ROOT / "src/handrank/games/teen-patti.toml").read_bytes()
    )
    command = [*COMMAND, "export", "-g", "../teen-patti.toml", f"game{ending}"]
    environment = os.environ | {"PYTHONHASHSEED": "7", "HANDRANK_PORTABLE": "1"}
    subprocess.run(command, cwd=there, env=environment, check=True, capture_output=True)
    assert contents(here) == contents(there)


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_head_says_where_the_file_came_from_and_that_it_may_be_shipped(ending, tmp_path):
    hr.export("dice", tmp_path / f"game{ending}")
    texts = files.file_texts(hr.game("dice"), f"game{ending}")
    assert contents(tmp_path) == {name: text.encode() for name, text in texts.items()}
    for text in texts.values():
        for words in (f"handrank {hr.__version__}", '"dice"', "ship this file freely"):
            assert words in text[:300]


def test_the_command_lists_what_it_wrote(tmp_path):
    result = run("export", "-g", "dice", tmp_path / "dice.js", "--format", "json")
    written = [tmp_path / "dice.js", tmp_path / "dice.d.ts"]
    assert json.loads(result.out) == [{"file": str(p), "bytes": p.stat().st_size} for p in written]


def test_the_command_exports_the_game_as_its_rule_options_change_it(tmp_path):
    run("export", "-g", "dice", "--rule", "deck.jokers = 1", tmp_path / "dice.json")
    assert json.loads((tmp_path / "dice.json").read_text())["cards"][-1]["wild"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("dice.py", "'dice.py' must be a name that ends in .js, .h or .json"),
        ("dice", "ends in .js, .h or .json"),
        (".js", "must be a name"),
        ("absent/dice.js", "there is no folder"),
        ("5dice.h", "'5dice' cannot begin the names of C functions"),
        ("dés.h", "cannot begin the names of C functions"),
        ("a*.h", "cannot begin the names of C functions"),
        ("x" * 300 + ".json", "x.json: " if sys.platform == "win32" else "too long"),
    ],
)
def test_a_bad_name_gets_a_message_and_writes_nothing(name, words, tmp_path):
    result = run("export", "-g", "dice", tmp_path / name)
    assert (result.status, result.out) == (1, "")
    assert words in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("path", [None, 3, "a\0.js"])
def test_a_path_must_be_one(path):
    with pytest.raises(hr.HandrankError, match="path: must be the name of a file"):
        hr.export("dice", path)


def test_a_full_disk_leaves_both_old_files_as_they_were(tmp_path, monkeypatch):
    hr.export("dice", tmp_path / "game.js")
    before, opened = contents(tmp_path), []

    def full_at_the_second(*arguments, **keywords):
        opened.append(builtins.open(*arguments, **keywords))  # noqa: SIM115
        if len(opened) == 2:
            opened[-1].close()
            raise OSError(errno.ENOSPC, "No space left on device")
        return opened[-1]

    monkeypatch.setattr(files, "open", full_at_the_second, raising=False)
    with pytest.raises(hr.HandrankError, match=r"game\.d\.ts: no space left on device"):
        hr.export("teen-patti", tmp_path / "game.js")
    assert contents(tmp_path) == before


def test_the_module_is_not_written_if_its_types_cannot_be(tmp_path):
    (tmp_path / "game.d.ts").mkdir()
    with pytest.raises(hr.HandrankError, match=r"game\.d\.ts: is there already, and is not a file"):
        hr.export("dice", tmp_path / "game.js")
    assert contents(tmp_path) == {}


def test_a_folder_is_not_taken_for_a_file(tmp_path):
    with pytest.raises(hr.HandrankError, match="is a folder; name the file"):
        hr.export("dice", f"{tmp_path}{os.sep}")


@pytest.mark.parametrize("half", ["ranking", "low"])
def test_a_game_past_the_limit_is_refused_before_it_is_compiled(half, tmp_path, monkeypatch):
    asked = []

    class Counted(hr.CardPattern):
        def matches(self, cards):
            asked.append(cards)
            return True

    monkeypatch.setattr(automaton, "MAX_ENTRIES", 50_000)  # enough for three-card as it is
    ranking = hr.Ranking([hr.Category("counted", Counted()), hr.Category("other")], size=3)
    game = replace(hr.game("three-card"), **{half: ranking})
    with pytest.raises(hr.LimitError, match=f"the CardPattern of 'counted' and {half}.size = 3"):
        hr.export(game, tmp_path / "game.js")
    assert not asked


def test_a_game_past_the_limit_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(automaton, "MAX_ENTRIES", 100)
    with pytest.raises(hr.LimitError, match=r'ranking\.ties = "right-to-left"'):
        hr.export("digits", tmp_path / "game.h")
    assert contents(tmp_path) == {}


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "link.json").symlink_to("real.json")
    hr.export("dice", tmp_path / "link.json")
    assert (tmp_path / "link.json").is_symlink()
    assert json.loads((tmp_path / "real.json").read_text())["game"] == "dice"
