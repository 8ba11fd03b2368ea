"""The top of a site's text hand: its id, time, game, stakes and seats."""

import re
from functools import lru_cache

from handrank.errors import quoted
from handrank.formats.histories.habits import Site
from handrank.formats.histories.record import (
    CHIPS,
    NO_TIME,
    PLAY_MONEY,
    UNREADABLE,
    Record,
    UnsettledError,
)
from handrank.formats.histories.words import NUMBER, amounts, currency_in, game_in, time_in

_SEAT = re.compile(
    rf"[Ss]eat (\d{{1,5}}): (.{{1,100}}) \( ?([^\d()]{{0,4}}{NUMBER}[^()]{{0,60}})\)"
)
_TABLE = re.compile(r"Table|Seat |Tournament #|Total number|.* \d\d?-max")
# People name clubs, tournaments and tables as they like, so no word of those names counts.
_NAMES = re.compile(r"""\{.*\}|".*"|Table:? '.*(?=\(\d+\)#\d)|Table:? '.*'""")
_BUTTON = re.compile(r"Seat #?(\d+) is the button")
_STAKES = re.compile(rf"(?:[^\d\s/]{{0,3}}{NUMBER} ?[^\d\s/(]?/){{1,2}}[^\d\s/]{{0,3}}{NUMBER}")
_MOST_LINES_BEFORE_SEATS = 8


def read_heading(record: Record, lines: list[str], site: Site) -> int:
    """Returns the place of the first line after the seats."""
    title, table, end = lines[0][:500], "", 1
    seats: list[tuple[int, str, int, str | None]] = []
    for place, line in enumerate(lines[1:], 2):
        if seat := _seat(line[:500]):
            seats.append(seat)
            end = place
        elif not line or (seats and line.startswith("Seat ")):
            continue
        elif seats or place > _MOST_LINES_BEFORE_SEATS + 1:
            break
        elif table or _TABLE.match(line[:500]):
            table += f"\n{line[:500]}"
        else:  # some sites take two lines for the title, and e-mail wraps a long one
            title += f" {line[:500]}"
    if found := re.search(site.hand_id, title):
        record.id, title = found[1], title[: found.start()] + title[found.end() :]
    record.time, about = time_in(_NAMES.sub("", title) if "{" in title or '"' in title else title)
    if record.time is None:
        record.doubt(NO_TIME, quoted(lines[0], 150))
    record.game, record.big_blind = _game_and_blind(about)
    stacks_in = seats[-1][3] if seats else None
    record.button, record.currency, record.tournament = _table(site, about, table, stacks_in)
    if seats:
        numbers, names, stacks, _ = zip(*seats, strict=True)
        if len(set(names)) < len(names):
            raise UnsettledError(
                UNREADABLE, f"{quoted(max(names[:99], key=names.count))} has two seats"
            )
        record.seat_players(numbers, names, stacks)
    return end


@lru_cache(maxsize=4096)
def _seat(line: str) -> tuple[int, str, int, str | None] | None:
    """The number, name, stack and currency. Most lines of a table come again in its next hand."""
    if seat := _SEAT.match(line):
        return int(seat[1]), seat[2].strip(), amounts(seat[3])[0], currency_in(seat[3])
    return None


@lru_cache(maxsize=1024)
def _table(
    site: Site, title: str, table: str, stacks_in: str | None
) -> tuple[int | None, str, str | None]:
    """The button's seat, the currency, and the tournament's id."""
    words = title + _NAMES.sub("", table)
    found = _BUTTON.search(words)
    button = int(found[1]) if found else None
    if tournament := re.search(site.tournament_id, words):
        return button, CHIPS, tournament[1]
    if re.search(r"Tournament|Tourney|Buy-?[iI]n", title):
        return button, CHIPS, None
    if re.search(r"(?i)\((?:play money|practice play)\)", words):
        return button, PLAY_MONEY, None
    # partypoker's newer logs may name no currency at all.
    unnamed = "money" if "(real money)" in words.lower() else site.bare_amounts
    return button, currency_in(title) or stacks_in or unnamed, None


@lru_cache(maxsize=256)
def _game_and_blind(title: str) -> tuple[str | None, int | None]:
    game, about = game_in(title)
    stakes = _STAKES.findall(about) or _STAKES.findall(title)
    if not stakes or game in ("stud", "stud-hi-lo", "razz"):
        return game, None
    # A fixed-limit game is known by its two bets, of which the smaller is the big blind.
    is_fixed = re.search(r"(?i)(?<!no )(?<!pot )\blimit|\bFL\b", about)
    return game, amounts(stakes[-1])[-2 if is_fixed else -1]
