"""Tiny weights, several boards, short ranges and partial hands, in exact fractions."""

import pickle
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

import handrank as hr
from handrank.analysis.equity.by_hand import unpacked
from handrank.analysis.equity.methods import ExactPlan
from handrank.analysis.players import read_open_deal
from handrank.cards.deck import catalog
from tests.small_games import SMALL, hands_left, reference_of
from tests.support import Reference
from tests.support_cli import run


def plain_equity(reference, players, boards, gone):
    """A player is known cards, or a range. Gives equities, wins, and the first seat's by hand."""
    game, seats = reference.game, range(len(players))
    outcomes = Counter()

    def finish(parts, done, gone, weight, start):
        if not parts:
            hands, dealt = done[: len(players)], done[len(players) :]
            shares = zip(*(reference.shares(hands, board) for board in dealt), strict=True)
            outcomes[start, tuple(sum(s) / len(dealt) for s in shares)] += weight
            return
        (known, size), *rest = parts
        if isinstance(known, dict):
            for hand, ways in hands_left(reference, gone, len(next(iter(known)))).items():
                orders = list(permutations(hand)) if reference.ordered else [hand]
                for order in orders if hand in known else ():
                    chance = weight * ways * Fraction(known[hand]) / len(orders)
                    finish(
                        [(bytes(order), size), *rest],
                        done,
                        gone + hand,
                        chance,
                        start if done else hand,
                    )
            return
        for more, ways in Counter(
            reference.draws(gone, size - len(known), reference.ordered)
        ).items():
            finish(rest, [*done, known + more], gone + more, weight * ways, start)

    parts = [(player, game.hole[0]) for player in players] + [(b, game.board) for b in boards]
    finish(parts, [], gone, 1, None)

    def mean(value, start=None):
        found = [(s, w) for (its, s), w in outcomes.items() if start in (None, its)]
        return float(sum(w * value(s) for s, w in found) / sum(w for _, w in found))

    return (
        [mean(lambda shares, seat=seat: shares[seat]) for seat in seats],
        [mean(lambda shares, seat=seat: Fraction(shares[seat] == 1)) for seat in seats],
        {start: mean(lambda s: s[0], start) for start in {start for start, _ in outcomes} if start},
    )


def as_players(game, players):
    write = catalog(game.deck).write
    return [
        {write(hand): w for hand, w in p.items()} if isinstance(p, dict) else write(p) or "random"
        for p in players
    ]


def check(reference, players, boards, gone, texts=None):
    game, write = reference.game, catalog(reference.game.deck).write
    equity, win, by_hand = plain_equity(reference, players, boards, gone)
    given = {"boards": list(map(write, boards)), "game": game}
    exact = hr.equity(texts or as_players(game, players), exact=True, **given)
    assert exact.equity + exact.win == pytest.approx([*equity, *win], abs=1e-10)
    for hand, share in by_hand.items():
        assert exact.by_hand[0][write(hand)] == pytest.approx(share, abs=1e-10)
    sampled = hr.equity(texts or as_players(game, players), trials=60_000, seed=1, **given)
    assert sampled.equity + sampled.win + sampled.low == pytest.approx(
        [*equity, *win, *exact.low], abs=0.01
    )
    return exact, sampled


@pytest.mark.parametrize("name", ["plain", "jokers", "copies", "three own"])
@pytest.mark.parametrize("tiny", [1e-15, 1e-160, 1e-300])
def test_every_method_is_right_where_only_tiny_weights_can_be_dealt(name, tiny):
    random, reference, game = Random(f"{name} {tiny}"), reference_of(name), SMALL[name]
    board = reference.deal(random, 1)
    every = list(hands_left(reference, board, game.hole[0]))
    # The heavy hands collide with each other, and with many of the light ones.
    ranges = [
        {hand: tiny * random.uniform(1, 9) for hand in random.sample(every, 8)} | {every[-1]: 1.0}
        for _ in range(2)
    ]
    equity, _, by_hand = plain_equity(reference, ranges, [board], board)
    deal = read_open_deal(as_players(game, ranges), catalog(game.deck).write(board), None, game)
    for method in ("matchups", "sweep"):
        shares = ExactPlan(method, 0, deal.contest()).solve(None)
        assert [seat[0] for seat in shares.seats] == pytest.approx(equity, abs=1e-11)
        found = {hand[::-1]: share for hand, share in unpacked(shares.by_hand[0], game.hole[0])}
        assert found == pytest.approx(by_hand, abs=1e-11)


def test_a_product_of_weights_may_be_too_small_for_a_double():
    # Each heavy hand blocks the whole of the other range.
    players = [{"AhKh": 1, "QsQc": 1e-300}, {"AhJd": 1e-300, "KhTd": 3e-300, "AhQs": 1}]
    plain = hr.equity(["QsQc", {"AhJd": 0.25, "KhTd": 0.75}], "Ac7d2c").equity
    for method in ("matchups", "sweep"):
        contest = read_open_deal(players, "Ac7d2c", None, None).contest()
        assert ExactPlan(method, 0, contest).solve(None).seats[0][0] == pytest.approx(
            plain[0], abs=1e-12
        )
    assert hr.equity(players, "Ac7d2c", trials=50_000, seed=1).equity == pytest.approx(
        plain, abs=0.01
    )


def test_tiny_weights_are_sampled_scanned_and_broken_down():
    board, against = "Kh7d2c9s9h", "random:1E-300, AhAs"
    sampled = hr.equity(["As??", against], board, trials=50_000, seed=1)
    assert sampled.equity[0] == pytest.approx(0.5773057, abs=0.01)
    assert hr.strengths(["AsQd"], board, against=against) == pytest.approx(
        hr.strengths(["AsQd"], board)
    )
    shares = hr.breakdown(against, "AsKd2c")._shares("made")
    assert shares == pytest.approx(hr.breakdown("any", "AsKd2c")._shares("made"))


def _by_position(game):
    return replace(game, ranking=replace(game.ranking, ties="left-to-right"))


@pytest.mark.parametrize("name", [*SMALL, "position"])
def test_several_boards_are_finished_from_one_deck(name):
    random = Random(name)
    reference = (
        Reference(_by_position(SMALL["plain"])) if name == "position" else reference_of(name)
    )
    own = reference.game.hole[0]
    while len(set((cards := reference.deal(random, 2 * own + 2))[-2:])) < 2:
        pass
    mine, theirs, first, second = cards[:own], cards[own:-2], cards[-2:-1], cards[-1:]
    check(reference, [mine, theirs], [first] * 3, cards[:-1])
    check(reference, [mine, theirs[1:]], [first, second], mine + theirs[1:] + first + second)
    hands = list(hands_left(reference, theirs + first, own))
    weights = {hand: random.choice([1, 0.25]) for hand in random.sample(hands, 4)}
    check(reference, [weights, theirs], [b"", first], theirs + first)


def test_several_boards_count_their_deals_and_pickle():
    result = hr.equity(["AhKh", "QsQc"], boards=["Jh7h2c3d"] * 2)
    assert (result.trials, result.exact) == (44 * 43, True)
    assert result.equity == pytest.approx(hr.equity(["AhKh", "QsQc"], "Jh7h2c3d").equity)
    assert pickle.loads(pickle.dumps(result)) == result
    sampled = [
        hr.equity(["AK", "QQ"], boards=["", ""], trials=5000, seed=1, threads=n) for n in (1, 3)
    ]
    assert sampled[0] == sampled[1]


@pytest.mark.parametrize("threads", [1, 2])
def test_a_long_count_of_several_boards_reports_its_progress_and_can_be_stopped(threads):
    seen = []

    def stop_at_the_third(done):
        seen.append(done)
        if len(seen) == 3:
            raise KeyboardInterrupt

    deal = read_open_deal(["AhAd", "KsKd"], None, None, None, [None, None])
    with pytest.raises(KeyboardInterrupt):
        deal.contest().solve(False, threads, stop_at_the_third)
    assert 0 < seen[0] < seen[1] < seen[2] < 1


@pytest.mark.parametrize(
    ("players", "boards", "hours"),
    [(["random"] * 3, 2, r"\d+(,\d{3}){2,}"), (["AhAd", "KsKd"], 9, r"\de\+\d\d")],
)
def test_a_refusal_estimates_all_of_the_work(players, boards, hours):
    with pytest.raises(hr.LimitError, match=f"about {hours} hours"):
        hr.equity(players, boards=[None] * boards, exact=True)


def test_identical_boards_on_the_command_line_stay_one_unless_it_is_run_again():
    def trials(*options):
        return run("equity", "AhKh", "QsQc", "--format", "json", *options).records[0]["trials"]

    assert trials("--board", "Jh7h2c3d", "--board", "Jh 7h 2c 3d") == 44
    assert trials("--board", "Th7h2c3d", "--board", "10♥, 7h, 2c, 3d") == 44
    assert trials("--board", "Jh7h2c3d", "--runs", 3) == 44 * 43 * 42
    assert trials("--board", "Jh7h2c3d", "--board", "Jh7h2c4d") == 43 * 42


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"board": "Jh7h2c", "boards": ["Jh7h2c"]}, "either board or boards"),
        ({"boards": []}, "1 to 24 boards"),
        ({"boards": ["Jh7h2c", "3cJh4c"]}, "Jh"),
        ({"boards": ["Jh7h2c", "Ah2d3d"]}, "board 2"),
        ({"boards": [""] * 10}, "cards"),
        ({"boards": ["", ""], "game": "stud"}, "no board"),
    ],
)
def test_bad_boards_are_named(options, words):
    with pytest.raises(hr.HandrankError, match=words):
        hr.equity(["AhKh", "QsQc"], **options)


@pytest.mark.parametrize("name", ["plain", "copies", "position"])
def test_the_rest_of_a_start_comes_at_random(name):
    base = _by_position(SMALL["plain"]) if name == "position" else SMALL[name]
    game = replace(base, hole=3, board=0, first=2)
    reference, other = Reference(game), bytes([46, 43])  # Kh Qs
    starts = {
        hand: 1 if hand[0] >= 48 else 0.5
        for hand in hands_left(reference, b"", 2)
        if hand[1] >= 48 and hand[0] >= 44
    }
    texts = [
        ", ".join(
            f"{name}:{w}".replace(" ", "") for name, w in as_players(game, [starts])[0].items()
        ),
        "KhQs",
    ]
    exact, sampled = check(reference, [starts, other], [b""], other, texts)
    assert sampled.by_hand[0] == pytest.approx(exact.by_hand[0], abs=0.04)
    assert hr.strengths(["KhQs"], against=texts[0], game=game) == pytest.approx(exact.equity[1])


@pytest.mark.parametrize("name", ["red", "jokers", "copies", "unlimited"])
@pytest.mark.parametrize("held", [(2, 2), (1, 3), (3, 0)])
def test_partial_hands_are_swept_as_they_are_walked(name, held, kernel_path):
    game = replace(SMALL[name], hole=4, board=1)
    cards = Reference(game).deal(Random(name), sum(held))
    players = as_players(game, [cards[: held[0]], cards[held[0] :]])
    deal = read_open_deal(players, None, None, game)
    swept = ExactPlan("sweep", 0, deal.contest(filled=(0, 1))).solve(None)
    walked = ExactPlan("walk", 0, deal.contest()).solve(None)
    assert swept.deals == walked.deals
    assert sum(swept.seats, ()) == pytest.approx(sum(walked.seats, ()), abs=1e-12)


def test_a_known_card_is_not_dealt_as_if_it_were_any_of_its_copies():
    game = replace(hr.game("holdem"), deck=hr.Deck(copies=2))
    hands = {f"Ah{card}": 1 if str(card) == "Ah" else 0.5 for card in game.deck.cards}
    known, listed = (hr.equity([p, "random"], "Kh7d2c9s", game=game) for p in ("Ah", hands))
    assert known.equity == pytest.approx(listed.equity, abs=1e-12)


def test_rows_of_whole_hands_warn_that_no_draw_is_played():
    with pytest.warns(UserWarning, match="stand as they are"):
        hr.equities([["AhKhQhJh9c", "2c2d5s6s7d"]], game="jacks-or-better")
