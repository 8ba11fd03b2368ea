"""Reads one hand of a site's text log. The sites write alike enough to share a table of verbs."""

import re
from collections.abc import Callable
from functools import cache
from itertools import count

from handrank.errors import quoted
from handrank.formats.histories.heading import post_unwritten_blinds, read_heading
from handrank.formats.histories.record import (
    BAD_MONEY,
    CANCELLED,
    CUT_SHORT,
    MAX_SEATS,
    UNKNOWN_GAME,
    Record,
    UnsettledError,
    engine_named,
)
from handrank.formats.histories.streets import deal_street
from handrank.formats.histories.summary import read_summary
from handrank.formats.histories.words import amounts, cards_in
from handrank.rules.game import hole_sizes

_WITHOUT_COLON = ("Winamax", "888poker", "partypoker")
_WITHOUT_SUMMARY = ("888poker", "partypoker")
_COLLECT_UNCALLED = ("Winamax", "partypoker")
_ADDED = re.compile(r"(?i)(?:STP added|[\w -]{1,20} to pot\b)[ :a-z]{0,12}\W?\d")
_STRANGER = re.compile(r"[^:]{1,100}:? (?:calls|bets|raises|posts \D{0,20}|collected) ?\D{0,3}\d")
_WINNINGS = re.compile(r"wins (?:Lo |Hi )?\W{0,3}\d(?!.*(?:[Bb]ounty|ournament|liminat|icket))")
_LATE_POST = re.compile(r"([^:]{1,100}) posts (?:big|small) blind")
_CANCELLED = re.compile(r"(?i)hand (?:was |is )?cancell?ed")


def read_text_hand(record: Record, text: str) -> None:
    lines = list(map(str.strip, text.split("\n")))
    start = read_heading(record, lines)
    if "ancel" in text and any(map(_CANCELLED.match, lines)):
        raise UnsettledError(CANCELLED)
    if not record.names:
        raise UnsettledError(CUT_SHORT, "it lists no seats")
    if record.game is None:
        raise UnsettledError(UNKNOWN_GAME, quoted(lines[lines[0].startswith("*")], 100))
    record.collects_uncalled = record.site in _COLLECT_UNCALLED
    play = _Play(record, record.game)
    end = play.read(lines, start)
    if record.site == "partypoker" and play.big_blind_seat is None and not play.has_small_blind:
        post_unwritten_blinds(record, text, play.present)
    if len(play.present) < len(record.names):
        record.absent = set(range(len(record.names))) - play.present
        record.folded |= record.absent
    if record.site not in _WITHOUT_SUMMARY:
        read_summary(record, lines[end:], play.reveal)
    elif record.collected is None:
        raise UnsettledError(CUT_SHORT, "nobody is paid")
    record.fold_leavers()


@cache
def _hand_size(game: str) -> int:
    return hole_sizes(engine_named(game).game)[0]


class _Play:
    """Follows the lines between the seats and the summary."""

    def __init__(self, record: Record, game: str) -> None:
        self.record = record
        self.hand_size = _hand_size(game)
        self.seats = dict(zip(record.names, count()))
        self.street = [0] * len(record.names)  # each seat's bets in this round
        self.present: set[int] = set()
        self.board_size = 0
        self.has_small_blind = False
        self.big_blind_seat: int | None = None
        self.gap = " " if record.site in _WITHOUT_COLON else ": "
        self.all_names = "\n".join(record.names)
        self.has_starred_name = "**" in self.all_names

    def read(self, lines: list[str], start: int) -> int:
        """Returns the place of the summary."""
        gap, seats, boards = self.gap, self.seats, self.record.boards
        # Where a name holds the gap, only a search of the names can tell where it ends.
        plain = {} if gap in self.all_names else seats
        for place, line in enumerate(lines[start:], start):
            name, _, rest = line.partition(gap)
            if name in plain and (act := _VERBS.get(rest) or _VERBS.get(rest.partition(" ")[0])):
                act(self, plain[name], rest)
            elif line.startswith("**") and not (self.has_starred_name and self._named(line)):
                if line.startswith("*** SUMMARY"):
                    return place
                if deal_street(boards, line, gap != " "):
                    self.street = [0] * len(self.street)
                self.board_size = len(boards[0]) if boards else 0
            elif line:
                self._other(line)
        return len(lines)

    def _other(self, line: str) -> None:
        record = self.record
        if line.startswith("Dealt to ") and line[9:] in self.seats:
            self.present.add(self.seats[line[9:]])
        elif line.startswith("Dealt to ") and (named := self._named(line[9:])):
            self._dealt(*named)
        elif line.startswith("Uncalled bet") and " returned to " in line:
            amount, _, name = line.partition(" returned to ")
            if (seat := self.seats.get(name)) is not None:
                record.returned[seat] = record.returned.get(seat, 0) + amounts(amount)[0]
        elif ' said, "' in line:
            return
        elif named := self._named(line):
            seat, rest = named
            if act := _VERBS.get(rest.partition(" ")[0]):
                act(self, seat, rest)
        elif _ADDED.match(line):
            record.added += amounts(line)[0]
        elif record.site == "partypoker" and (late := _LATE_POST.match(line)):
            self.post(self._seat_newcomer(late[1]), line[late.end(1) + 1 :])
        elif line.startswith("Main Pot:") and "Rake:" in line and record.forfeits:
            record.rake = amounts(line.partition("Rake:")[2])[0]
        elif _STRANGER.match(line) and (self.gap != " " or ": " not in line):
            raise UnsettledError(BAD_MONEY, f"no seat is listed for {quoted(line)}")

    def _seat_newcomer(self, name: str) -> int:
        """partypoker lists no seat for a player who sits down while the blinds are posted."""
        record = self.record
        if len(record.names) == MAX_SEATS or record.collected:
            raise UnsettledError(BAD_MONEY, f"no seat is listed for {quoted(name)}")
        self.seats[name] = len(record.names)
        record.names.append(name)
        self.all_names += f"\n{name}"
        record.numbers.append(min(set(range(1, MAX_SEATS + 1)).difference(record.numbers)))
        record.cards.append(b"")
        for by_seat in (record.stacks, record.bets, record.antes, record.dead, self.street):
            by_seat.append(0)
        return self.seats[name]

    def _named(self, line: str) -> tuple[int, str] | None:
        """The seat with the longest name that starts the line, and the words after it."""
        best, _, rest = line.partition(" ")
        if best in self.seats and " " not in self.all_names:
            return self.seats[best], rest.lstrip(self.gap)
        best = ""
        for name in self.seats:
            fits = name in line and len(name) > len(best) and line.startswith(name)
            if fits and line.startswith((" ", self.gap), len(name)):
                best = name
        return (self.seats[best], line[len(best) + 1 :].lstrip(self.gap)) if best else None

    def _dealt(self, seat: int, rest: str) -> None:
        record, cards = self.record, cards_in(rest)
        self.present.add(seat)
        held = record.cards[seat]
        is_stud = self.hand_size == 7
        if not held and len(cards) >= (3 if is_stud else 2):
            # Where every hand is dealt face up, the log is no one player's.
            record.hero = record.names[seat] if record.hero in (None, record.names[seat]) else ""
        self.reveal(seat, cards)

    def reveal(self, seat: int, cards: bytes) -> None:
        if len(cards) < self.hand_size:
            held = self.record.cards[seat]
            cards = held + cards.translate(None, held)
        self.record.cards[seat] = cards

    def _bet(self, seat: int, amount: int) -> None:
        self.present.add(seat)
        self.street[seat] += amount
        self.record.bets[seat] += amount
        self.record.board_when_bet = self.board_size

    def check(self, seat: int, rest: str) -> None:
        self.present.add(seat)
        self.record.board_when_bet = self.board_size

    def fold(self, seat: int, rest: str) -> None:
        self.present.add(seat)
        self.record.board_when_bet = self.board_size
        self.record.folded.add(seat)
        if "[" in rest:
            self.reveal(seat, cards_in(rest))

    def add(self, seat: int, rest: str) -> None:
        self._bet(seat, amounts(rest)[0])

    def bring_in(self, seat: int, rest: str) -> None:
        self.add(seat, rest)
        if self.record.site == "Winamax":  # its "raises … to" leaves the bring-in out
            self.street[seat] = 0

    def raise_(self, seat: int, rest: str) -> None:
        _, to, total = rest.partition(" to ")
        self._bet(seat, amounts(total)[0] - self.street[seat] if to else amounts(rest)[0])

    def straddle(self, seat: int, rest: str) -> None:
        self._bet(seat, amounts(rest)[0] - self.street[seat])

    def all_in(self, seat: int, rest: str) -> None:
        if rest[:9].lower() == "is all-in" and any(map(str.isdigit, rest)):
            self.add(seat, rest)
        elif rest.startswith("is sitting out") and 14 < len(rest) < 200:
            self._other(rest[14:])  # partypoker on a Mac runs the next line on

    def bet_and_muck(self, seat: int, rest: str) -> None:
        if rest.startswith("Bet & Muck"):
            (self.fold if "folds" in rest else self.raise_)(seat, rest)

    def post(self, seat: int, rest: str) -> None:
        record, (amount, *more) = self.record, amounts(rest)
        self.present.add(seat)
        if "ante" in rest or "bomb" in rest:
            record.antes[seat] += amount
            return
        dead = 0
        if "dead" in rest and more:
            dead, amount = amount, amount + more[0]
        elif "&" in rest or "+ dead" in rest or "dead big" in rest:
            dead = max(0, amount - (record.big_blind or amount))
        elif "dead" in rest or "missed" in rest:
            dead = amount
        elif "small" in rest:
            dead = amount if self._is_out_of_turn(seat) or "position" in rest else 0
            self.has_small_blind = True
        elif self.big_blind_seat is None and ("big" in rest or "button" in rest):
            self.big_blind_seat = seat
            if record.antes[seat] + amount < record.stacks[seat] or not record.big_blind:
                record.big_blind = amount
        record.dead[seat] += dead
        self._bet(seat, amount - dead)

    def _is_out_of_turn(self, seat: int) -> bool:
        """Only the small blind of the seat before the big blind counts as a bet."""
        if self.has_small_blind or self.big_blind_seat is None:
            return self.has_small_blind
        return (seat + 1) % len(self.street) != self.big_blind_seat

    def draw(self, seat: int, rest: str) -> None:
        if rest.startswith(("discard", "stands pat")):
            self.street = [0] * len(self.street)  # games of one draw write no heading for it
        if rest.startswith("discard") and " 0 card" not in rest:
            gone, held = cards_in(rest), self.record.cards[seat]
            self.record.cards[seat] = bytes(c for c in held if c not in gone) if gone else b""

    def show(self, seat: int, rest: str) -> None:
        if cards := cards_in(rest):
            self.reveal(seat, cards)
            self.record.shown.add(seat)

    def muck(self, seat: int, rest: str) -> None:
        if "[" in rest:
            self.reveal(seat, cards_in(rest))
        # The winner of an uncontested pot "doesn't show" too, but then no cards are given.
        if seat not in self.record.shown and ("[" in rest or rest.startswith("mucks")):
            self.record.mucked.append(seat)

    def collect(self, seat: int, rest: str) -> None:
        record = self.record
        if rest.startswith("wins") and not (self.gap == " " and _WINNINGS.match(rest)):
            return
        if record.collected is None:
            record.collected = [0] * len(record.names)
        record.collected[seat] += amounts(rest)[0]

    def balance(self, seat: int, rest: str) -> None:
        """partypoker's newer logs give cards and winnings only in a closing line for each seat."""
        if "[" in rest:
            self.reveal(seat, cards_in(rest[: rest.find("]") + 1]))
            self.record.shown.add(seat)
        if seat in self.record.forfeits:
            self.collect(seat, "0")
        elif (start := rest.find("collected")) >= 0:
            self.collect(seat, rest[start:])

    def cash_out(self, seat: int, rest: str) -> None:
        # Taking insurance moves no money until its premium is paid.
        if re.search(r"(?i)cash(?:ed)? ?out|insurance", rest) and not rest.startswith("get an "):
            amount = amounts(rest)[0] * (-1 if rest[:3].lower() == "pay" else 1)
            self.record.cash_outs[seat] = self.record.cash_outs.get(seat, 0) + amount
            if rest.startswith(("cashed", "Cashout Amount")):
                self.record.forfeits.add(seat)


_VERBS: dict[str, Callable[[_Play, int, str], None]] = {
    verb + end: act
    for verbs, act in {
        "folds": _Play.fold,
        "checks": _Play.check,
        "calls bets": _Play.add,
        "brings bring-in bring-ins brings-in": _Play.bring_in,
        "raises completes": _Play.raise_,
        "straddle straddles": _Play.straddle,
        "is": _Play.all_in,
        "posts": _Play.post,
        "discard discards stands": _Play.draw,
        "shows": _Play.show,
        "mucks doesn't doesn’t does": _Play.muck,
        "collected wins": _Play.collect,
        "balance Cashed": _Play.balance,
        "Bet": _Play.bet_and_muck,
        "cashed Cashout Receives Pays receives pays pay get": _Play.cash_out,
    }.items()
    for verb in verbs.split()
    for end in ("", ".")
}
