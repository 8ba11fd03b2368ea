"""The neutral record of one hand, which every reader fills and `settle` judges."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cache, lru_cache
from itertools import filterfalse
from typing import TYPE_CHECKING

from handrank.errors import HandrankError

if TYPE_CHECKING:
    from handrank.engine.engines import Engine

UNIT = 1_000_000  # amounts are whole millionths
CENT = UNIT // 100
CHIPS, PLAY_MONEY = "chips", "play money"
MAX_HISTORY = 1_000_000
MAX_SEATS = 23
MAX_BOARDS = 9
ENDLESS = 10**30  # a stack that is not known
LAST_SEAT = -1  # as the button: the seats are listed from its left, whatever their numbers

# Why a hand cannot be settled. Each reads on from "3 hands with".
CUT_SHORT = "a record cut short"
CANCELLED = "a cancelled deal"
UNKNOWN_GAME = "an unknown game"
UNKNOWN_CARDS = "unknown cards"
IMPOSSIBLE_CARDS = "impossible cards"
BAD_MONEY = "money that does not add up"
UNREADABLE = "text that cannot be read"
STRANGE_LINE = "a line that is not understood"  # only a doubt, if it has no amount or card
# What is noted about a hand that is settled all the same.
NO_TIME = "a time that cannot be read"
NO_HERO = "own cards that are given to nobody"


class UnsettledError(Exception):
    """Ends the work on one hand, and becomes its `problem`."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(f"{cause}: {detail}" if detail else cause)
        self.cause = cause


@dataclass(slots=True)
class Record:
    """Lists have an item for each seat. Seats are known by their places in those lists."""

    site: str
    file: str
    line: int
    id: str = ""
    label: str = ""  # how `winners` names the hand, if not by its file and line
    fingerprint: str = ""  # what tells it from other hands, where the id does not
    time: datetime | None = None
    currency: str = CHIPS
    tournament: str | None = None
    big_blind: int | None = None
    game: str | None = None
    names: list[str] = field(default_factory=list)  # may be empty in PHH
    numbers: list[int] = field(default_factory=list)
    stacks: list[int] = field(default_factory=list)
    button: int | None = None  # a seat number, or `LAST_SEAT`
    small_blind_seat: int | None = None
    big_blind_seat: int | None = None
    hero: str | None = None
    stand_ins: str = ""  # a pattern for names that mean someone else in another hand
    bets: list[int] = field(default_factory=list)  # blinds and uncalled bets included
    antes: list[int] = field(default_factory=list)
    are_antes_matched: bool | None = None  # as bets are; None if the log does not say
    dead: list[int] = field(default_factory=list)
    added: int = 0  # by the house
    cards: list[bytes] = field(default_factory=list)  # those known
    boards: list[bytes] = field(default_factory=list)
    board_when_bet: int = 0  # its size at the last decision
    last_round: dict[int, int] = field(default_factory=dict)  # in which a seat acted, from 0
    absent: set[int] = field(default_factory=set)  # listed, but not dealt in
    folded: set[int] = field(default_factory=set)
    shown: set[int] = field(default_factory=set)
    mucked: list[int] = field(default_factory=list)  # in turn
    withheld: set[int] = field(default_factory=set)  # showed less than the whole hand
    # What the log says of the outcome. None of it decides who wins.
    collected: list[int] | None = None
    returned: dict[int, int] = field(default_factory=dict)
    collects_uncalled: bool = False  # whether the site counts an uncalled bet as won
    splits_in_blinds: bool = False  # whether it shares a pot in whole big blinds
    cash_outs: dict[int, int] = field(default_factory=dict)  # and all else apart from the pots
    forfeits: set[int] = field(default_factory=set)  # cashed out, so the site keeps their pots
    rake: int | None = None
    total: int | None = None
    total_rounding: int = 0  # 10, where the total is written 1.32k
    pots_after_rake: tuple[int, ...] = ()
    # What went wrong.
    cause: str | None = None
    problem: str | None = None
    doubts: tuple[tuple[str, str], ...] = ()  # each a kind, and the place with the detail
    error: HandrankError | None = None  # a breach of the PHH format
    may_go_on: bool = False  # a PHH history may have stopped before the last hand was shown

    def seat_players(
        self, numbers: Sequence[int], names: Sequence[str], stacks: Sequence[int]
    ) -> None:
        count = len(numbers)
        if count > MAX_SEATS:
            raise UnsettledError(UNREADABLE, f"the limit is {MAX_SEATS} seats")
        self.numbers, self.names, self.stacks = list(numbers), list(names), list(stacks)
        self.bets, self.antes, self.dead = [0] * count, [0] * count, [0] * count
        self.cards = [b""] * count

    def seat_newcomer(self, name: str) -> int:
        if len(self.names) == MAX_SEATS:
            raise UnsettledError(UNREADABLE, f"the limit is {MAX_SEATS} seats")
        self.names.append(name)
        self.numbers.append(min(set(range(1, MAX_SEATS + 1)).difference(self.numbers)))
        self.cards.append(b"")
        for by_seat in (self.stacks, self.bets, self.antes, self.dead):
            by_seat.append(0)
        return len(self.names) - 1

    def place_button(self, seat: int | None) -> None:
        """With nobody on it, it lies just before the blinds."""
        blind = self.big_blind_seat if self.small_blind_seat is None else self.small_blind_seat
        if seat is not None:
            self.button = self.numbers[seat]
        elif blind is not None:
            self.button = max(0, self.numbers[blind] - 1)

    def person(self, seat: int) -> str | None:
        """The name, if it means the same player in other hands."""
        name = self.name(seat)
        is_stand_in = self.stand_ins and name != self.hero and re.fullmatch(self.stand_ins, name)
        return None if is_stand_in else name

    def name(self, seat: int) -> str:
        return self.names[seat] if self.names else f"p{seat + 1}"

    def live(self) -> list[int]:
        return list(filterfalse(self.folded.__contains__, range(len(self.numbers))))

    def from_the_button(self, seats: Iterable[int]) -> list[int]:
        return from_the_button(seats, self.numbers, self.button)

    def deal(self, cards: bytes, size: int, run: int | None = None) -> None:
        """Brings a board up to a size. Unless told which, it takes the first that is short."""
        boards = self.boards
        if run is None:
            run = 0
            while run < len(boards) and len(boards[run]) >= size:
                if boards[run][:size] == cards or run == MAX_BOARDS:
                    return  # the line is only repeated, or the hand is past the limit already
                run += 1
        while len(boards) <= run:  # another run shares the cards that it does not deal again
            boards.append(boards[0] if boards else b"")
        is_restated = len(cards) > 2  # though perhaps with a gap, which a summary may fill
        boards[run] = cards if is_restated else boards[run][: max(0, size - len(cards))] + cards

    def pay_apart(self, seat: int, amount: int) -> None:
        self.cash_outs[seat] = self.cash_outs.get(seat, 0) + amount

    def doubt(self, kind: str, detail: str) -> None:
        if kind not in dict(self.doubts):
            self.doubts += ((kind, f"{self.file}:{self.line}: {detail}"),)

    def fail(self, error: UnsettledError) -> None:
        self.cause, self.problem = error.cause, f"{self.file}:{self.line}: {error}"

    def fold_the_absent(self) -> None:
        """Who is listed, but neither acts nor gets cards, was not dealt in."""
        if len(self.last_round) < len(self.numbers):
            self.absent = set(range(len(self.numbers))).difference(self.last_round)
            self.folded |= self.absent

    def fold_leavers(self) -> None:
        """Who leaves a bet unmatched, with chips behind and no cards shown, has folded."""
        live = self.live()
        bets = list(map(self.bets.__getitem__, live))
        if len(set(bets)) < 2:
            return
        most = max(bets)
        for seat in live:
            spent = self.bets[seat] + self.antes[seat] + self.dead[seat]
            owed = most - self.bets[seat]
            if not owed or spent >= self.stacks[seat]:
                continue
            if owed <= self.dead[seat]:  # the site let a late blind count as a bet
                self.dead[seat] -= owed
                self.bets[seat] = most
            elif seat not in self.shown:
                self.folded.add(seat)


def from_the_button(seats: Iterable[int], numbers: Sequence[int], button: int | None) -> list[int]:
    """Starting at its left."""
    if button is None or button == LAST_SEAT:
        return sorted(seats)
    return sorted(seats, key=lambda seat: (numbers[seat] <= button, numbers[seat]))


def distinct_names(names: Sequence[str]) -> list[str]:
    """Players with no name, or with the same one, are told apart by their places: p1, p2."""
    if all(map(str.strip, names)) and len(set(names)) == len(names):
        return list(names)
    return [
        name if name.strip() and names.count(name) == 1 else f"{name} p{place}".strip()
        for place, name in enumerate(names[: MAX_SEATS + 1], 1)
    ]


@cache
def hand_size(game: str) -> int:
    """The fewest own cards of a whole hand."""
    from handrank.rules.sizes import hole_sizes

    return hole_sizes(engine_named(game).game)[0]


@cache
def engine_named(name: str) -> "Engine":
    # Late, so that other processes can be started before the slowest imports.
    from handrank.engine.engines import engine_for
    from handrank.rules.rule_file import game

    return engine_for(game(name))


@lru_cache(maxsize=4096)
def as_decimal(amount: int) -> Decimal:
    """Whole, or with two decimal places, or as many as it needs."""
    whole, part = divmod(abs(amount), UNIT)
    fraction = "." + f"{part:06}".rstrip("0").ljust(2, "0") if part else ""
    return Decimal(f"{'-' if amount < 0 else ''}{whole}{fraction}")
