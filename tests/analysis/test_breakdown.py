"""Breakdowns, against plain rules."""

import json
import pickle
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations
from random import Random

import pytest

import handrank as hr
from tests.support import ROOT
from tests.support_cli import run

RANKS = "23456789TJQKA"
HOLDEM = hr.game("holdem")


def cards_of(text):
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def has_straight(ranks, order):
    return _has_straight(frozenset(ranks), order)


@cache
def _has_straight(ranks, order):
    line = order[-1] + order
    return any(set(line[at : at + 5]) <= ranks for at in range(len(line) - 4))


def pair_label(own, board):
    mine, shown = [card[0] for card in own], [card[0] for card in board]
    ranks = sorted(set(shown), key=RANKS.index, reverse=True)
    if mine[0] == mine[1]:
        over = RANKS.index(mine[0]) > RANKS.index(ranks[0])
        return None if mine[0] in shown else "overpair" if over else "underpair"
    matched = [rank for rank in mine if rank in shown]
    if len(matched) != 1 or shown.count(matched[0]) != 1:
        return None
    return ("top pair", "second pair", "lower pair")[min(2, ranks.index(matched[0]))]


def draw_labels(own, board, weaker_than, game):
    order, omaha = "".join(game.deck.ranks), game.use_hole
    mine, shown = [card[0] for card in own], [card[0] for card in board]
    for suit in "cdhs" if weaker_than("flush") else "":
        held, shared = (sum(card[1] == suit for card in part) for part in (own, board))
        if (held >= 2 and shared == 2) if omaha else (held and held + shared == 4):
            yield "flush draw"

    def fills(rank):
        if not omaha:
            return has_straight([*mine, *shown, rank], order) > has_straight([*shown, rank], order)
        threes = list(combinations([*shown, rank], 3))
        fives = {frozenset(a + b) for a in combinations(mine, 2) for b in threes}
        return any(has_straight(five, order) for five in fives if len(five) == 5)

    left = [rank for rank in order if (mine + shown).count(rank) < 4]
    if weaker_than("straight") and (outs := sum(map(fills, left))):
        yield "gutshot" if outs == 1 else "open-ended"


def plain_breakdown(hands, board, game):
    evaluator, found = hr.Evaluator(game), defaultdict(dict)
    names = evaluator.category_names
    for hand, weight in hands.items():
        own = cards_of(hand)
        if set(own) & set(board):
            continue
        strength = int(evaluator.categories([evaluator.score(own, board)])[0])
        labels = [("made", names[strength])]
        if len(own) == 2 and strength <= names.index("two pair"):
            labels.append(("pairs", pair_label(own, board)))
        if len(board) < 5:
            drawn = draw_labels(own, board, lambda name, s=strength: s < names.index(name), game)
            labels += [("draws", label) for label in drawn]
        for group, label in labels:
            if label:
                found[group, label][hand] = weight
    return found


def random_boards(name, count):
    random, cards = Random(name), list(map(str, hr.game(name).deck.cards))
    return ["".join(random.sample(cards, 3 + n % 3)) for n in range(count)]


@pytest.mark.parametrize(
    ("name", "text", "board"),
    [
        *(
            ("holdem", "any, Ax:0.5", board)
            for board in ("Kh7h7d", "5h6h7h8h", "Ac2d3h", "KsKd7c2c", "9c9d9h", "5c7d9hJs")
        ),
        *(("holdem", "any", board) for board in random_boards("holdem", 6)),
        *(("short-deck", "any", board) for board in ("Ah7h8d", *random_boards("short-deck", 3))),
        *(("omaha", "AhKhJ, JT98ds, 9h8h6", board) for board in ("Qh7h2c", "5h6h7d8c", "Th9c9d")),
    ],
)
def test_every_label_holds_what_plain_rules_give_it(name, text, board):
    game = hr.game(name)
    hands = hr.Range(text, game=game)
    result = hr.breakdown(hands, board)
    ours = {
        (group, label): dict(part.items())
        for group in ("made", "pairs", "draws")
        for label, part in getattr(result, group).items()
    }
    assert ours == plain_breakdown(hands, cards_of(board), game)
    assert Counter(hand for part in result.made.values() for hand in part) == Counter(
        list(result.range)
    )


def test_dead_cards_leave_the_range_and_are_no_outs():
    result = hr.breakdown("JTs, AA", "9c8d2h", dead="As Qc Qd Qh Qs")
    assert (len(result.range), list(result.draws)) == (7, ["gutshot"])


def test_draws_follow_the_games_own_categories():
    no_wheel = hr.Game(
        "no wheel", hr.Deck(), hr.Ranking(HOLDEM.ranking.categories, wheel=False), hole=2, board=5
    )
    assert list(hr.breakdown("A2o", "3c4d9h").draws) == ["gutshot"]
    assert not hr.breakdown("A2o", "3c4d9h", game=no_wheel).draws
    wild = hr.Game("wild", hr.Deck(wild=["2"]), HOLDEM.ranking, hole=2, board=5)
    result = hr.breakdown("Ah2c", "Kh7h9d", game=wild)
    assert (list(result.made), list(result.pairs), list(result.draws)) == (
        ["one pair"],
        [],
        ["flush draw"],
    )
    assert (
        "flush draw"
        in hr.breakdown("AhQh", "Kh7h2c", game=ROOT / "examples/holdem-hi-lo.toml").draws
    )


def test_a_game_with_no_board_has_only_made_hands():
    result = hr.breakdown("AAx", None, game="three-card")
    assert {label: len(part) for label, part in result.made.items()} == {
        "three of a kind": 4,
        "one pair": 288,
    }
    assert not result.pairs and not result.draws


@pytest.mark.parametrize(
    ("text", "board", "dead", "why"),
    [
        ("AA", "Kh7d", None, "the board has 2 cards"),
        ("AA", None, None, "give a board"),
        ("AA", "Kh7d2c", "Kh", "Kh appears twice"),
        ("AA", "AhAdAc", None, "no hand of the range"),
    ],
)
def test_an_impossible_breakdown_names_its_cause(text, board, dead, why):
    with pytest.raises(hr.HandrankError, match=why):
        hr.breakdown(text, board, dead=dead)


def test_a_breakdown_is_immutable_and_pickles():
    result = hr.breakdown("AAKx", "Kh7h2c", game="omaha")
    assert pickle.loads(pickle.dumps(result)) == result
    assert "<table>" in result._repr_html_()
    with pytest.raises(TypeError):
        result.made["flush"] = result.range


def test_the_command_gives_weighted_shares_in_every_format(tmp_path):
    line = ["breakdown", "AA, KQs:0.5", "--board", "Kh7d2c"]
    data = json.loads(run(*line, "--format", "json").out)
    assert data["pairs"] == {
        "overpair": {"combinations": 6, "share": 0.8, "range": "AA"},
        "top pair": {"combinations": 3, "share": 0.2, "range": "KsQs:0.5, KdQd:0.5, KcQc:0.5"},
    }
    assert "pairs,overpair,6,0.8,AA" in run(*line, "--format", "csv").lines
    assert "80.0%" in run(*line, "--plot", tmp_path / "chart.svg").out
    chart = (tmp_path / "chart.svg").read_text("utf-8")
    assert all(text in chart for text in ("top pair", "20.0% (3)", "KQs"))
    assert run("breakdown", "AA").status == 2
