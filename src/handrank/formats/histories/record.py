"""The neutral record of one hand, which every reader fills and `settle` judges."""

from collections.abc import Iterable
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

# Why a hand cannot be settled. Each reads on from "3 hands with".
CUT_SHORT = "a record cut short"
CANCELLED = "a cancelled deal"
UNKNOWN_GAME = "an unknown game"
UNKNOWN_CARDS = "unknown cards"
IMPOSSIBLE_CARDS = "impossible cards"
BAD_MONEY = "money that does not add up"
UNREADABLE = "text that cannot be read"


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
    big_blind: int | None = None
    game: str | None = None
    names: list[str] = field(default_factory=list)  # may be empty in PHH
    numbers: list[int] = field(default_factory=list)
    stacks: list[int] = field(default_factory=list)
    button: int = 0  # a seat number; 0 leaves the seats in their order
    hero: str | None = None
    bets: list[int] = field(default_factory=list)  # blinds and uncalled bets included
    antes: list[int] = field(default_factory=list)
    are_antes_matched: bool | None = None  # as bets are; None if the log does not say
    dead: list[int] = field(default_factory=list)
    added: int = 0  # by the house
    cards: list[bytes] = field(default_factory=list)  # those known
    boards: list[bytes] = field(default_factory=list)
    board_when_bet: int = 0  # its size at the last decision
    absent: set[int] = field(default_factory=set)  # listed, but not dealt in
    folded: set[int] = field(default_factory=set)
    shown: set[int] = field(default_factory=set)
    mucked: list[int] = field(default_factory=list)  # in turn
    withheld: set[int] = field(default_factory=set)  # showed less than the whole hand
    # What the log says of the outcome. None of it decides who wins.
    collected: list[int] | None = None
    returned: dict[int, int] = field(default_factory=dict)
    collects_uncalled: bool = False  # whether the site counts an uncalled bet as won
    cash_outs: dict[int, int] = field(default_factory=dict)
    forfeits: set[int] = field(default_factory=set)  # cashed out, so the site keeps their pots
    rake: int | None = None
    total: int | None = None
    pots_after_rake: list[int] = field(default_factory=list)
    # What went wrong.
    cause: str | None = None
    problem: str | None = None
    error: HandrankError | None = None  # a breach of the PHH format
    may_go_on: bool = False  # a PHH history may have stopped before the last hand was shown

    def seat_players(self) -> None:
        """Sizes the other lists, once `numbers` is filled."""
        count = len(self.numbers)
        self.bets, self.antes, self.dead = [0] * count, [0] * count, [0] * count
        self.cards = [b""] * count

    def name(self, seat: int) -> str:
        return self.names[seat] if self.names else f"p{seat + 1}"

    def live(self) -> list[int]:
        return list(filterfalse(self.folded.__contains__, range(len(self.numbers))))

    def from_the_button(self, seats: Iterable[int]) -> list[int]:
        """Starting at its left."""
        return sorted(seats, key=lambda s: (self.numbers[s] <= self.button, self.numbers[s]))

    def fail(self, error: UnsettledError) -> None:
        self.cause, self.problem = error.cause, f"{self.file}:{self.line}: {error}"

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
