"""Ignition, Bovada and Bodog, which name players by their positions and mark the hero `[ME]`."""

import re

from handrank.formats.histories.habits import Site
from handrank.formats.histories.record import UNKNOWN_GAME, Record, UnsettledError
from handrank.formats.histories.text_log import read_text_hand

HERO = "Hero"
_ME = re.compile(r"(?m)^([ \t]*(?:Seat \d+: )?)([\w +]{1,20}?) +\[ME\]")
_SUMMARY_SEAT = re.compile(r"\n[ \t]*Seat \d+: .*")
_ALL_IN = re.compile(r"(?m)^(.{1,30}) : All-in\b")


def read_ignition_hand(record: Record, text: str, site: Site) -> None:
    me = _ME.search(text)
    text = _ME.sub(rf"\1{HERO}", text)
    posts, heading, play = text.partition("*** HOLE CARDS")
    play = _SUMMARY_SEAT.sub("", play)  # they add nothing, and run two lists of cards together
    try:
        read_text_hand(record, _with_short_antes(posts) + heading + play, site)
    except UnsettledError:
        if " 7CARD" in posts[:100]:
            raise UnsettledError(UNKNOWN_GAME, "stud is not read from this site") from None
        raise
    finally:
        record.hero = HERO if me else None
    # A tournament numbers its entrants, and lists them in the order in which they sit.
    if record.numbers != sorted(record.numbers):
        record.numbers = list(range(1, len(record.numbers) + 1))
    seats = {me[2] if me and name == HERO else name: s for s, name in enumerate(record.names)}
    record.small_blind_seat = seats.get("Small Blind")
    record.big_blind_seat = seats.get("Big Blind")
    record.place_button(seats.get("Dealer"))


def _with_short_antes(posts: str) -> str:
    """A player who cannot pay more than the ante is only said to be all in."""

    def reworded(found: re.Match[str]) -> str:
        ante = f"{found[1]} : Ante chip"
        return found[0] if ante in posts else ante

    return _ALL_IN.sub(reworded, posts, count=30) if "Ante chip" in posts else posts
