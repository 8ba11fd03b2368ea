"""Tells from a file's first text which site or program wrote it."""

import re
from functools import lru_cache

PHH, OHH = "PHH", "Open Hand History"

# How a hand starts. The apps that follow PokerStars write as it does.
HAND_START = (
    r"PokerStars[A-Za-z .]{0,20}? (?:Hand|Game) #\w+ ?:"
    r"|PPPoker Hand #\w+:|PokerMaster Hand #\w+:|MPLPoker Hand #\w+:|Run It Once Poker Hand #\w+:"
    r"|PokerBros Hand #\w+:|Full Tilt Hand #\w+:"
    r"|Poker Hand #[\w-]+:"
    r"|Winamax Poker [^\n]{0,300}?HandId:"
    r"|\*\*\*\*\* ?(?:[\w.-]{1,20} ){0,3}Hand History [Ff]or Game"
    r'|\{\s{0,200}"ohh"\s{0,9}:'
)
_LIKE_POKERSTARS = ("PPPoker", "PokerMaster", "MPLPoker", "Run It Once", "PokerBros", "Full Tilt")
_NAMES = ("PokerStars", "Winamax", *_LIKE_POKERSTARS)
READ = (*_NAMES, "GGPoker", "888poker", "partypoker", OHH, PHH)

_OTHER_LANGUAGE = "in another language"
_FOREIGN_SEAT = (
    r"(?m)^(?:Platz|Sitz|Siège|Place|Asiento|Lugar|Assento|Posto|Plaats|Stoel|Plats|Miejsce|Место)"
    r" \d+ ?: .*\(.*\d"
)
_REFUSED = {
    "iPoker": r"<session sessioncode|<game gamecode|GAME #\d+.*(?:Hold|Omaha)",
    "Merge": r'<description type="|<game id="\d+-\d+"',
    "Microgaming": r"<Game hhversion",
    "Winning Poker": r"Game started at: \d|(?:Game )?Hand #\d+ ?- .*(?:Hold|Omaha|Stud|Tournament)",
    "PokerNow": r'"?entry"?[,;]"?at"?[,;]"?order|"?-- (?:starting|ending) hand #\d',
    "Full Tilt Poker": r"Full ?Tilt ?Poker Game #",
    "Ignition": r"(?:Ignition|Bovada|Bodog[\w.]*) Hand #",
    "CoinPoker": r"CoinPoker Hand #",
    "Everleaf": r"Everleaf Gaming Game #",
    "Ongame": r"\*{5} History for hand ",
    "Absolute Poker": r"Stage #\w+: ",
    "a tournament's summary": r"PokerStars Tournament #\d|Winamax Poker - Tournament summary"
    r"|Tournament #\d+, .*(?:Hold|Omaha)",
    f"PokerStars, {_OTHER_LANGUAGE}": r"[^#\n]{0,40}PokerStars.{0,30}\d{6}.* \d+:\d\d:\d\d",
}
_PART_OF_A_HAND = r"(?m)^(?:#?Game No ?: ?\d|Seat \d+: .*\(.*\d|\*+ HOLE CARDS \*)"
_UNKNOWN = "an unknown site"


@lru_cache(maxsize=64)
def site_of(start: str) -> str:
    """The site whose hands start with these words."""
    if start.startswith("{"):
        return OHH
    if start.startswith("*"):
        is_party = re.match(r"(?i)\*+ ?(?:party\w* |bwin )?Hand", start)
        return "partypoker" if is_party else "888poker"
    return next((name for name in _NAMES if start.startswith(name)), "GGPoker")


def recognise(head: str) -> str | None:
    """The name of the format, which is in `READ` unless it is refused. None for other text."""
    head = head.replace("\xa0", " ")
    if re.search(r"""(?m)^\ufeff?[ \t]*["']?variant["']?[ \t]*=[ \t]*['"]""", head):
        return PHH
    if not re.search(r'[#<*]|Poker|Game |Seat |entry|"ohh"', head):
        return None
    start = re.search(rf"(?m)^[\ufeff \t\[]{{0,99}}(?:GG)?({HAND_START})", head)
    before = head[: start.start()] if start else head
    for name, pattern in _REFUSED.items():
        if re.search(rf"(?m)^[\ufeff \t]{{0,99}}(?:<[^\n]{{0,200}}?)?(?:{pattern})", before):
            return name
    if start:
        site = site_of(start[1])
        return f"{site}, {_OTHER_LANGUAGE}" if re.search(_FOREIGN_SEAT, head) else site
    return _UNKNOWN if re.search(_PART_OF_A_HAND, head) else None


def refusal(name: str | None) -> str:
    """Why a file that `recognise` named so is not read."""
    if name is None:
        return "holds no hand history"
    if name.endswith(_OTHER_LANGUAGE):
        return f"is a log of {name}; only English is read, so set the site's program to save that"
    if name.endswith("summary"):
        return f"is {name}, which holds no hands"
    return (
        f"is a poker site's own log, from {name}, which is not read; "
        "convert it to Open Hand History or PHH"
    )
