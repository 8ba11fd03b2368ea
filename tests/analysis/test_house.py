"""The solver of games against the house, against a brute force and published figures."""

import json
import math
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import handrank as hr
from handrank.analysis.house import plan, sizes, solving
from handrank.analysis.house.result import _solver_of, solved_edge
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.rules.house import in_view, name_of
from tests.house_support import BruteForce, chances, mean, random_house_game
from tests.support import ROOT

# Random wagers often look like slips.
pytestmark = pytest.mark.filterwarnings("error", "ignore:wagers")

PUBLISHED = json.loads((ROOT / "tests/data/house.json").read_text())
QUICK = ("three-card-poker", "let-it-ride", "mississippi-stud")


def check_against_brute_force(game, expected=None, threads=1):
    expected = expected or BruteForce(game).whole_game()
    found = hr.edge(game, threads=threads)
    assert found.mean == mean(expected), game.to_toml()
    assert found.probabilities == chances(expected), game.to_toml()
    assert found.staked == sum(staked * chance for (_, staked), chance in expected.items())
    squares = sum(net**2 * chance for net, chance in chances(expected).items())
    assert found.variance == squares - found.mean**2
    return found


def check_strategy(game, brute, found):
    if not game.rounds:
        assert found.strategy == {}
        return
    columns = found.strategy
    total = weighted = 0
    for row, ways in enumerate(columns["ways"].tolist()):
        cards = [
            tuple(sorted(read_cards(game.deck, columns[name][row]))) if name in columns else ()
            for name in ("cards", "board", "dealer")
        ]
        values = {n: mean(r) for n, r in brute.options(0, *cards, brute.first_stakes).items()}
        assert columns["best"][row] == max(values, key=values.get)
        for name in map(name_of, game.rounds[0]["choices"]):
            wanted = float(values.get(name, math.nan))
            assert columns[name][row] == pytest.approx(wanted, nan_ok=True)
        total += ways
        weighted += ways * max(values.values())
    assert weighted / total == found.mean


def check_every_plan(game, expected, monkeypatch):
    """Each way to open, with all stages stored and with none, in both widths."""
    for place, room, wide in ((0, 0, False), (1, 10**9, True), (2, 10**9, False), (1, 0, False)):
        with monkeypatch.context() as patch:
            every = plan.Planner.plans

            def one(self, place=place, every=every):
                return [[*every(self)][: place + 1][-1]]

            patch.setattr(plan.Planner, "plans", one)
            patch.setattr(plan, "SHARED_TABLES", room)
            patch.setattr(plan, "OWN_TABLES", room)
            # A stored stage then seems free, so it is taken wherever there is room.
            patch.setattr(plan.Planner, "_passing", lambda *_: 0)
            patch.setattr(plan.Planner, "_showdowns", lambda *_: 1e6)
            patch.setattr(solving.Solver, "_needs_wide_sums", lambda self, wide=wide: wide)
            yield check_against_brute_force(game, expected, threads=1 + place)


def check_random_game(seed, most_deals, monkeypatch):
    game = random_house_game(seed, most_deals)
    brute = BruteForce(game)
    expected = brute.whole_game()
    check_strategy(game, brute, check_against_brute_force(game, expected))
    for found in check_every_plan(game, expected, monkeypatch):
        check_strategy(game, brute, found)


@pytest.mark.parametrize("seed", range(40))
def test_random_games_agree_with_brute_force(seed, monkeypatch):
    check_random_game(seed, 2500, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 115))
def test_larger_random_games_agree_with_brute_force(seed, monkeypatch):
    check_random_game(seed, 30_000, monkeypatch)


@pytest.mark.parametrize("seed", range(40, 46))
def test_both_paths_of_the_kernel_agree_with_brute_force(seed, kernel_path):
    check_against_brute_force(random_house_game(seed, 2500))


@pytest.mark.parametrize("seed", range(200, 260))
def test_choices_in_random_games_agree_with_brute_force(seed):
    game, rng = random_house_game(seed, 30_000), Random(seed)
    if not game.rounds:
        with pytest.raises(hr.DealError, match="has no rounds"):
            hr.choices("", game=game)
        return
    deck, brute = catalog(game.deck), BruteForce(game)
    stock = list(Counter(deck.supply).elements()) * (9 if deck.unlimited else 1)
    rng.shuffle(stock)
    own, board, dealer = (
        [stock.pop() for _ in range(count)]
        for count in (game.hole[0], game.board, brute.dealer_hole or 0)
    )
    dead = stock[: rng.choice((0, 1))]
    brute = BruteForce(game, () if deck.unlimited else dead)
    stakes, after = brute.first_stakes, []
    for number, round_ in enumerate(game.rounds):
        cards = own, board[: in_view(round_)[0]], dealer[: in_view(round_)[1]]
        options = brute.options(number, *(tuple(sorted(part)) for part in cards), stakes)
        mine, shared, seen = map(deck.write, cards)
        found = hr.choices(mine, shared, game=game, dealer=seen, after=after, dead=deck.write(dead))
        ranked = sorted(options, key=lambda name: -mean(options[name]))
        assert [(c.name, c.value) for c in found] == [(n, mean(options[n])) for n in ranked]
        onward = [c for c in round_["choices"] if c != "fold" and not c.get("last")]
        onward = [choice for choice in onward if choice["name"] in options]
        if not onward:
            break
        choice = rng.choice(onward)
        stakes = brute.raised(stakes, choice)
        after.append(choice["name"])


def small_holdem(**rules):
    """Two cards against two, which take the sweep's quick path."""
    categories = [{"name": "flush", "suited": 3}, "one pair", "high card"]
    return hr.game("ultimate-holdem").with_rules(
        deck={"ranks": list("JQKA"), "suits": list("hs")},
        ranking={"size": 3, "categories": categories},
        deal={"board": 3},
        **rules,
    )


def betting_on(*views):
    choices = [
        {"name": "check"},
        {"name": "raise", "bet": {"play": 1}, "needs": "one pair"},
        {"name": "shove", "bet": {"play": 3}, "last": True},
        "fold",
    ]
    return [{"board": board, "dealer": seen, "choices": choices} for board, seen in views]


@pytest.mark.parametrize(
    "views",
    [
        [(0, 0), (1, 0), (2, 0), (3, 0)],
        pytest.param([(0, 0), (1, 1), (3, 2)], marks=pytest.mark.slow),
        pytest.param([(1, 1), (2, 1)], marks=pytest.mark.slow),
    ],
)
def test_choices_may_come_on_any_street_with_any_cards_seen(views, monkeypatch):
    game = small_holdem(rounds=betting_on(*views))
    assert len(list(check_every_plan(game, BruteForce(game).whole_game(), monkeypatch))) == 4


def on_a_short_deck(name):
    return hr.game(name).with_rules(deck={"ranks": list("9TJQKA")})


def test_a_round_with_nothing_to_choose_changes_no_figure():
    game = on_a_short_deck("ultimate-holdem")
    *early, river = game.rounds
    turn = {"board": 4, "choices": [{"name": "wait"}]}
    usual, longer = hr.edge(game), hr.edge(game.with_rules(rounds=[*early, turn, river]))
    assert (longer.mean, longer.probabilities) == (usual.mean, usual.probabilities)


@pytest.mark.parametrize("name", ["ultimate-holdem", "four-card-poker", "let-it-ride"])
def test_one_hand_by_the_walker_agrees_with_all_hands_by_the_sweep(name):
    game = on_a_short_deck(name) if name != "let-it-ride" else hr.game(name)
    columns = hr.edge(game).strategy
    for row in Random(0).sample(range(len(columns["ways"])), 8):
        dealer = columns["dealer"][row] if "dealer" in columns else None
        found = hr.choices(columns["cards"][row], game=game, dealer=dealer)
        assert found[0].name == columns["best"][row]
        assert all(columns[c.name][row] == pytest.approx(c.value) for c in found)


def test_suits_that_keep_their_names_change_no_result(monkeypatch):
    game = hr.game("three-card-poker").with_rules(
        deck={"ranks": ["K", "A"], "suits": list("uvwxyz")},
        ranking={"size": 2, "categories": [{"name": "flush", "suited": 2}, "high card"]},
        deal={"hole": 1, "board": 2},
        dealer={"qualifier": "flush"},
    )
    expected = BruteForce(game).whole_game()
    assert len(check_against_brute_force(game, expected).strategy["ways"]) == 2
    monkeypatch.setattr(sizes, "_MOST_RENAMED", 0)
    assert len(check_against_brute_force(game, expected).strategy["ways"]) == 6


def test_sums_past_64_bits_are_exact():
    pays = {"one pair": 10**12, "flush": "1/999983", "*": -(10**11)}
    game = small_holdem(wagers={"blind": {"win": pays}}, rounds=betting_on((0, 0), (2, 0)))
    assert _solver_of(game)._wide
    check_against_brute_force(game)


def test_pays_too_fine_to_sum_are_refused():
    pays = {"flush": "1/999999999989", "straight": "1/999999999961"}
    with pytest.raises(hr.LimitError, match="too large or too fine"):
        hr.edge(hr.game("let-it-ride").with_rules(wagers={"bet": {"win": pays}}))


@pytest.mark.parametrize(
    "name",
    [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in PUBLISHED["edges"]],
)
def test_built_in_games_have_their_published_edges(name):
    published, found = PUBLISHED["edges"][name], solved_edge(hr.game(name), None, chances=True)
    assert found.mean == Fraction(published["mean"])
    assert sum(net * chance for net, chance in found.probabilities.items()) == found.mean
    if "staked" in published:
        assert found.staked == Fraction(published["staked"])
    if counts := published.get("counts_of_407170400"):
        assert found.probabilities == {int(n): Fraction(c, 407170400) for n, c in counts.items()}


@pytest.mark.parametrize("case", PUBLISHED["choices"], ids=lambda case: case["board"])
def test_choices_have_their_published_values(case):
    found = hr.choices(case["cards"], case["board"], game=case["game"])
    assert [(choice.name, str(choice.value)) for choice in found] == list(case["values"].items())
