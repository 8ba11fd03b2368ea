"""Which plan each rule file gets, so that a slow path is never a surprise."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import handrank as hr
from handrank.compiler.cover import cover
from handrank.compiler.explain import why_slow
from handrank.engine.engines import engine_for
from handrank.rules.sizes import subsets
from tests.support import GAMES
from tests.support_cli import run

RULE_FILES = Path(__file__).parents[2] / "benchmarks" / "rule_files"


def usual_plan(game):
    game = hr.game(game)
    return engine_for(game).high.planner.plan(game.hole[0], game.board, game.use_hole)


def with_category(name, pattern, above="one pair"):
    return hr.game(name).with_category(hr.Category("new", pattern), above=above)


@pytest.mark.parametrize(
    ("game", "method", "looks", "listable"),
    [
        ("holdem", "sums", 4, True),
        ("short-deck", "sums", 4, True),
        ("three-card", "sums", 4, True),
        ("razz", "sums", 0, True),
        ("deuce-to-seven", "sums", 4, False),
        ("joker", "sums", 4, False),
        ("digits", "ordered", 0, False),
        ("badugi", "unordered", 0, False),
        ("omaha", "split", 4, True),
        (RULE_FILES / "four-flush-holdem.toml", "sums", 4, False),
        (RULE_FILES / "joker-omaha.toml", "split", 4, False),
    ],
)
def test_a_game_gets_its_method(game, method, looks, listable):
    plan = usual_plan(game)
    assert (plan.method, len(plan.looks), plan.listable) == (method, looks, listable)


@pytest.mark.parametrize("name", GAMES)
def test_no_built_in_game_is_slow(name):
    assert why_slow(engine_for(hr.game(name)).high.judge, usual_plan(name), "ranking") is None


@pytest.mark.parametrize(("cards", "method"), [(8, "sums"), (9, "sums"), (10, "subsets")])
def test_wide_rows_go_by_sums_as_far_as_a_table_holds_them(cards, method):
    plan = engine_for(hr.game("standard")).high.planner.plan(cards)
    assert (plan.method, (plan.inner or plan).method) == (method, "sums")


def test_suits_that_may_be_swapped_share_one_second_table():
    assert [look.shares_with for look in usual_plan("holdem").looks] == [0, 0, 0, 0]


def test_a_flush_is_proved_to_help_in_high_games_only():
    assert usual_plan("holdem").groups_only_help
    assert not usual_plan("deuce-to-seven").groups_only_help


@pytest.mark.parametrize(
    ("change", "classes"),
    [
        ({}, (0, 0, 0, 0)),
        ({"wild": ["2"]}, (0, 0, 0, 0)),
        ({"wild": ["Jh", "Js"]}, (0, 0, 2, 2)),
        ({"counts": {"As": 2}}, (0, 0, 0, 3)),
        ({"counts": {"2c": 0, "3d": 0}}, (0, 1, 2, 2)),
    ],
)
def test_suits_may_be_swapped_only_where_the_deck_is_the_same_in_them(change, classes):
    game = replace(hr.game("three-card"), deck=hr.Deck(**change))
    assert usual_plan(game).suit_classes == classes


def test_naming_or_ordering_suits_tells_them_apart():
    assert usual_plan(with_category("three-card", hr.InSuits("h", "d"))).suit_classes == (
        0,
        1,
        1,
        0,
    )
    game = hr.game("three-card")
    plan = usual_plan(replace(game, ranking=replace(game.ranking, suit_order="cdhs")))
    assert (plan.suit_classes, plan.method) == ((0, 1, 2, 3), "unordered")
    assert plan.tie_break == "groups, then suits"


@pytest.mark.parametrize(
    ("width", "narrow", "size"), [(7, 5, 4), (10, 9, 5), (13, 9, 5), (6, 5, 5)]
)
def test_a_cover_holds_every_subset(width, narrow, size):
    rows = [set(row) for row in cover(width, narrow, size)]
    assert all(any(row >= set(subset) for row in rows) for subset in subsets(None, size, width, 0))


def test_explain_prints_each_size_of_hand():
    plans = json.loads(run("games", "omaha-hi-lo", "--explain", "--format", "json").out)
    assert [(p["ranking"], p["own"], p["board"]) for p in plans] == [
        (half, own, board)
        for half in ("ranking", "low")
        for own in (4, 5, 6)
        for board in (3, 4, 5)
    ]
    assert all(p["method"] == "split" and p["table_bytes"] > 0 and not p["slow"] for p in plans)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ('extends = "badugi"\n[deal]\nhole = 7', "'four-card badugi': it sees as few as 2 cards"),
        ('extends = "holdem"\n[ranking]\nties = "left-to-right"', "ranking.ties"),
        ("[deal]\nhole = 13", "13 cards of 13 ranks"),
    ],
)
def test_explain_names_the_rule_that_makes_a_plan_slow(tmp_path, rules, cause):
    (tmp_path / "slow.toml").write_text(rules)
    assert cause in run("games", str(tmp_path / "slow.toml"), "--explain").out
