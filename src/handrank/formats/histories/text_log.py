"""Reads one hand of a site's text log: its heading, its play, and its summary."""

import re
from functools import lru_cache

from handrank.errors import quoted
from handrank.formats.histories.habits import Site
from handrank.formats.histories.heading import read_heading
from handrank.formats.histories.play import Play
from handrank.formats.histories.record import CHIPS, CUT_SHORT, UNKNOWN_GAME, Record, UnsettledError
from handrank.formats.histories.words import NUMBER, amounts, cards_in, rounding_of

_CUT_PAYMENT = re.compile(r"(?:collected|wins) \D{0,5}\d[\d.,]* ?\n?\Z")
_LEVEL = re.compile(rf"Blinds(?:-Antes)? ?\({NUMBER}/{NUMBER}")
_POT = re.compile(rf"(?:Main|Side) pot(?:-\d+)? \D{{0,3}}({NUMBER})")
_SEAT = re.compile(r"Seat (\d\d?): ")
_WON = re.compile(rf"(?:won|collected) \(?\D{{0,3}}({NUMBER})")
_NO_FEES = ("Main pot", "Side pot", "STP", "No rake", "Cash Drop")


def read_text_hand(record: Record, text: str, site: Site) -> None:
    lines = list(map(str.strip, text.split("\n")))
    start = read_heading(record, lines, site)
    if not record.names:
        raise UnsettledError(CUT_SHORT, "it lists no seats")
    if record.game is None:
        raise UnsettledError(UNKNOWN_GAME, quoted(" ".join(lines[:2]), 150))
    record.collects_uncalled = site.collects_uncalled
    record.splits_in_blinds = site.splits_in_blinds and record.currency != CHIPS
    record.stand_ins = site.stand_ins
    record.rake = site.unstated_rake
    play = Play(record, record.game, site)
    summary = play.read(lines[start:])
    if site.may_omit_blinds and record.big_blind_seat is record.small_blind_seat is None:
        _post_unwritten_blinds(record, text)
    record.fold_the_absent()
    _read_summary(record, summary, play)
    if text.rfind(site.closing) < 0:
        raise UnsettledError(CUT_SHORT, f"it ends before {quoted(site.closing)}")
    if record.collected is None:
        raise UnsettledError(CUT_SHORT, "nobody is paid")
    if not site.closing and _CUT_PAYMENT.search(text[-50:]):
        raise UnsettledError(CUT_SHORT, "it ends within an amount")
    record.fold_leavers()


def _post_unwritten_blinds(record: Record, text: str) -> None:
    """partypoker's older tournament logs give the level, and leave the posts to the button."""
    paid = (seat for seat, won in enumerate(record.collected or ()) if won)
    record.last_round = dict.fromkeys([*record.shown, *paid], 0) | record.last_round
    seats = record.from_the_button(record.last_round)
    if len(seats) > 1 and (level := _LEVEL.search(text)):
        posters = seats[::-1] if len(seats) == 2 else seats[:2]
        for seat, blind in zip(posters, amounts(level[0]), strict=True):
            record.bets[seat] += min(blind, record.stacks[seat] - record.antes[seat])


def _read_summary(record: Record, lines: list[str], play: Play) -> None:
    """It gives fees, and cards seen late. Where no line above paid anyone, it gives winnings."""
    is_unpaid = record.collected is None and not record.forfeits
    collected = record.collected or [0] * len(record.names)
    for line in lines:
        if line[:5] == "Seat ":
            if ("[" in line or is_unpaid) and (found := _seat(record, line)):
                seat, rest = found
                if "[" in rest:  # what follows "with" is the best five cards
                    play.reveal(seat, cards_in(rest.partition(" with ")[0]))
                if "showed [" in rest:
                    record.shown.add(seat)
                if is_unpaid:  # a hand that is run twice lists its seats twice
                    collected[seat] += sum(amounts(won)[0] for won in _WON.findall(rest))
        elif line.startswith(("Total pot", "Total Pot")) and record.total is None:
            total = _total(line[:1000], record.rake)
            record.total, record.total_rounding, record.rake, record.pots_after_rake = total
            record.collected = collected
        elif line.startswith("Board"):
            known = len(b"".join(record.boards))
            may_lack_cards = len(record.boards) < 2 and 3 * known < len(line) - len("Board [")
            if may_lack_cards and len(board := cards_in(line)) > known:
                record.boards = [board]
        elif line.startswith(play.names):
            play.after_the_end(line)


def _seat(record: Record, line: str) -> tuple[int, str] | None:
    found = _SEAT.match(line)
    if not found or int(found[1]) not in record.numbers:
        return None
    seat, rest = record.numbers.index(int(found[1])), line[found.end() :]
    return (seat, rest[len(record.names[seat]) :]) if rest.startswith(record.names[seat]) else None


@lru_cache(maxsize=4096)
def _total(line: str, rake: int | None) -> tuple[int, int, int | None, tuple[int, ...]]:
    """The total, how far it is rounded, the fees, and each pot after them."""
    total, *parts = map(str.strip, line.split("|"))
    if any(parts):
        rake = sum(amounts(fee)[0] for fee in parts if fee and not fee.startswith(_NO_FEES))
    pots = _POT.findall(total) if "Side" in total else ()
    return amounts(total)[0], rounding_of(total), rake, tuple(amounts(pot)[0] for pot in pots)
