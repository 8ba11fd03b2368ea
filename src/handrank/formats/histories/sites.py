"""Tells from a file's first text which site or program wrote it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrank.errors import listed
from handrank.formats.histories.habits import ANY_BRAND, PHH, POKERNOW, POKERSTARS, SITES, Site

# Every hand's first words hold one of these. It is far quicker to look for each alone.
_MARKS = {"Hand": r"Hand(?: #|Id:| History)", "Game #": r"Game #[\w-]+ ?:", '"ohh"': '"ohh"'}
_QUOTING = " \t>"
_STARTING = [site for site in SITES if site.start]
_STARTING_A_LINE = [*_STARTING, ANY_BRAND]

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
_FOREIGN_SEAT = (
    r"(?:Platz|Sitz|Siège|Place|Asiento|Lugar|Assento|Posto|Plaats|Stoel|Plats|Miejsce|Место)"
    r" \d+ ?: .*\(.*\d"
)
_PART_OF_A_HAND = r"#?Game No ?: ?\d|Seat \d+: .*\(.*\d|\*+ HOLE CARDS \*"
_HTML = r"(?i)<(?:!doctype html|html|body|br|div|pre|p|span)\b[^<>]*>"


class Start(NamedTuple):
    site: Site
    at: int
    indent: str | None  # the spaces or an e-mail's marks before it; None after other text


def hand_starts(text: str) -> Iterator[Start]:
    done = 0
    searches = [re.finditer(pattern, text) for word, pattern in _MARKS.items() if word in text]
    for mark in sorted(found.start() for search in searches for found in search):
        if mark >= done and (found := _start_near(text, mark, done)):
            start, done = found
            yield start


def _start_near(text: str, mark: int, done: int) -> tuple[Start, int] | None:
    """Also gives where its first words end."""
    earliest = max(done, mark - 400)
    line = text.rfind("\n", earliest, mark) + 1 or earliest
    before = text[line:mark]
    at = mark - len(before.lstrip(_QUOTING))
    if text[line - 1 : line] in "\n":
        for site in _STARTING_A_LINE:
            if found := site.first_words.match(text, at):
                return Start(site, at, text[line:at]), found.end()
    # The first words may take two lines, or follow the last line of another file at once.
    is_chat = ": " in before and not before.startswith(("Seat ", "#", "{", "Winamax"))
    if text[mark] != '"' and (is_chat or 'said, "' in before):
        return None
    above = text.rfind("\n", earliest, max(0, line - 1)) + 1 or earliest
    fits = []
    for site in _STARTING:
        if (found := site.first_words.search(text, above, mark + 300)) and found.start() <= mark:
            fits.append((found.start(), found.end(), site))
    if not fits:
        return None
    at, end, site = min(fits, key=lambda fit: fit[0])
    indent = text[max(0, at - 100) : at].rpartition("\n")[2]
    return Start(site, at, None if indent.strip(f"{_QUOTING}[") else indent), end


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
    starts = list(hand_starts(head))
    start = next((start for start in starts if start.indent is not None), None)
    if _is_a_page(head, start, has_hands=bool(starts)):
        return "is a web page (HTML); save the log in it as plain text"
    top = head[: start.at] if start else head
    if start and start.site is ANY_BRAND:  # its first line may be that of a site which is not read
        top += head[start.at :].partition(":")[0]
    for name, pattern in _NOT_READ.items():
        if _has_line(pattern, top):
            return _not_read(name)
    if _has_line(_SUMMARY, top):
        return "is a tournament's summary, which holds no hands"
    site = start.site if start else POKERSTARS
    if _has_line(_FOREIGN_TITLE, top) or (start and _has_line(_FOREIGN_SEAT, head)):
        return (
            f"is a log of {site.name or 'a poker site'}, in another language; "
            "only English is read, so set the site's program to save that"
        )
    if start:
        return site
    return _not_read("an unknown site") if _has_line(_PART_OF_A_HAND, head) else None


def _is_a_page(head: str, start: Start | None, *, has_hands: bool) -> bool:
    """A page that holds its hands as plain lines can be read as it is."""
    if "<" not in head or not re.search(_HTML, head):
        return False
    if start is None:
        return has_hands or bool(re.search(_PART_OF_A_HAND, head))
    return bool(re.search(rf"{_HTML}|&#?\w+;", head[start.at :][:500]))


def _has_line(pattern: str, text: str) -> bool:
    return bool(text and re.search(rf"(?m)^[ \t>]{{0,99}}(?:<[^\n]{{0,200}}?)?(?:{pattern})", text))


def _not_read(name: str) -> str:
    read = listed((site.name for site in SITES), "and")
    return (
        f"is a poker site's own log, from {name}, which is not read; convert it to Open Hand "
        f"History or PHH. These are read: {read}"
    )
