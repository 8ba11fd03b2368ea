"""Tells from a file's first text which site or program wrote it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrank.errors import listed
from handrank.formats.histories.habits import ANY_BRAND, OHH, PHH, POKERNOW, SITES, Site, first_fit

# Every hand's first words hold one of these. It is far quicker to look for each alone.
_MARKS = {
    "Hand": r"Hand(?: #|Id:| History)",
    "Game #": r"Game #[\w-]+ ?:",
    '"ohh"': r'\{\s{0,200}"ohh"',
}
_STARTING = [*(site for site in SITES if site.start), ANY_BRAND]

_WHOLE_FILES = {
    PHH: r"""(?m)^[ \t]*["']?variant["']?[ \t]*=[ \t]*['"]""",
    POKERNOW: r'(?m)^(?:[,;\t" ]*+(?:entry|at|order)\b){3}'
    r'|(?:^|[,;\t])"?-- (?:start|end)ing hand #',
}
_NOT_READ = {
    "iPoker": r"<session sessioncode|<game gamecode|GAME #\d+.*(?:Hold|Omaha)",
    "Merge": r'<description type="|<game id="\d+-\d+"',
    "Microgaming": r"<Game hhversion",
    "Winning Poker, in its older format": r"Game started at: \d",
    "Full Tilt Poker": r"Full ?Tilt ?Poker Game #",
    "Everleaf": r"Everleaf Gaming Game #",
    "Ongame": r"\*{5} History for hand ",
    "Absolute Poker": r"Stage #\w+: ",
}
_SUMMARY = (
    r"PokerStars Tournament #\d|Winamax Poker - Tournament summary"
    r"|Tournament #\d+, .*(?:Hold|Omaha)"
)
_FOREIGN_TITLE = r"[^#\n]{0,40}PokerStars.{0,30}\d{6}.* \d+:\d\d:\d\d"
_ONLY_ENGLISH = "only English is read, so set the site's program to save that"
_FOREIGN_SEAT = (
    r"(?:Platz|Sitz|Siège|Place|Asiento|Lugar|Assento|Posto|Plaats|Stoel|Plats|Miejsce|Место)"
    r" \d+ ?: .*\(.*\d"
)
_PART_OF_A_HAND = r"#?Game No ?: ?\d|Seat \d+: .*\(.*\d|\*+ HOLE CARDS \*"
_HTML = r"Seat \d+: .*\) ?</?(?i:br|div|p|span)\b|<(?i:pre)\b.*Hand #|Hold&#?\w+;em"


class Start(NamedTuple):
    site: Site
    at: int
    begins_line: bool  # and does not follow the last line of another file


def hand_starts(text: str) -> Iterator[Start]:
    at_line_start = first_fit(site.start for site in _STARTING).match
    # After other text, only a known brand can be told from the words before it.
    in_line = first_fit(site.start for site in _STARTING[:-1]).search
    searches = [re.finditer(pattern, text) for word, pattern in _MARKS.items() if word in text]
    done = 0
    for mark in sorted(found.start() for search in searches for found in search):
        earliest = max(done, mark - 400)
        line = text.rfind("\n", earliest, mark) + 1 or earliest
        first_word = mark - len(text[line:mark].lstrip(" \t["))
        found = at_line_start(text, first_word) or in_line(text, first_word, mark + 300)
        if not (found and found.lastindex and done <= (at := found.start()) <= mark):
            continue
        site, begins_line = _STARTING[found.lastindex - 1], at == first_word
        if begins_line or site is OHH or not _is_chat(text[line:at]):
            done = found.end()
            yield Start(site, at, begins_line)


def _is_chat(words: str) -> bool:
    return 'said, "' in words or (": " in words and not words.startswith(("Seat ", "#", "{")))


def recognise(head: str) -> Site | str | None:
    """The site; or why this log is not read, in words that follow its name; or None if no log."""
    head = head.replace("\xa0", " ").replace("\ufeff", "")
    if head.startswith("{\\rtf"):
        return "is rich text (.rtf); save it as plain text"
    if not re.search(r'[#<*]|Poker|Game |Seat |entry|variant|"ohh"', head):
        return None
    for site, pattern in _WHOLE_FILES.items():
        if re.search(pattern, head):
            return site
    if re.search(_HTML, head):
        return "is a web page (HTML); save the log in it as plain text"
    start = next((start for start in hand_starts(head) if start.begins_line), None)
    if not start and _has_line(rf">[> ]*(?:{_PART_OF_A_HAND})", head):
        return "is quoted with '>', as in an e-mail; take those marks out"
    top = head[: start.at] if start else head
    if start and start.site is ANY_BRAND:  # its first line may be that of a site which is not read
        top += head[start.at :].partition(":")[0]
    for name, pattern in _NOT_READ.items():
        if _has_line(pattern, top):
            return _not_read(name)
    if _has_line(_SUMMARY, top):
        return "is a tournament's summary, which holds no hands"
    if _has_line(_FOREIGN_TITLE, top) or (start and _has_line(_FOREIGN_SEAT, head)):
        name = (start.site.name or "a poker site") if start else "PokerStars"
        return f"is a log of {name}, in another language; {_ONLY_ENGLISH}"
    if start:
        return start.site
    return _not_read("an unknown site") if _has_line(_PART_OF_A_HAND, head) else None


def _has_line(pattern: str, text: str) -> bool:
    return bool(text and re.search(rf"(?m)^[ \t]{{0,99}}(?:<[^\n]{{0,200}}?)?(?:{pattern})", text))


def _not_read(name: str) -> str:
    read = listed((site.name for site in SITES), "and")
    return (
        f"is a poker site's own log, from {name}, which is not read; convert it to Open Hand "
        f"History or PHH. These are read: {read}"
    )
