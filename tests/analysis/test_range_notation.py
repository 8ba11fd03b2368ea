"""Every notation, against a plain filter over all hands."""

import re
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

import pyarrow as pa
import pytest

import handrank as hr

RANKS = "23456789TJQKA"
CARDS = [rank + suit for rank in RANKS[::-1] for suit in "shdc"]
HOLDEM, OMAHA = hr.game("holdem"), hr.game("omaha")
SMALL_OMAHA = hr.Game(
    "small omaha", hr.Deck(ranks="89TJQKA"), OMAHA.ranking, hole=[4, 5, 6], board=5, use_hole=2
)


@cache
def ranks(hand):
    return "".join(card[0] for card in hand)


def has(hand, wanted):
    return all(ranks(hand).count(rank) >= wanted.count(rank) for rank in wanted)


def split(hand):
    return sorted(Counter(card[1] for card in hand).values(), reverse=True)


def filtered(rule, cards, size, choose=combinations):
    return {"".join(hand): float(w) for hand in choose(cards, size) if (w := rule(hand))}


@pytest.mark.parametrize(
    ("texts", "rule"),
    [
        (["Ax", "AX", "ax", "A*", "A?", "A??", "xA", "AA, A2+"], lambda h: has(h, "A")),
        (["Axs", "A*s", "AXs"], lambda h: has(h, "A") and split(h) == [2]),
        (["Axo"], lambda h: ranks(h).count("A") == 1 and split(h) == [1, 1]),
        (["Ah??", "Ahx", "Ah*", "??Ah", "A♥ *"], lambda h: "Ah" in h),
        (["As??", "??As"], lambda h: "As" in h),
        (["xx", "XX", "Xx", "any", "ANY", "**", "??", "????", "100%"], lambda h: True),
        (["xxs"], lambda h: split(h) == [2]),
        (["Qx+", "Ax-Qx"], lambda h: ranks(h)[0] in "AKQ"),
        (["QQ+, !KK", "QQ+ !KK", "QQ+!KK", "QQ+, ! KK"], lambda h: ranks(h) in ("AA", "QQ")),
        (["!KK, !Ax", "any !Ax !KK"], lambda h: ranks(h) != "KK" and not has(h, "A")),
        (["{ KK+ }", " {AA,KK}\r\n", "\ufeffKK+"], lambda h: ranks(h) in ("AA", "KK")),
        (["[33.3]AA[/33.3]", "AA@33.3", "AA:33.3%"], lambda h: 0.333 * (ranks(h) == "AA")),
        (["KK, !Kx, AK"], lambda h: ranks(h) == "AK"),
        (["Ax, !Ah??"], lambda h: has(h, "A") and "Ah" not in h),
        (
            ["[50]AQs,KQs[/50],JJ", "JJ [50.0]AQs KQs[/50.0]", "[50%]AQs[/50%][50]KQs[/50]JJ"],
            lambda h: ranks(h) == "JJ" or (ranks(h) in ("AQ", "KQ") and split(h) == [2]) / 2,
        ),
        (
            ["AsKs=0.5", "AsKs = .5", "KsAs:5E-01", "As Ks:50%", "AsKs:0.05e+1", "[AsKs]@50"],
            lambda h: (h == ("As", "Ks")) / 2,
        ),
        (["AKs:1,99"], lambda h: ranks(h) == "99" or (ranks(h) == "AK" and split(h) == [2])),
        (["AK, Kx!A", "AK Kx!A", "Kx!A!KK, AK, KK"], lambda h: has(h, "K")),
        (["Ax!K:0.5", "Ax:0.5!K", "[50]Ax!K[/50]"], lambda h: (has(h, "A") > has(h, "K")) / 2),
        (["QQ+!AA, KK:0.5, !QQ", "50: KK+!AA"], lambda h: (ranks(h) == "KK") / 2),
        (
            [
                "100: KK, AA, 75: 99, 22, 12.5: 75",
                "KK+, 75: 99-99 22; 12.5:75",
                "100:KK+, 75:99,22, 12.5 : 75",
                "KK+, 99, 22, 75; Weights: 99:75%, 22:75%, 75:12.5%",
            ],
            lambda h: {"AA": 1, "KK": 1, "99": 0.75, "22": 0.75, "75": 0.125}.get(ranks(h)),
        ),
        (["99: 0.5", "99: 50%", "99 : .5"], lambda h: (ranks(h) == "99") / 2),
        (
            ["A2s-5s", "A5s-2s", "a2S – 5S", "2As-5s"],
            lambda h: ranks(h) in ("A2", "A3", "A4", "A5") and split(h) == [2],
        ),
        (["KQ-T", "KQ-10", "KQo-To, KTs-Qs"], lambda h: ranks(h) in ("KQ", "KJ", "KT")),
        (["AA:0,22+"], lambda h: h[0][0] == h[1][0]),
        (["AA:0, 75", "AA:0;75", "AA:0,75s,75o", "AA:0,75:1"], lambda h: ranks(h) == "75"),
    ],
)
def test_two_card_notations_hold_what_a_plain_filter_finds(texts, rule):
    expected = filtered(rule, CARDS, 2)
    for text in texts:
        hands = hr.Range(text)
        assert list(hands.items()) == list(expected.items()), text
        assert hr.Range(str(hands)) == hands


@pytest.mark.parametrize(
    ("texts", "size", "rule"),
    [
        (["AAxx", "AA**", "AA", "aaXX", "AA??", "xAxA", "AA xx"], 4, lambda h: has(h, "AA")),
        (["AKxx", "KA"], 4, lambda h: has(h, "AK")),
        (["AhKh**", "AhKh", "AhKh????", "Ah Kh * *"], 4, lambda h: {"Ah", "Kh"} <= set(h)),
        (["AhA**"], 4, lambda h: "Ah" in h and has(h, "AA")),
        (["JT98", "89JT", "J1098"], 4, lambda h: ranks(h) == "JT98"),
        (["KQJT-JT98", "JT98 - KQJT"], 4, lambda h: ranks(h) in ("KQJT", "QJT9", "JT98")),
        (["AAKK-AAJJ"], 4, lambda h: ranks(h) in ("AAKK", "AAQQ", "AAJJ")),
        (["KK+", "KKxx+", "AA KK"], 4, lambda h: has(h, "AA") or has(h, "KK")),
        (["AAKKds", "AAKK$ds", "AAKKDS"], 4, lambda h: ranks(h) == "AAKK" and split(h) == [2, 2]),
        (["AA$ds", "AAds"], 4, lambda h: has(h, "AA") and split(h) == [2, 2]),
        (["xxxxss"], 4, lambda h: split(h) == [2, 1, 1]),
        (["!AA", "!AAxx"], 4, lambda h: not has(h, "AA")),
        (
            ["AAA, KK!A", "AAA, KK **!A", "KK!A, AAA"],
            4,
            lambda h: has(h, "AAA") or has(h, "KK") > has(h, "A"),
        ),
        (
            ["AA, KK!A!Q:0.5"],
            4,
            lambda h: has(h, "AA") or has(h, "KK") * (h[0][0] != "A" and not has(h, "Q")) / 2,
        ),
        (["AAxxr"], 4, lambda h: has(h, "AA") and len(split(h)) == 4),
        (["any, !A, 99:0.5"], 4, lambda h: 0.5 if has(h, "99") else not has(h, "A")),
        (["AAxxx, KKQ:0.25"], 5, lambda h: 0.25 if has(h, "KKQ") else has(h, "AA")),
    ],
)
def test_larger_hands_are_those_that_contain_the_token(texts, size, rule):
    expected = filtered(rule, CARDS[:28], size)
    for text in texts:
        hands = hr.Range(text, game=SMALL_OMAHA)
        assert dict(hands.items()) == expected, text
    assert hr.Range(str(hands), game=SMALL_OMAHA) == hands


@pytest.mark.parametrize(
    ("text", "game", "count"),
    [
        ("AAxx", "omaha", 6_961),
        ("AKxx", "omaha", 17_316),
        ("AAxxxx", "omaha", 1_237_792),
        ("AAAA", "stud", 17_296),
        ("A234", "badugi", 256),
        ("AKQ", "three-card", 64),
        ("AAA", "dice", 21),
        ("99xxx", "digits", 165),
        ("22+", "short-deck", 54),
        ("Xx AAA", "joker", 193),
        ("AAAAx", "joker", 49),
        ("AAAxx", "joker", 4 * 1176 + 49),
    ],
)
def test_every_kind_of_game_has_ranges(text, game, count):
    hands = hr.Range(text, game=game)
    assert len(hands) == count
    assert hr.Range(str(hands), game=game) == hands


def test_a_deck_with_copies_has_hands_that_repeat_a_card():
    game = hr.Game("two decks", hr.Deck(copies=2), HOLDEM.ranking, hole=2, board=5)
    expected = filtered(lambda h: has(h, "AA"), CARDS, 2, combinations_with_replacement)
    assert hr.Range("AA", game=game) == expected
    assert str(hr.Range(expected, game=game)) == "AA"


def test_only_one_spelling_of_x_is_the_joker():
    game = hr.Game("joker holdem", hr.Deck(jokers=1), HOLDEM.ranking, hole=2, board=5)
    counts = {t: len(hr.Range(t, game=game)) for t in ("xx", "XX", "Xx*", "AhXx", "Ax", "AXx")}
    assert counts == {"xx": 1378, "XX": 1378, "Xx*": 52, "AhXx": 1, "Ax": 202, "AXx": 4}


@pytest.mark.parametrize(
    ("text", "game", "why"),
    [
        ("AA:0,75", None, "'0,75' at character 4"),
        ("KK, AA=0,99, QQ", None, "write 0.99"),
        ("AA: 0,25 KK", None, "'0,25'"),
        ("AA@12,55", None, "write 12.55"),
        ("AA@33,33", None, "write 33.33"),
        ("22,5%", None, "write 22.5"),
        ("[12,5]AA[/12,5]", None, "write 12.5"),
        ("AAxx:0,9876", "omaha", "write 0.9876"),
        ("!KK, QQ+", None, "'!KK' at character 1 of the range: ! takes hands out"),
        ("{ AA, K }", None, "'K' at character 7"),
        ("{AA}, {KK}", None, "'{AA}' at character 1"),
        ("Ah*h", None, "a suit needs its rank"),
        ("AAhh", "omaha", "a suit needs its rank"),
        ("AA:$ds", "omaha", "write AAKK or AAxxds"),
        ("AA, !KK:0.5", None, "no weight"),
        ("AA, !", None, "'!' at character 5"),
        ("[50]AA", None, "never closed"),
        ("AA[/50]", None, "closes nothing"),
        ("[50]AA[/25]", None, "must be closed first"),
        ("[50]AA:0.5[/50]", None, "a weight already"),
        ("[150]AA[/150]", None, "0 to 100"),
        ("60: AA:0.5", None, "a weight already, from the '60:'"),
        ("150: AA", None, "0 to 100"),
        ("60: 50: AA", None, "no hands follow"),
        ("33,5: AA", None, "write 33.5"),
        ("60: AA, [50]KK[/50]", None, "not both"),
        ("99:75", None, "from 0 to 1"),
        ("99:KK", None, 'does not mean "and"'),
        ("KK!", None, "'!' at character 3"),
        ("KK!Z", None, "'KK!Z' at character 1"),
        ("KK:0.5!A:0.5", None, "from 0 to 1"),
        ("A2s-5o", None, "'A2s-5o'"),
        ("AA:1.5", None, "from 0 to 1"),
        ("101%", None, "0% to 100%"),
        ("AA, K", None, "'K' at character 5"),
        ("A K", None, "one card"),
        ("AK\u017f", None, "expected hands"),
        ("AKh", None, "both suits or neither"),
        ("AAxx", None, "such as omaha"),
        ("xxyy", "omaha", "write AAxx"),
        ("RROO", "omaha", "write AAxx"),
        ("AxAy", "omaha", "write AAxx"),
        ("AxKx", "omaha", "write AAxx"),
        ("AhKhQxJx", "omaha", "cannot stand for a suit"),
        ("AKs", "omaha", "hands of two cards"),
        ("15%", "omaha", "two own cards"),
        ("AAxxxds", "omaha", "hands of 4 cards"),
        ("AAAKds", "omaha", "no hand of 4 cards"),
        ("AhAh**", "omaha", "Ah appears twice"),
        ("JT98+", "omaha", "write a span"),
        ("JT98-8764", "omaha", "move together"),
        ("AAxxxxx", "omaha", "7 cards"),
    ],
)
def test_a_token_that_is_unreadable_or_in_doubt_is_refused(text, game, why):
    with pytest.raises(hr.RangeError, match=re.escape(why)):
        hr.Range(text, game=game)


def test_a_column_of_arrow_is_a_list_of_combinations():
    assert hr.Range(pa.chunked_array([["AhKh"], ["QsQd"]])) == hr.Range("AhKh, QsQd")


def test_pairs_of_hand_and_weight_are_sent_to_a_mapping():
    with pytest.raises(hr.RangeError, match="go in a mapping"):
        hr.Range([("AhKh", 0.5)])


def test_a_round_per_cent_before_a_pair_is_no_decimal_comma():
    assert hr.Range("AKs@50,99") == hr.Range("AKs:0.5, 99")


def test_too_many_hands_are_refused(monkeypatch):
    monkeypatch.setattr("handrank.analysis.ranges.patterns.MAX_HANDS", 1000)
    with pytest.raises(hr.LimitError, match="1,000 hands"):
        hr.Range("AA", game="omaha")


def test_a_per_cent_after_a_space_is_said_to_be_no_weight():
    with pytest.warns(UserWarning, match="adds the top 50% of all hands.*AKs:50%"):
        assert hr.Range("AKs 50%") == hr.Range("50%")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["AKs, 50%", "AKs: 50%", "50% 72o", "5% 20%"])
def test_a_per_cent_with_one_reading_gets_no_warning(text):
    assert hr.Range(text)


@pytest.mark.parametrize("given", ["22+", "AKs", "KK!A", "QQ, JJ", "15%", "random", hr.Range("AA")])
@pytest.mark.parametrize(
    "call",
    [
        lambda hand: hr.outs([hand, "2h3h"], "7c 8d 9s"),
        lambda hand: hr.equities([[hand, "2h3h"]]),
        lambda hand: hr.strengths([hand]),
        lambda hand: hr.census(holding=hand),
    ],
)
def test_a_call_that_takes_no_ranges_says_so(call, given):
    with pytest.raises(hr.HandrankError, match="takes no ranges"):
        call(given)


@pytest.mark.parametrize("text", ["QQ+, AK !KK", "QQ+, AK! KK", "QQ+, AK ! KK"])
def test_with_a_gap_beside_it_a_mark_takes_hands_out_of_all_before_it(text):
    assert hr.Range(text) == hr.Range("AA, QQ, AK")


def test_headings_that_look_like_fractions_are_said_to_be_per_cents():
    with pytest.warns(UserWarning, match="0.5 per cent"):
        assert hr.Range("AA, 0.5: KK") == hr.Range("AA, KK:0.005")


def test_an_exception_that_misses_its_own_token_gets_a_warning():
    with pytest.warns(UserWarning, match="'AK!KK' .* takes no hand out of this token"):
        assert hr.Range("QQ+,AK!KK") == hr.Range("QQ+, AK")
