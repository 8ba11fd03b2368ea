"""What `edge` and `choices` take, give and refuse."""

import pickle
from fractions import Fraction

import pandas as pd
import pytest

import handrank as hr
from handrank.analysis.house import result, strategy
from handrank.analysis.house.slips import likely_slips
from handrank.analysis.house.solving import MAX_BYTES
from handrank.display.progress import watcher
from handrank.rules.game_reader import built_in_names

ULTIMATE = hr.game("ultimate-holdem")


def test_an_edge_is_immutable_and_pickles_before_or_after_its_second_pass():
    found = hr.edge("let-it-ride")
    early = pickle.dumps(found)
    assert found.staked > 1
    for copy in map(pickle.loads, (early, pickle.dumps(found))):
        assert (copy, copy.probabilities, repr(copy)) == (found, found.probabilities, repr(found))
        assert list(copy.strategy["best"]) == list(found.strategy["best"])
    with pytest.raises(AttributeError):
        found.mean = 0
    with pytest.raises(ValueError, match="read-only"):
        found.strategy["ways"][0] = 0


def test_the_strategy_makes_a_data_frame():
    frame = pd.DataFrame(hr.edge("three-card-poker").strategy)
    assert list(frame) == ["cards", "ways", "best", "play", "fold"]
    assert (len(frame), frame.ways.sum()) == (1755, 22100)
    played = frame[frame.best == "play"].cards
    weakest = min(played, key=lambda cards: hr.evaluate(cards, game="three-card").score)
    assert [card[0] for card in weakest.split()] == ["Q", "6", "4"]
    assert set(frame.fold) == {-1}


def test_a_large_strategy_is_worked_out_when_it_is_read(monkeypatch):
    kept = hr.edge("three-card-poker").strategy
    monkeypatch.setattr(result, "_FEW_ROWS", 0)
    late = hr.edge("three-card-poker")
    assert pd.DataFrame(late.strategy).equals(pd.DataFrame(kept))
    monkeypatch.setattr(strategy, "MAX_ROWS", 100)
    with pytest.raises(hr.LimitError, match=r"has about 1,\d{3} rows"):
        _ = hr.edge("three-card-poker").strategy


def test_a_long_board_is_written_whole_in_the_strategy():
    ranking = hr.Ranking([hr.Category("ace", hr.Among("A")), hr.Category("king")], size=1)
    deck = hr.Deck(ranks="KA", suits="", copies=12)
    rounds = [{"board": 9, "choices": ["fold", {"name": "stay"}]}]
    game = hr.Game(
        "long", deck, ranking, hole=1, board=9, wagers={"a": {"stake": 1}}, rounds=rounds
    )
    boards = hr.edge(game).strategy["board"]
    assert sorted(board.count("A") for board in boards) == sorted([*range(10)] * 2)


def test_a_choice_named_as_a_column_gets_one_of_its_own():
    rounds = [{"choices": [{"name": "ways"}, {"name": "best", "bet": {"play": 1}}]}]
    columns = hr.edge(hr.game("three-card-poker").with_rules(rounds=rounds)).strategy
    assert list(columns) == ["cards", "ways", "best", "ways value", "best value"]


@pytest.mark.filterwarnings("ignore:wagers.play")
def test_of_equal_choices_the_first_is_taken():
    rounds = [{"choices": [{"name": "b"}, {"name": "a"}]}]
    game = hr.game("three-card-poker").with_rules(rounds=rounds)
    assert set(hr.edge(game).strategy["best"]) == {"b"}
    assert [choice.name for choice in hr.choices("As Kd 2c", game=game)] == ["b", "a"]


def test_a_game_with_no_choices_is_its_census():
    pays = {"straight flush": 40, "three of a kind": 30, "straight": 6, "flush": 4, "one pair": 1}
    wagers = {"pair plus": {"stake": 1, "win": pays | {"*": -1}}}
    found = hr.edge(hr.game("three-card").with_rules(wagers=wagers))
    assert (found.mean, found.staked, found.strategy) == (Fraction(-512, 22100), 1, {})
    assert found.probabilities[40] == Fraction(48, 22100)


def test_with_no_dealer_many_decks_cost_no_more_than_one():
    game = hr.game("standard").with_rules(
        deck={"ranks": list("9TJQKA"), "copies": 8},
        deal={"hole": 5},
        wagers={"bet": {"stake": 1, "win": {"flush": 9, "*": -1}}},
    )
    counted = hr.census(game=game)
    assert hr.edge(game).probabilities[9] == Fraction(counted.counts["flush"], counted.total)


def test_too_few_cards_make_only_what_they_are_sure_of():
    choices = [{"name": "check"}, {"name": "double", "bet": {"bet": 1}, "needs": "sixes to tens"}]
    game = hr.game("mississippi-stud").with_rules(rounds=[{"choices": choices}])
    offered = {hand: len(hr.choices(hand, game=game)) for hand in ("6c6d", "AcAd", "5c5d", "AsKs")}
    assert offered == {"6c6d": 2, "AcAd": 2, "5c5d": 1, "AsKs": 1}


def test_after_is_needed_only_where_there_are_several_ways():
    with pytest.raises(hr.DealError, match=r"several ways.*after=\['bet 1'\]"):
        hr.choices("Jh9h", "4h", game="mississippi-stud")
    values = [
        hr.choices("Jh9h", "4h", game="mississippi-stud", after=after)[-1]
        for after in ("bet 1", ["bet 3"])
    ]
    assert values == [hr.Choice("fold", Fraction(-2)), hr.Choice("fold", Fraction(-4))]
    flop = hr.choices("Ah7c", "7dKs2c", game=ULTIMATE)
    assert flop == hr.choices("Ah7c", "7dKs2c", game=ULTIMATE, after=["check"])
    assert pickle.loads(pickle.dumps(flop)) == flop


@pytest.mark.parametrize(
    ("cards", "board", "more", "words"),
    [
        ("Ah", "", {}, "a hand has 1 card, but ultimate-holdem deals 2"),
        ("Ah7c", "7dKs", {}, "shows 2 board cards; its rounds show 0 board cards, 3 board cards"),
        ("Ah7c", "7dKs2c", {"dealer": "3d"}, "shows 3 board cards and 1 of the dealer's cards"),
        ("Ah7c", "7dKs2c", {"dead": "Ah"}, "Ah appears twice: in the hand and the dead cards"),
        ("Ah7c", "7dKs2c", {"dealer": "Zz"}, "the dealer's cards: "),
        ("Ah7c", "7dKs2c", {"after": ["raise 4"]}, "'raise 4' leaves no more choices"),
        ("Ah7c", "7dKs2c", {"after": ["chekc"]}, "did you mean 'check'"),
        ("Ah7c", "7dKs2c", {"after": ["check"] * 2}, "names 2 choices, but .* after 1"),
        ("Ah7c", "7dKs2c", {"after": 3}, "as a list"),
        ("2c2d", "2h2s3c", {"dead": range(5, 49)}, "4 more cards are needed"),
    ],
)
def test_cards_that_fit_no_round_are_refused(cards, board, more, words):
    with pytest.raises(hr.HandrankError, match=words):
        hr.choices(cards, board, game=ULTIMATE, **more)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"wagers": False, "rounds": False}, "has no wagers"),
        ({"low": {}}, "a low half"),
        ({"deal": {"draws": 1}}, "draws"),
        ({"ranking": {"ties": "left-to-right"}}, "by position"),
        ({"deal": {"hole": 7}}, r"is about [\d,]+ hours of work"),
        ({"deal": {"hole": 7, "board": 0}, "rounds": False}, r"needs about [\d.]+ GB of memory"),
    ],
)
@pytest.mark.filterwarnings("ignore:wagers.play")
def test_what_cannot_be_solved_is_refused_at_once(rules, words):
    with pytest.raises(hr.HandrankError, match=words):
        hr.edge(ULTIMATE.with_rules(**rules))


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"wagers": {"antee": {"win": 2}}}, "wagers.antee plays no part.*did you mean 'ante'"),
        ({"wagers": {"pair plus": {"win": 2}}}, '"pair plus" plays no part: it has no stake'),
        ({"dealer": {"qualifier": False}}, "unqualified plays no part.*no dealer.qualifier"),
        ({"wagers": {"ante": {"lose": 1}}}, "wagers.ante.lose pays the player"),
    ],
)
def test_a_likely_slip_is_warned_of(rules, words):
    with pytest.warns(UserWarning, match=words):
        hr.choices("AsKsQs", game=hr.game("three-card-poker").with_rules(**rules))


def test_no_built_in_game_or_bet_on_the_dealer_looks_like_a_slip():
    banker = {"banker": {"stake": 1, "win": -1, "lose": 0.95}}
    games = [*map(hr.game, built_in_names()), ULTIMATE.with_rules(wagers=banker)]
    assert [slip for game in games for slip in likely_slips(game)] == []


def test_one_key_of_a_round_cannot_be_changed_alone():
    with pytest.raises(hr.RuleError, match="replaced as a whole"):
        ULTIMATE.with_rules(rounds={"dealer": 1})


def test_keys_that_play_no_part_and_wild_qualifiers_are_warned_of():
    with pytest.warns(UserWarning, match="wagers.bet.lose plays no part"):
        hr.choices("AsKsQs", game=hr.game("let-it-ride").with_rules(wagers={"bet": {"lose": -2}}))
    with pytest.warns(UserWarning, match="'Qc 3d 2h' holds a wild card.*one pair"):
        hr.choices("AsKsQs", game=hr.game("three-card-poker").with_rules(deck={"wild": ["2"]}))


@pytest.mark.parametrize("name", ["three-card-poker", "ultimate-holdem"])
def test_payback_points_to_edge(name):
    with pytest.raises(hr.DealError, match="handrank edge"):
        hr.payback(game=name)


@pytest.mark.parametrize("threads", [1, 2])
def test_long_work_stops_when_its_watcher_raises(threads):
    calls = []

    def stop_once_begun(status):
        calls.append(status)
        if len(calls) > 2:
            raise KeyboardInterrupt

    token = watcher.set(stop_once_begun)
    try:
        with pytest.raises(KeyboardInterrupt):
            hr.edge(ULTIMATE, threads=threads)
    finally:
        watcher.reset(token)


def stages_of(game):
    plan = result._solver_of(hr.game(game)).plan
    assert plan.shared + plan.each < MAX_BYTES / 2
    return [(*stage.view, "stored") if stage.stored else stage.view for stage in plan.stages]


def seeing(*views):
    choices = [{"name": "check"}, {"name": "raise", "bet": {"play": 2}, "last": True}]
    rounds = [{"board": board, "dealer": seen, "choices": choices} for board, seen in views]
    return ULTIMATE.with_rules(rounds=rounds)


def test_each_river_is_solved_once_where_the_tables_fit():
    assert stages_of("ultimate-holdem") == [(0, 0), (3, 0, "stored"), (5, 0)]
    assert stages_of("casino-holdem") == [(0, 0), (3, 0, "stored"), (5, 0)]
    assert stages_of(seeing((3, 1))) == [(0, 1), (3, 1, "stored"), (5, 1)]
    assert stages_of(seeing((0, 0), (3, 1))) == [(0, 0), (3, 1), (5, 1)]


def test_a_game_with_no_board_has_one_stage():
    assert stages_of("caribbean-stud") == stages_of("four-card-poker") == [(0, 1)]
