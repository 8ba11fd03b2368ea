import os
import subprocess
import sys

import pytest

import handrank as hr
from handrank.engine import scale
from tests.support import EvenRanks


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDRANK_CACHE_DIR", str(tmp_path))
    return tmp_path


def fresh_top(game):
    game = hr.game(game)
    return scale.scale_for.__wrapped__(game.deck, game.ranking, "ranking").top


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:100], lambda b: b[:-9] + b"\xff" * 9, lambda b: b * 2]
)
def test_a_damaged_file_is_made_again(folder, damage):
    fresh_top("dice")
    [path] = folder.iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert fresh_top("dice") == 252
    assert path.read_bytes() == whole


def test_one_games_file_cannot_pass_for_anothers(folder):
    fresh_top("dice")
    [dice] = folder.iterdir()
    fresh_top("three-card")
    for path in folder.iterdir():
        path.write_bytes(dice.read_bytes())
    assert fresh_top("three-card") == 741


def test_an_unwritable_cache_is_no_problem(folder, monkeypatch):
    (folder / "file").touch()
    monkeypatch.setenv("HANDRANK_CACHE_DIR", str(folder / "file" / "below"))
    assert fresh_top("dice") == 252


def test_a_pattern_written_in_python_is_never_cached(folder):
    assert fresh_top(
        hr.game("dice").with_category(hr.Category("even", EvenRanks()), above="one pair")
    )
    assert not list(folder.iterdir())


def test_processes_that_start_together_all_succeed_and_later_ones_need_no_numpy(folder):
    script = """import sys, handrank
print(handrank.evaluate('AhKhQh', game='three-card').score, 'numpy' in sys.modules)"""
    children = [
        subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) for _ in range(6)
    ]
    assert [child.communicate()[0].split()[0] for child in children] == [b"741"] * 6
    assert len(os.listdir(folder)) == 1
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"741", b"False"]
