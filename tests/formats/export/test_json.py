import json
from bisect import bisect_right
from dataclasses import replace

import numpy as np
import pytest

import handrank as hr
from handrank.formats.export.files import file_texts
from tests.formats.export.support import AWKWARD, GAME_SETS, awkward_game, guide_block
from tests.support import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:the pattern of the category")  # of random rules


def exported(game):
    return json.loads(file_texts(hr.game(game), "game.json")["game.json"])


def port():
    """The guide's own example of a port, which knows only the format."""
    names = {}
    exec(guide_block("python title=port"), names)
    return names


def tiny_game():
    categories = [hr.Category("pair", hr.Groups(2)), hr.Category("no pair")]
    low = hr.Ranking(categories, size=2, wins="low", qualifier="b")
    deck = hr.Deck("abc", [], copies=2, wild=["c"])
    return hr.Game(
        "tiny", deck, hr.Ranking(categories, size=2), board=2, hole=2, low=low, use_hole=1
    )


def test_format_1_is_as_promised():
    """Fields may be added, and states renumbered. No field may go, or change its meaning."""
    found = exported(tiny_game())
    assert found.pop("about").startswith("Written by handrank")
    assert set(" \t\n,-/|[]\u00a0") <= set(found.pop("separators"))
    tests = found.pop("tests")
    assert len(tests) == 200
    assert {"own": [0, 1], "board": [0], "scores": [2, 1]} in tests
    assert found == {
        "format": 1,
        "game": "tiny",
        "cards": [
            {"name": "a", "copies": 2, "wild": False, "spellings": ["a"]},
            {"name": "b", "copies": 2, "wild": False, "spellings": ["b"]},
            {"name": "c", "copies": 2, "wild": True, "spellings": ["c"]},
        ],
        "run_together": True,
        "sizes": [
            {"own": 2, "board": 1, "showdown": True},
            {"own": 2, "board": 2, "showdown": True},
        ],
        "use_hole": 1,
        "separate_decks": False,
        "rankings": [
            {
                "size": 2,
                "top": 4,
                "states": 4,
                "categories": {"firsts": [1, 2], "texts": ["no pair", "pair"]},
                "descriptions": {
                    "firsts": [1, 2, 3, 4],
                    "texts": ["no pair, b high", "pair, as", "pair, bs", "pair, cs"],
                },
                "deltas": [1, 2, 3, 1, -1, -1, -1, 2, 1, 1, 0, 1],
            },
            {
                "size": 2,
                "top": 1,
                "states": 4,
                "categories": {"firsts": [0, 1], "texts": ["no low", "no pair"]},
                "descriptions": {"firsts": [0, 1], "texts": ["no low", "b-a low"]},
                "deltas": [1, 2, 3, -1, -1, -2, 1, -1, 0, 0, 1, 0],
            },
        ],
    }


def test_numbers_of_no_card_and_unlimited_copies_have_their_marks():
    cards = exported(replace(hr.game("three-card"), deck=hr.Deck("3A", copies="unlimited")))[
        "cards"
    ]
    assert cards[0] == {"name": "", "copies": 0, "wild": False, "spellings": []}
    assert [card["copies"] for card in cards] == [0] * 4 + [-1] * 4 + [0] * 40 + [-1] * 4


def test_the_guide_names_every_field():
    found = exported(tiny_game())
    ranking = found["rankings"][0]
    parts = [found, found["cards"][0], found["sizes"][0], found["tests"][0], ranking]
    guide = (ROOT / "docs/export.md").read_text("utf-8")
    fields = [field for part in [*parts, ranking["categories"]] for field in part]
    assert [field for field in fields if f"{field}`" not in guide] == []


@pytest.mark.parametrize("games", GAME_SETS)
def test_the_guides_port_passes_the_files_own_tests_and_finds_the_librarys_words(games):
    code = port()
    for game in games():
        data, high = exported(game), hr.Evaluator(game)
        assert len(data["tests"]) == 200
        code["check"](data)
        for place, ranking in enumerate(data["rankings"]):
            half = high.low if place else high
            assert code["unpack"](data, ranking) == half.table().ravel().tolist()
            for test in data["tests"][::10]:
                assert half.score(test["own"], test["board"]) == test["scores"][place]
            scores = range(1 - place, ranking["top"] + 1, 1 + ranking["top"] // 2000)
            for score, category in zip(scores, half.categories(scores), strict=True):
                assert label(ranking["categories"], score) == half.category_names[category]
                assert label(ranking["descriptions"], score) == half.describe(score)


def label(labels, score):
    return labels["texts"][bisect_right(labels["firsts"], score) - 1]


def test_the_test_deals_reach_every_size_and_nearly_every_category():
    data = exported("holdem")
    sizes = {(len(test["own"]), len(test["board"])) for test in data["tests"]}
    assert sizes == {(size["own"], size["board"]) for size in data["sizes"]}
    categories = data["rankings"][0]["categories"]
    assert len({label(categories, test["scores"][0]) for test in data["tests"]}) >= 9


def test_names_come_back_as_they_were():
    data = exported(awkward_game())
    assert data["game"] == awkward_game().name
    assert data["rankings"][0]["categories"]["texts"] == AWKWARD[::-1]


def test_the_guides_numba_loop_gives_the_librarys_scores():
    pytest.importorskip("numba")
    names = {}
    exec(guide_block("python title=numba"), names)
    assert np.array_equal(names["scores"], hr.Evaluator().scores(names["hands"]))
