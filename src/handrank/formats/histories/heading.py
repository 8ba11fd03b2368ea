"""The top of a site's text hand: its id, game, stakes and seats."""

import re
from functools import lru_cache

from handrank.errors import quoted
from handrank.formats.histories.record import (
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
    first = lines[0][:500]
    found = _ID.search(first)
    record.id = found[1] if found else ""
    about = first[found.end() :] if found else first
    if first.startswith("*"):  # the game has a line of its own
        about = next((line[:500] for line in lines[1:4] if line), "")
    record.time, about = time_in(about)
    record.game, record.big_blind = _game_and_blind(about)
    at, stack, table = 1, "", first
    for place, line in enumerate(lines[1:], 1):
        if seat := _SEAT.match(line):
            record.numbers.append(int(seat[1]))
            record.names.append(seat[2].strip())
            stack = seat[3]
            record.stacks.append(amounts(stack)[0])
            at = place + 1
        elif not line or (record.names and line.startswith("Seat ")):
            continue
        elif record.names or place > _MOST_LINES_BEFORE_SEATS:
            break
        else:
            table = f"{table}\n{line[:500]}"
    record.seat_players()
    if button := _BUTTON.search(table):
        record.button = int(button[1])
    if (
        not _TOURNAMENT.search(f"{first.partition('{')[0]} {about}")
        and "\nTournament #" not in table
    ):
        is_play = "(play money)" in table.lower() or "(Practice Play)" in table
        money = currency_in(about) or currency_in(stack)
        # partypoker's newer logs may name no currency at all.
        record.currency = PLAY_MONEY if is_play else money or _unnamed_currency(table)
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


def _unnamed_currency(table: str) -> str:
    return "money" if "(real money)" in table.lower() else PLAY_MONEY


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
