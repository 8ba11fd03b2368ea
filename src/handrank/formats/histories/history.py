"""`histories`, and the hands that it yields."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from itertools import compress, repeat
from typing import Any, NamedTuple, Self

from handrank.cards.card import Card
from handrank.cards.deck import catalog
from handrank.display.report import Column, Printable, Report, Table
from handrank.formats.histories.accounts import log_notes
from handrank.formats.histories.expected import expectations
from handrank.formats.histories.files import Paths, as_paths
from handrank.formats.histories.reading import Reading
from handrank.formats.histories.record import Record, as_decimal, engine_named
from handrank.formats.histories.settle import Settlement, pots_of, settle
from handrank.formats.histories.standing import Standing, Standings, facts_of, starting_hand
from handrank.rules.game import Game


class _SeatTuple(NamedTuple):
    name: str
    number: int
    cards: tuple[Card, ...]  # those known
    folded: bool
    put_in: Decimal  # less any bet returned uncalled
    paid: Decimal | None  # from the pots, as the log says
    due: Decimal | None  # from the pots, as the cards and bets say
    expected: Decimal | None  # by equity, where the betting ended before the last card
    cash_out: Decimal


class Seat(_SeatTuple):
    """One player's part in a hand. With a problem, `due` and `expected` are None.

    Programs unpack its nine fields, so the others are attributes beside the tuple.
    """

    _standings: Standings | None = None  # older pickles have none
    _place = 0

    @property
    def _standing(self) -> Standing:
        return self._standings.by_seat[self._place] if self._standings else Standing()

    @property
    def position(self) -> str | None:
        """Such as `BTN`. None with no button."""
        return self._standing.position

    @property
    def stack(self) -> Decimal | None:
        """Chips at the start, if the log gives them."""
        return _money(self._standing.stack)

    @property
    def hero(self) -> bool:
        """Whether the log is this player's."""
        return self._standing.hero

    @property
    def showdown(self) -> bool:
        """Whether the player reached one."""
        return self._standing.showdown

    @property
    def folded_on(self) -> str | None:
        """The street, or None."""
        return self._standing.folded_on

    @property
    def starting_hand(self) -> str | None:
        """Such as `AKs`, where two own cards are dealt and known."""
        return starting_hand(self._standings.game if self._standings else None, self.cards)

    def _replace(self, /, **changes: Any) -> Self:
        seat = super()._replace(**changes)
        vars(seat).update(vars(self))
        return seat


_new_seat = partial(tuple.__new__, Seat)  # as `Seat._make`, but quicker


@dataclass(frozen=True, repr=False)
class History(Printable):
    """One hand of a log. `problem` is None, or why it cannot be settled."""

    id: str
    site: str
    time: datetime | None
    currency: str
    file: str
    line: int
    problem: str | None
    # Plain values, which cross between processes cheaply. Objects are made when asked for.
    _game: str | None = None
    _big_blind: int | None = None
    _rake: int = 0
    _boards: tuple[bytes, ...] = ()
    _seats: tuple[tuple[Any, ...], ...] = ()  # a column for each field of `Seat`
    # Older pickles lack these, and still equal the hand when it is read again.
    _places: Sequence[int] = field(default=(), compare=False)  # of `seats`, among all those listed
    _facts: tuple[Any, ...] = field(default=(), compare=False)
    tournament: str | None = field(default=None, compare=False)  # its id

    @property
    def game(self) -> Game | None:
        """None where the game is not known."""
        return engine_named(self._game).game if self._game else None

    @property
    def big_blind(self) -> Decimal | None:
        return _money(self._big_blind)

    @property
    def rake(self) -> Decimal:
        """All that the house took from the pots, jackpot fees included."""
        return as_decimal(self._rake)

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        """One for each run, and none if no card was turned."""
        return tuple(map(_cards, self._boards))

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        """The players who were dealt in."""
        if not self._seats:
            return ()
        names, numbers, cards, folded, *amounts = self._seats
        money = map(map, repeat(_money), amounts)
        rows = zip(names, numbers, map(_cards, cards), folded, *money, strict=True)
        seats = tuple(map(_new_seat, rows))
        standings = Standings(self._facts) if self._facts else None
        for seat, place in zip(seats, self._places, strict=False):
            seat._standings, seat._place = standings, place
        return seats

    def _report(self) -> Report:
        money = ("put_in", "paid", "due", "expected")
        columns = [Column("seat", right=True), Column("player"), Column("cards")]
        columns += [Column(name.replace("_", " "), "{:,.2f}".format, True) for name in money]
        rows = [
            [seat.number, seat.name, _written(seat.cards), *(getattr(seat, n) for n in money)]
            for seat in self.seats
        ]
        lines = [f"{self.site} hand {self.id}: {self._game or 'an unknown game'}, {self.currency}"]
        lines += [f"Board: {_written(board)}" for board in self.boards]
        lines += [self.problem] if self.problem else []
        return Report(["\n".join(lines), Table(columns, rows)], None)


@lru_cache(maxsize=4096)
def _money(amount: int | None) -> Decimal | None:
    return None if amount is None else as_decimal(amount)


@lru_cache(maxsize=4096)
def _cards(numbers: bytes) -> tuple[Card, ...]:
    return tuple(map(catalog(engine_named("holdem").game.deck).card.__getitem__, numbers))


def _written(cards: Sequence[Card]) -> str:
    return " ".join(map(str, cards))


def histories(paths: Paths, *, threads: int | None = None) -> Iterator[History]:
    """Each hand in files, folders and zip archives, read only as it is asked for.

    `threads` limits the processes that a large input is spread over.
    """
    return _histories(as_paths(paths), Reading(threads))


def _histories(paths: list[str], reading: Reading) -> Iterator[History]:
    for values in reading.each(paths, _values):
        yield History(*values)
    log_notes(reading.accounts.notes_of_input())


def _values(records: list[Record]) -> list[tuple[Any, ...]]:
    hands = [(record, settle(record)) for record in records]
    return [
        (
            record.id,
            record.site,
            record.time,
            record.currency,
            record.file,
            record.line,
            record.problem,
            record.game,
            record.big_blind,
            settled.rake if settled else record.rake or 0,
            tuple(record.boards),
            *_seats(record, settled, expected),
            facts_of(record, settled is not None and len(settled.live) > 1),
            record.tournament,
        )
        for (record, settled), expected in zip(hands, expectations(hands), strict=True)
    ]


def _seats(
    record: Record, settled: Settlement | None, expected: list[int] | None
) -> tuple[tuple[tuple[Any, ...], ...], Sequence[int]]:
    """The columns of the seats, and the places of those seats."""
    seats = range(len(record.bets))
    if not seats:
        return (), ()
    put_in = settled.put_in if settled else pots_of(record, list(seats))[1]
    paid = settled.paid if settled else record.collected
    unknown = [None] * len(seats)
    columns: tuple[Iterable[Any], ...] = (
        record.names or map(record.name, seats),
        record.numbers,
        record.cards,
        map(record.folded.__contains__, seats),
        put_in,
        paid or unknown,
        settled.due if settled else unknown,
        expected or unknown,
        map(record.cash_outs.get, seats, repeat(0)),
    )
    if settled and record.absent:
        is_dealt_in = [seat not in record.absent for seat in seats]
        kept = tuple(tuple(compress(column, is_dealt_in)) for column in columns)
        return kept, tuple(compress(seats, is_dealt_in))
    return tuple(map(tuple, columns)), seats
