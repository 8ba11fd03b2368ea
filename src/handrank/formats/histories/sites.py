"""Tells from a file's first text which site or program wrote it."""

import re

from handrank.errors import listed
from handrank.formats.histories.habits import ANY_BRAND, PHH, POKERNOW, POKERSTARS, SITES, Site

KNOWN_START = "|".join(site.start for site in SITES if site.start)
HAND_START = f"{KNOWN_START}|{ANY_BRAND.start}"

_WHOLE_FILES = {
    PHH: r"""(?m)^\ufeff?[ \t]*["']?variant["']?[ \t]*=[ \t]*['"]""",
    POKERNOW: r'(?m)^\ufeff?"?(?:entry"?[,;\t] ?"?at"?[,;\t] ?"?order|-- (?:start|end)ing hand #)',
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


def site_at(hand: str) -> Site:
    """The site of the hand that starts this text."""
    for site in SITES:
        if site.start and re.match(site.start, hand):
            return site
    return ANY_BRAND


def recognise(head: str) -> Site | str | None:
    """The site; or why this log is not read, in words that follow its name; or None if no log."""
    head = head.replace("\xa0", " ")
    if head.startswith("{\\rtf"):
        return "is rich text (.rtf); save it as plain text"
    if not re.search(r'[#<*]|Poker|Game |Seat |entry|variant|"ohh"', head):
        return None
    for site, pattern in _WHOLE_FILES.items():
        if re.search(pattern, head):
            return site
    start = re.search(rf"(?m)^[\ufeff \t\[>]{{0,99}}({HAND_START})", head)
    if re.search(_HTML, head) and re.search(f"{KNOWN_START}|{_PART_OF_A_HAND}", head):
        first_hand = head[start.end() :][:500] if start else ""
        if not start or re.search(rf"{_HTML}|&#?\w+;", first_hand):
            return "is a web page (HTML); save the log in it as plain text"
    top = head[: start.end()] if start else head
    for name, pattern in _NOT_READ.items():
        if _has_line(pattern, top):
            return _not_read(name)
    if _has_line(_SUMMARY, top):
        return "is a tournament's summary, which holds no hands"
    site = site_at(head[start.start(1) :]) if start else POKERSTARS
    if _has_line(_FOREIGN_TITLE, top) or (start and _has_line(_FOREIGN_SEAT, head)):
        return (
            f"is a log of {site.name or 'a poker site'}, in another language; "
            "only English is read, so set the site's program to save that"
        )
    if start:
        return site
    return _not_read("an unknown site") if _has_line(_PART_OF_A_HAND, head) else None


def _has_line(pattern: str, text: str) -> bool:
    return bool(re.search(rf"(?m)^[\ufeff \t>]{{0,99}}(?:<[^\n]{{0,200}}?)?(?:{pattern})", text))


def _not_read(name: str) -> str:
    read = listed((site.name for site in SITES), "and")
    return (
        f"is a poker site's own log, from {name}, which is not read; convert it to Open Hand "
        f"History or PHH. These are read: {read}"
    )
