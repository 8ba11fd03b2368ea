"""A short seeded run of the fuzzer, and a case for each kind of fault that it has found."""

import os
import subprocess
import sys
from array import array

import numpy as np
import pyarrow as pa
import pytest

import handrank as hr
from fuzz.cache import cache_in, forget
from fuzz.targets import TARGETS, THREADED, run_case
from handrank.compiler import cache
from handrank.engine.engines import engine_for
from handrank.kernel import native
from handrank.rules.reference import Judge


@pytest.mark.parametrize("target", TARGETS)
def test_seeded_cases(target, kernel_path):
    cases = 1 if target in THREADED else 3 if target in ("cache", "objects", "kernel") else 10
    first = cases * (kernel_path == "portable")
    for case in range(first, first + cases):
        print(f"python -m fuzz --seed 1 --first {case} --cases 1 {target}")
        run_case(target, 1, case)


def test_a_crash_is_reported_with_its_case(tmp_path):
    script = tmp_path / "crash.py"
    script.write_text(
        "import os, sys\n"
        "from fuzz import runner\n"
        "runner.run_case = lambda target, seed, case: case == 2 and os._exit(9)\n"
        "if __name__ == '__main__':\n"
        "    sys.exit(runner.main())\n"
    )
    root = os.path.dirname(os.path.dirname(__file__))
    done = subprocess.run(
        [sys.executable, script, "--seed=7", "--cases=5", "cards"],
        env=os.environ | {"PYTHONPATH": root},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "--seed 7 --first 2 --cases 1 cards" in done.stdout


@pytest.mark.parametrize(
    "call",
    [
        lambda ev: ev.categories([[1], 2]),
        lambda ev: ev.decode([1, [2, 3]]),
        lambda ev: ev.decode(np.array(3)),
        lambda ev: ev.winners([[[0, 1, 2, 3, 4]]], active=np.zeros(1, "i1,i1")),
    ],
)
def test_odd_arguments_are_refused(call):
    with pytest.raises(hr.HandrankError):
        call(hr.Evaluator())


def test_an_empty_arrow_column_is_not_converted():
    names = pa.array(["Ah"], pa.string_view())
    empty = pa.chunked_array([pa.DictionaryArray.from_arrays(pa.array([], pa.int8()), names)])
    assert hr.Evaluator().scores(empty).tolist() == []


@pytest.mark.parametrize("part", ["bands", "signature_ends"])
def test_a_sealed_file_with_a_wrong_scale_is_made_again(tmp_path, part):
    game = hr.game("three-card")
    judge = Judge(game.deck, game.ranking)
    with cache_in(tmp_path):
        right = hr.census(game=game)
        tables = cache.load(judge)
        first, second, third, *rest = array("i", tables.bands)
        damage = {
            "bands": array("i", [first, third, second, *rest]).tobytes(),
            "signature_ends": b"",
        }
        cache.save(judge, tables._replace(**{part: damage[part]}))
        forget()
        assert hr.census(game=game) == right
        assert cache.load(judge) == tables


def test_a_row_with_many_multisets_of_ranks_scores_rightly():
    deck = hr.Deck(ranks=[f"R{n}" for n in range(20)], suits=["c", "d"], jokers=2)
    ranking = hr.Ranking([hr.Category("pair", hr.Groups(2)), hr.Category("rest")], size=2)
    evaluator = hr.Evaluator(hr.Game("wide", deck, ranking, hole=6))
    assert set(evaluator.scores([[0, 1, 2, 4, 6, 8]] * 600)) == {evaluator.score([0, 1])}


def test_a_search_through_orders_can_be_stopped():
    """Thirteen cards of a deck of thirteen are one draw, with billions of orders."""
    deck = hr.Deck(suits=[], copies=1)
    ranking = hr.Ranking([hr.Category("any")], size=2, ties="left-to-right")
    scale = engine_for(hr.Game("orders", deck, ranking, hole=13)).high
    deal = native.Deal(scale.scorer(13), None, [b""], b"", b"")

    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        deal.extreme(True, 1, scale.top, interrupt)


def test_row_widths_that_overflow_are_refused():
    scale = engine_for(hr.game("three-card")).high
    with pytest.raises(ValueError, match="row width"):
        scale.scorer_by(scale.planner.plan(3)._replace(own=2**31 - 1, board=2**31 - 1))
