"""The top of a site's text hand: its id, game, stakes and seats."""

import re
from functools import lru_cache

from handrank.errors import quoted
from handrank.formats.histories.record import (
    CHIPS,
    MAX_SEATS,
    PLAY_MONEY,
    UNREADABLE,
    Record,
    UnsettledError,
)
from handrank.formats.histories.words import NUMBER, amounts, currency_in, game_in, time_in

_ID = re.compile(r"(?:HandId: ?#|(?:Hand|Game) #|or Game #?)([\w-]+)")
_SEAT = re.compile(rf"[Ss]eat (\d\d?): (.{{1,100}}) \( ?([^\d()]{{0,4}}{NUMBER}[^()]{{0,60}})\)")
_BUTTON = re.compile(r"Seat #?(\d\d?) is the button")
_STAKES = re.compile(rf"(?:[^\d\s/]{{0,3}}{NUMBER} ?[^\d\s/(]?/){{1,2}}[^\d\s/]{{0,3}}{NUMBER}")
_TOURNAMENT = re.compile(r"Tournament|Tourney|Trny|Buy-?[iI]n")
_LEVEL = re.compile(rf"Blinds(?:-Antes)? ?\({NUMBER}/{NUMBER}")
_MOST_LINES_BEFORE_SEATS = 8


def read_heading(record: Record, lines: list[str]) -> int:
    """Returns the place of the first line after the seats."""
    title, about = "", lines[0][:500]
    if found := _ID.search(about):
        title, record.id, about = about[: found.start()], found[1], about[found.end() :]
    if lines[0].startswith("*"):  # the game has a line of its own
        about = next((line[:500] for line in lines[1:4] if line), "")
    record.time, about = time_in(about)
    at, table = 1, ""
    seats: list[tuple[int, str, int, str | None]] = []
    for place, line in enumerate(lines[1:], 2):
        if seat := _seat(line[:500]):
            seats.append(seat)
            at = place
        elif not line or (seats and line.startswith("Seat ")):
            continue
        elif seats or place > _MOST_LINES_BEFORE_SEATS + 1:
            break
        else:
            table = f"{table}\n{line[:500]}"
    if seats:
        numbers, names, stacks, _ = zip(*seats, strict=True)
        record.numbers, record.names, record.stacks = list(numbers), list(names), list(stacks)
    record.seat_players()
    record.game, record.big_blind = _game_and_blind(about)
    record.button, record.currency = _table(title + about, table, seats[-1][3] if seats else None)
    if len(record.names) > MAX_SEATS:
        raise UnsettledError(UNREADABLE, f"the limit is {MAX_SEATS} seats")
    if len(set(record.names)) < len(record.names):
        twice = max(record.names, key=record.names.count)
        raise UnsettledError(UNREADABLE, f"{quoted(twice)} has two seats")
    return at


def post_unwritten_blinds(record: Record, text: str, present: set[int]) -> None:
    """partypoker's older tournament logs give the level, and leave the posts to the button."""
    level = _LEVEL.search(text)
    present.update(record.shown, (s for s, won in enumerate(record.collected or ()) if won))
    if not level or len(present) < 2:
        return
    seats = record.from_the_button(present)
    posters = seats[::-1] if len(seats) == 2 else seats[:2]
    for seat, blind in zip(posters, amounts(level[0]), strict=True):
        record.bets[seat] += min(blind, record.stacks[seat] - record.antes[seat])


@lru_cache(maxsize=4096)
def _seat(line: str) -> tuple[int, str, int, str | None] | None:
    """The number, name, stack and currency. Most lines of a table come again in its next hand."""
    if seat := _SEAT.match(line):
        return int(seat[1]), seat[2].strip(), amounts(seat[3])[0], currency_in(seat[3])
    return None


@lru_cache(maxsize=1024)
def _table(title: str, table: str, stacks_in: str | None) -> tuple[int, str]:
    """The button's seat, and the currency."""
    found = _BUTTON.search(table)
    button, words = int(found[1]) if found else 0, (title + table).lower()
    if _TOURNAMENT.search(title.partition("{")[0]) or "\nTournament #" in table:
        return button, CHIPS
    if "(play money)" in words or "(practice play)" in words:
        return button, PLAY_MONEY
    # partypoker's newer logs may name no currency at all.
    unnamed = "money" if "(real money)" in words else PLAY_MONEY
    return button, currency_in(title) or stacks_in or unnamed


@lru_cache(maxsize=256)
def _game_and_blind(about: str) -> tuple[str | None, int | None]:
    # A tournament's own name may name any game, so the words just before its level come first.
    before_level = about.rpartition(" - Level")[0]
    name = (None if before_level.endswith(")") else game_in(before_level[-32:])) or game_in(about)
    stakes = _STAKES.findall(about)
    if not stakes or name in ("stud", "stud-hi-lo", "razz"):
        return name, None
    is_fixed = re.search(r"(?i)(?<!no )(?<!pot )\blimit|\bFL\b", about)
    return name, amounts(stakes[-1])[-2 if is_fixed else -1]
