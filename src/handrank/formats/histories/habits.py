"""Every format that is read, as one record: how its hands start, its words, and its habits.

`verbs` are what may follow a player's name, and `lines` are the other lines. Both map a method of
`play.Play` to a pattern for the whole text in lower case, with no groups that capture. The first
that fits is taken, and a site's own come before the common ones.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from typing import Any

# An amount, with the space, bracket or currency before it; and one that only words follow.
_SUM = r"\W*+(?:(?!by|to)[^\W\d]{1,3}\W*+)?\d[\d.,'’\u202f ]*(?<! )"
_LAST_SUM = rf"{_SUM}\D*"
VERBS = {
    "fold": r"folds?\b.*|bet & muck folds",
    "check": r"checks\D*",
    "raise_to": rf"(?:(?:raises|completes|bet & muck)(?: it|{_SUM}\D{{0,5}})? to|straddles?)"
    rf"{_SUM}(?:\D*| and has reached .*)",
    "show": r"shows ?\[.*\].*",
    "muck": r"mucks.*|does ?n['’o]t show ?\[.*",
    "ante": rf"posts(?=.*(?:ante|bomb))[a-z ]*{_LAST_SUM}",
    "dead_blind": r"posts(?=.*(?:dead|miss|&)).*",
    "small_blind": rf"posts (?:the |a )?small blind(?: of)?{_LAST_SUM}",
    "big_blind": rf"posts (?:the |a )?(?:big|button) blind(?: of)?{_LAST_SUM}",
    "bet": r"(?:calls?|bets?|raises|completes|bet & muck|is all-in|brings?[- ]in[a-z ]*"
    rf"|posts[a-z ]*){_SUM}(?:\D*| and has reached .*)",
    "ignore": r"(?:does ?n['’o]t|did not) show[^\[\d]*|shows(?: \(.*\))?|said, .*|is all-in\D*"
    r"|(?:joins|leaves|has joined|has left) the table\D*\d*|(?:is )?sit(?:s|ting) out\W*"
    r"|(?:is|has|has been) (?:dis|re)?connected.*|has (?:timed out|returned)\D*|has \d+ second.*"
    r"|(?:was|has been) (?:re)?moved .*|will be (?:allowed|using) .*|(?:waits for|chooses to) \D*"
    r"|(?:wins|receive[sd]) .*(?:bounty|tournament|eliminat|ticket|entry).*"
    r"|finished (?:the tournament|in ).*|(?:re-?buys|takes the add-on) .*|get an all-in insur.*",
    "collect": rf"(?:collected|wins(?: lo| hi)?){_SUM}.*",
    "stand": r"stands pat.*|discards? 0 cards?",
    "discard": r"discards? .*",
    "cash_out": r"(?:cashed out|cashout amount) .*",
    "receive": r"(?:receives|get) (?=.*(?:cash ?out|insurance)).*",
    "pay": r"pays? (?=.*(?:cash ?out|insurance)).*",
}
LINES = {
    "summary": r"\*\*\* summary.*",
    "street": r"\*\*.*",
    "dealt": r"dealt to .*",
    "uncalled": r"uncalled bet.* returned to .*",
    "cancelled": r"hand (?:was |is )?cancell?ed.*",
    "pass_over": r'.* said, ".*|(?:main|side) pot\b.*',
    "house_adds": r"(?:stp added|[\w -]{1,20} to pot\b)[ :a-z]{0,12}\W?\d.*",
}


def first_fit(patterns: Iterable[str]) -> re.Pattern[str]:
    """An empty group ends each choice, so a match's `lastindex` says which one fits, from 1."""
    return re.compile("|".join(f"(?:{pattern})()" for pattern in patterns))


@dataclass(frozen=True, eq=False)
class Site:
    name: str
    start: str = ""  # a pattern for a hand's first words; none where a file is read as a whole
    reader: str = "text_log.read_text_hand"
    gap: str = " "  # between a name and its verb
    verbs: Mapping[str, str] = field(default_factory=dict)
    lines: Mapping[str, str] = field(default_factory=dict)
    hand_id: str = r"(?:Hand|Game) #([\w-]+)"
    tournament_id: str = r"(?:Tournament ?#|Trny: ?)([\w-]+)"
    closing: str = "Total pot"  # a hand without these words is cut short
    bare_amounts: str = "play money"  # their currency, at a cash table that names none
    stand_ins: str = ""  # a pattern for names that mean someone else in another hand
    unstated_rake: int | None = None  # None is whatever is missing from the pot
    collects_uncalled: bool = False  # counts an uncalled bet as won
    splits_in_blinds: bool = False  # shares a cash pot in whole big blinds; one takes the rest
    may_omit_blinds: bool = False

    @cached_property
    def read(self) -> Callable[..., Any]:
        """Its reader, imported late: `winners` asks what every ordinary file is."""
        module, _, function = self.reader.partition(".")
        found: Callable[..., Any] = getattr(import_module(f"{__package__}.{module}"), function)
        return found


POKERSTARS = Site("PokerStars", r"PokerStars[A-Za-z .]{0,20}? (?:Hand|Game) #\w+ ?:", gap=": ")
# Any other brand that writes as PokerStars does. Its hands are named by their first words.
ANY_BRAND = replace(
    POKERSTARS,
    name="",
    start=r"\w[\w.'-]*+(?: [\w.'-]++){0,4}? (?:Hand|Game) #[\w-]+ ?:"
    r"(?=.{0,200}(?:Tournament #|\([^\n()]{0,40}\d[^\n/]{0,4}/))",
)
_APPS = ("PPPoker", "PokerMaster", "MPLPoker", "PokerBros", "Full Tilt", "Run It Once")
GGPOKER = Site("GGPoker", r"(?:GG)?Poker Hand #[\w-]+:", gap=": ", splits_in_blinds=True)
WINAMAX = Site(
    "Winamax",
    r"Winamax Poker .{0,300}?HandId:",
    verbs={
        "late_blind": rf"posts small blind{_LAST_SUM} out of position",
        "bet_apart": rf"brings?[- ]ins?{_LAST_SUM}",
        "ignore": r"denies \D*",
    },
    hand_id=r"HandId: ?#([\w-]+)",
    tournament_id=r"\((\d+)\)#\d",
    collects_uncalled=True,
)
POKER888 = Site(
    "888poker",
    r"\*\*\*\*\* ?(?:[\w.-]{1,20} ){1,3}Hand History [Ff]or Game",
    verbs={"ignore": r":.*"},  # chat
    lines={"after_label": r"(?:first|second|third) runout .*"},
    hand_id=r"or Game #?([\w-]+)",
    closing="",
)
PARTYPOKER = replace(
    POKER888,
    name="partypoker",
    start=r"\*\*\*\*\* ?(?i:party\w* |bwin )?Hand History [Ff]or Game",
    verbs={
        "ignore": r":.*|shows[^\[]* for low\.?|(?:did|could) not respond .*|opted for \D*"
        r"|(?:cash-out premium %|probabili?ty) is .*",
        "balance": r"(?:balance|cashed) .*",
        "run_on": r"is sitting out\w.{0,180}",
    },
    lines={"newcomer": r"[^:]{1,100} posts (?:big|small) blind.*", "rake": r"main pot:.*rake:.*"},
    stand_ins=r"Player\d\d?",
    collects_uncalled=True,
    may_omit_blinds=True,
)
WINNING = Site(
    "Winning Poker",
    r"(?:Game )?Hand #\d+ ?- (?=.{0,200}(?:Hold|Omaha|Stud|Tournament))",
    verbs={"bet": rf"caps{_LAST_SUM}"},
    lines={"summary": r"total pot .*"},  # some logs have no heading above it
    unstated_rake=0,
)
IGNITION = Site(
    "Ignition",
    r"(?:Ignition|Bovada|Bodog[\w. ]{0,8}) Hand #\d",
    "ignition.read_ignition_hand",
    gap=" : ",
    verbs={
        # In "Raises 3 to 4" the 3 is what is added. Older logs give only the total.
        "bet": rf"(?:raises|all-in)\S*{_SUM} to{_LAST_SUM}"
        rf"|(?:calls?|bets?|all-in)(?!\(raise)\S*{_LAST_SUM}",
        "raise_to": rf"(?:raises|all-in\(raise)\S*{_LAST_SUM}",
        "small_blind": rf"(?:ante/)?small blind{_LAST_SUM}",
        "big_blind": rf"big blind(?:/bring in)?{_LAST_SUM}",
        "ante": rf"ante chip{_LAST_SUM}",
        "take_cards": r"(?:card dealt to a spot|does not show) \[.*",
        "show_down": r"showdown.*",  # its cards are the best five, and not the player's own
        "take_back": rf"return uncalled (?:portion of bet|blind){_LAST_SUM}",
        "collect": rf"hand result(?:-side pot)?{_LAST_SUM}",
        "ignore": r"(?:set dealer|table (?:enter|leave|deposit)|seat |sit ?out|re-?join|leave|enter"
        r"|stand$|ranking|prize|bounty prize|re-?buy|add-?on|draw for dealer).*",
    },
    lines={"next_street": r"card (?:dealt to|to the) table \[.*"},
    stand_ins=r".*",
    closing="*** SUMMARY",
)
POKERNOW = Site(
    "PokerNow",
    reader="pokernow.pokernow_records",
    verbs={
        # Every amount is the player's total for the round, a call's too.
        "raise_to": rf"(?:calls|bets|posts a (?:bet|straddle|missed big blind) of){_LAST_SUM}",
        "pay": rf"paid{_SUM} for .* bounty .*",
        "receive": rf"collected{_SUM} from .* bounty\W*",
    },
    lines={
        "street": r"(?:flop|turn|river)(?: \(\w+ \w+\))?:.*",
        "pass_over": r"the (?:player|admin|game's) .*|undealt cards:.*",
    },
    closing="-- ending hand",
    bare_amounts="chips",
)
OHH = Site("Open Hand History", r'\{\s{0,200}"ohh"\s{0,9}:', "ohh.read_ohh_hand")
PHH = Site("PHH", reader="phh_file.phh_records")

# The first whose `start` fits is the site.
SITES = (
    POKERSTARS,
    GGPOKER,
    WINAMAX,
    PARTYPOKER,
    POKER888,
    WINNING,
    IGNITION,
    POKERNOW,
    OHH,
    PHH,
    *(replace(POKERSTARS, name=app, start=rf"{app}(?: Poker)? Hand #\w+:") for app in _APPS),
    replace(POKERSTARS, name="CoinPoker", start=r"CoinPoker Hand #\w+:", bare_amounts="money"),
)
