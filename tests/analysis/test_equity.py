import _thread
import pickle
import threading
from importlib import import_module
from itertools import product
from random import Random

import pytest

import handrank as hr
from handrank.analysis.equity.by_hand import unpacked
from handrank.analysis.players import read_open_deal
from handrank.cards.deck import catalog
from handrank.kernel import native
from tests.support import GAMES, ROOT, Reference

RANGES = ["TT+,AQs+", "22+,A2s+,KTs+,ATo+"]


@pytest.mark.parametrize(
    ("players", "keys", "first"),
    [
        (["AhKh", "QsQc"], {}, 0.46214457),
        (["AhKh", "QsQc", "7d6d"], {}, 0.37794309),
        (RANGES, {}, 0.66749646),
        (RANGES, {"board": "Kh7d2c"}, 0.69966406),
        (["AA", "random"], {}, 0.85203713),
        (["AsAhKsKh", "JdTd9c8c"], {"game": "omaha"}, 0.61481315),
        (["AhKh", "QsQc"], {"game": "short-deck"}, 0.54277322),
    ],
)
def test_known_equities_are_exact_by_default(players, keys, first, kernel_path):
    result = hr.equity(players, **keys)
    assert (result.exact, set(result.stderr)) == (True, {0})
    assert result.equity[0] == pytest.approx(first, abs=1e-8)
    assert sum(result.equity) == pytest.approx(1)


def test_random_holdem_deals_agree_with_pokerfast():
    pokerfast, random = import_module("pokerfast.equity"), Random(1)
    if not pokerfast.available():
        pytest.skip("pokerfast has no native library for this platform")
    for _ in range(60):
        cards = list(map(str, random.sample(hr.Deck().cards, 18)))
        players = [cards.pop() + cards.pop() for _ in range(random.randint(2, 6))]
        board, dead = "".join(cards[: random.choice([0, 3, 4, 5])]), cards[-1]
        if board and random.random() < 0.6:
            players[0] = random.choice(["random", "22+,AKs,KQo"])
        theirs = pokerfast.equity(players, board=board, dead=dead, exact=True)
        assert hr.equity(players, board, dead=dead, exact=True).equity == pytest.approx(
            theirs, abs=1e-7
        )


@pytest.mark.parametrize(
    "name", [*GAMES, ROOT / "examples/home-game.toml", ROOT / "examples/holdem-hi-lo.toml"]
)
def test_every_game_matches_a_plain_enumeration(name):
    game, random = hr.game(name), Random(1)
    reference, own, write = Reference(game), game.hole[0], catalog(game.deck).write
    deal = reference.deal(
        random, 2 * own + game.board + (0 if catalog(game.deck).unlimited else 14)
    )
    hands, board, dead = (
        [deal[:own], deal[own : 2 * own - 1]],
        deal[2 * own :][: game.board],
        deal[2 * own + game.board :],
    )
    if game.board:
        board = board[:-1]
    else:
        hands[0] = hands[0][:-1]
    equity, win = reference.equity(hands, board, dead, own)
    result = hr.equity(list(map(write, hands)), write(board), dead=write(dead), game=game)
    assert (result.equity, result.win) == (pytest.approx(equity), pytest.approx(win))


def by_matchups(ranges, board, game):
    """Each seat's equity, and the first seat's with each hand, from known hands alone."""
    totals, by_hand = [0.0] * (len(ranges) + 1), {}
    supply = hr.game(game).deck.copies
    for hands in product(*ranges):
        cards = [text[i : i + 2] for text in (board, *hands) for i in range(0, len(text), 2)]
        weight = 1.0
        for place, card in enumerate(cards):
            weight *= max(0, supply - cards[:place].count(card))
        for hand, weights in zip(hands, ranges, strict=True):
            weight *= weights[hand]
        if weight:
            shares = (*hr.equity(hands, board, game=game).equity, 1)
            totals = [total + weight * share for total, share in zip(totals, shares, strict=True)]
            won, seen = by_hand.get(hands[0], (0, 0))
            by_hand[hands[0]] = (won + weight * shares[0], seen + weight)
    return [total / totals[-1] for total in totals[:-1]], {
        h: won / seen for h, (won, seen) in by_hand.items()
    }


TWO_DECKS = hr.Game("two decks", hr.Deck(copies=2), hr.game("holdem").ranking, hole=2, board=5)


@pytest.mark.parametrize(
    ("texts", "board", "game"),
    [
        (["AA, AKs:0.3, 76s", "KK+:0.5, AK, 7h6h"], "Kh7h2h", "holdem"),
        (["AA, AKs:0.3", "QQ, AQs:0.7"], "Kh7d2cTs", "holdem"),
        (["AA, KK:0.2", "AA, AKs", "KK, AKs:0.6"], "Qh7d2c", "holdem"),
        (["AA, A6s", "KK, AKs"], "7h8h9d", "short-deck"),
        (["AA, AKs:0.3", "AA, KK"], "AhKd2c7s", TWO_DECKS),
    ],
)
def test_colliding_weighted_ranges_are_the_mean_of_their_matchups(texts, board, game, kernel_path):
    ranges = list(map(hr.Range, texts))
    equity, by_hand = by_matchups(ranges, board, game)
    exact = hr.equity(ranges, board, game=game)
    assert (exact.equity, exact.by_hand[0]) == (pytest.approx(equity), pytest.approx(by_hand))
    sampled = hr.equity(ranges, board, game=game, trials=400_000, seed=2)
    assert all(
        abs(ours - true) < 4.5 * error
        for ours, true, error in zip(sampled.equity, equity, sampled.stderr, strict=True)
    )
    assert sampled.by_hand[0] == pytest.approx(by_hand, abs=0.04)


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["AA, AKs:0.3, 76s", "KK+:0.5, AK"], "", ""),
        (["22+, A2s+:0.4, AhKd", "random"], "Kh7h2h", ""),
        (["Ah", "AsKs, QQ"], "Kh7d", "2c"),
        (["AhKh", "AQs, KK"], "QhJh2c3d4s", ""),
    ],
)
def test_the_sweep_and_the_matchups_give_one_answer(players, board, dead, kernel_path):
    contest = read_open_deal(players, board, dead, None).contest((0, 1))
    swept, walked = contest.solve(True, 2, None), contest.solve(False, 2, None)
    assert swept.deals == walked.deals
    for seat in range(2):
        assert swept.seats[seat] == pytest.approx(walked.seats[seat], abs=1e-9)
        ours, theirs = (dict(unpacked(shares.by_hand[seat], 2)) for shares in (swept, walked))
        assert ours == pytest.approx(theirs, abs=1e-9)


def test_only_the_ratios_of_weights_matter():
    assert hr.equity(["AA:1e-300", "KK:1e-300"]).equity == hr.equity(["AA", "KK"]).equity


def test_win_and_tie_are_reported_apart():
    result = hr.equity(["AhKd", "AsKc"], "2c 7d 9h Js")
    assert (result.equity, result.win, result.tie, result.trials) == (
        (0.5, 0.5),
        (0, 0),
        (1, 1),
        44,
    )


def test_a_random_players_hands_are_worked_out_on_request():
    result = pickle.loads(pickle.dumps(hr.equity(["AhKh", "random"], "Qh Jh 2c 3d")))
    assert result.by_hand[0] == {"AhKh": result.equity[0]}
    assert len(result.by_hand[1]) == 46 * 45 // 2
    assert result.by_hand[1]["QsQc"] == pytest.approx(
        hr.equity(["AhKh", "QsQc"], "Qh Jh 2c 3d").equity[1]
    )


def test_much_work_is_sampled_and_a_seed_holds_on_any_threads_and_path():
    players = ["TT+", "AhKh", *["random"] * 8]
    results = []
    for threads, portable in ((3, True), (1, False), (2, False)):
        native.force_portable(portable)
        results.append(hr.equity(players, seed=9, threads=threads))
    assert results[0] == results[1] == results[2] != hr.equity(players, seed=10)
    assert not results[0].exact
    assert 0 < results[0].stderr[0] < 0.001


@pytest.mark.parametrize(
    ("players", "keys", "why"),
    [
        (["AA", "AA", "AA"], {}, "cannot all be dealt together"),
        (["AA", "AA", "AA"], {"trials": 1000}, "cannot all be dealt together"),
        (["AhAd", "AhKh"], {}, "Ah appears twice"),
        (["AA", "AhAd"], {"dead": "Ac"}, "no hand of the range AA"),
        (["AhKh"], {}, "2 to 10 players"),
        (["AhKhQh", "random"], {}, "player 1: a hand has 3 cards"),
        (["AKs", "random"], {"game": "omaha"}, "s and o are for hands of two cards"),
        (["random"] * 8, {"game": "stud"}, "56 more cards are needed"),
        (["random"] * 9, {"exact": True}, "sample it"),
        (["AA", "KK"], {"exact": True, "trials": 5}, "not both"),
    ],
)
def test_an_impossible_question_names_its_cause(players, keys, why):
    with pytest.raises(hr.HandrankError, match=why):
        hr.equity(players, **keys)


@pytest.mark.parametrize(
    "work",
    [
        lambda: hr.equity(["random"] * 6, trials=10**11),
        lambda: hr.equity(["random"] * 2 + ["AhKh"] * 1, exact=True, dead="2c3d"),
        lambda: hr.census(game="omaha", cards=10),
    ],
)
def test_long_work_stops_on_ctrl_c(work):
    timer = threading.Timer(0.3, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        work()
    timer.cancel()


def test_outs_are_grouped_by_what_they_make():
    result = hr.outs(["AhKh", "QsQc"], "Jh 7h 2c")
    assert {name: len(cards) for name, cards in result.by_category[0].items()} == {
        "flush": 9,
        "one pair": 6,
    }
    assert (len(result[0].wins), result.ties[0], result.wins[1]) == (15, (), ())


def test_outs_to_a_tie_are_apart_and_dead_cards_are_none():
    result = hr.outs(["AhKd", "Ac4d"], "As 9c 9d Qh", dead="Qs")
    assert list(map(str, result.ties[1])) == ["Ad", "9s", "9h"]
    with pytest.raises(hr.DealError, match="no card is to come"):
        hr.outs(["AhKd", "Ac4d"], "As 9c 9d Qh 2c")
