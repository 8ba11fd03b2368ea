"""Each site's reader, against a dealer that knows what every player won."""

import pytest

import handrank as hr
from handrank.formats.histories import pieces
from handrank.formats.histories.settle import settle
from tests.formats.histories.nights import DIALECTS, night
from tests.support_cli import run

HANDS = 100


@pytest.mark.parametrize("site", DIALECTS)
def test_every_hand_of_a_night_settles_as_it_was_played(saved, site):
    hands, text = night(site, HANDS)
    path = saved(text)
    result = run("audit", path)
    assert (result.out, result.err) == ("", f"note: none of {HANDS} settled hands paid wrongly\n")
    for hand, history in zip(hands, hr.histories(path), strict=True):
        seats, count = history.seats, len(hand.stacks)
        assert (history.site, history.big_blind, history.tournament) == (site, 1, None)
        assert [100 * (seat.paid - seat.put_in) for seat in seats] == hand.nets
        assert [100 * seat.stack for seat in seats] == hand.stacks
        assert [seat.position for seat in seats] == hand.positions()
        assert [seat.folded_on for seat in seats] == list(map(hand.folded_on.get, range(count)))
        is_shown = len(hand.folded_on) < count - 1
        assert [seat.showdown for seat in seats] == [is_shown and not s.folded for s in seats]
        assert [seat.hero for seat in seats] == [True] + [False] * (count - 1)
        assert " ".join(map(str, seats[0].cards)) == hand.cards[0]


@pytest.mark.parametrize("site", DIALECTS)
def test_winners_knows_each_site_by_its_content(saved, site):
    hands, text = night(site, 12)
    showdowns = sum(len(hand.folded_on) < len(hand.stacks) - 1 for hand in hands)
    assert len(run("winners", saved(text)).lines) == showdowns > 0


@pytest.mark.parametrize("site", [site for site in DIALECTS if site != "PokerNow"])
def test_a_log_cut_at_any_place_gives_no_other_result_in_silence(site):
    text = night(site, 1)[1]

    def outcome(size):
        records = list(pieces.records_of(pieces.Piece("log", 1, f"{text[:size]}\n".encode())))
        settled = settle(records[0]) if records else None
        return settled and (settled.put_in, settled.paid, settled.due)

    whole = outcome(len(text))
    assert whole
    assert [text[:size] for size in range(len(text)) if outcome(size) not in (None, whole)] == []


@pytest.mark.parametrize("site", DIALECTS)
@pytest.mark.parametrize("marks", ["", "\ufeff"])
def test_a_log_is_cut_into_pieces_only_between_hands(read, monkeypatch, site, marks):
    text = night(site, 12)[1]
    if site != "PokerNow":
        text = marks + text.replace("\n", f"\n{marks}")
    whole = read(text)
    monkeypatch.setattr(pieces, "_PIECE", 700)
    monkeypatch.setattr(pieces, "_SMALL_FILE", 0)
    monkeypatch.setattr(pieces, "MAX_HISTORY", 5000)
    assert read(text) == whole
    assert [history.problem for history in whole] == [None] * 12
