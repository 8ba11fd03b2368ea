"""What each player put in, won and stood to win in each settled hand, and `results`."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from math import nan
from typing import Any, NamedTuple

from handrank.cards.deck import catalog
from handrank.formats.histories.accounts import log_notes
from handrank.formats.histories.expected import expectations
from handrank.formats.histories.files import Input, Paths, as_paths
from handrank.formats.histories.reading import Reading
from handrank.formats.histories.record import UNIT, Record, engine_named
from handrank.formats.histories.settle import Settlement, settle
from handrank.formats.histories.standing import Standings, facts_of, starting_hand

COLUMNS = (
    *("hand", "site", "time", "game", "currency", "big_blind", "player", "seat", "cards", "board"),
    *("put_in", "won", "net", "expected_net", "luck"),
    *("position", "stack", "hero", "showdown", "folded_on", "starting_hand", "tournament"),
)


# A name (None if it changes with every hand), a seat, cards, the amounts put in, won and expected,
# and a place among the seats. A plain tuple crosses between processes faster than a named one.
Player = tuple[str | None, int, bytes, int, int, int, int]


class SettledHand(NamedTuple):
    """One settled hand."""

    id: str
    site: str
    time: datetime | None
    game: str
    currency: str
    big_blind: int | None
    boards: list[bytes]
    hero: str | None
    tournament: str | None
    facts: tuple[Any, ...]  # for `Standings`
    players: list[Player]


def settled_hands(inputs: Sequence[Input], reading: Reading) -> Iterator[SettledHand]:
    return reading.each(inputs, _settled_hands)


def _settled_hands(records: list[Record]) -> list[SettledHand | None]:
    hands = [(record, settle(record)) for record in records]
    return [
        _settled_hand(record, settled, expected) if settled and expected else None
        for (record, settled), expected in zip(hands, expectations(hands), strict=True)
    ]


def _settled_hand(record: Record, settled: Settlement, expected: list[int]) -> SettledHand:
    players = [
        (
            record.person(seat),
            record.numbers[seat],
            record.cards[seat],
            settled.put_in[seat],
            taken + record.cash_outs.get(seat, 0),
            expected[seat],
            seat,
        )
        for seat, taken in enumerate(settled.paid or settled.due)
        if seat not in record.absent
    ]
    about = record.id, record.site, record.time, record.game or "", record.currency
    hero, facts = record.hero or None, facts_of(record, len(settled.live) > 1)
    return SettledHand(
        *about, record.big_blind, record.boards, hero, record.tournament, facts, players
    )


def written(cards: bytes) -> str:
    return catalog(engine_named("holdem").game.deck).write(cards) if cards else ""


def rows_of(hand: SettledHand, players: Iterable[Player]) -> Iterator[tuple[Any, ...]]:
    """The values of `COLUMNS` for some of a hand's players."""
    blind = hand.big_blind / UNIT if hand.big_blind else nan
    about = hand.id, hand.site, hand.time, hand.game, hand.currency, blind
    board = " | ".join(map(written, hand.boards))
    standings = Standings(hand.facts).by_seat
    for name, number, cards, put_in, won, expected, place in players:
        position, stack, *progress = standings[place]
        own = written(cards)
        amounts = put_in, won, won - put_in, expected - put_in, won - expected
        yield (
            *(*about, name, number, own, board),
            *[amount / UNIT for amount in amounts],
            *(position, stack / UNIT if stack else nan, *progress),
            *(starting_hand(hand.game, own.split()) if own else None, hand.tournament),
        )


def results(paths: Paths, *, threads: int | None = None) -> dict[str, list[Any]]:
    """Columns for a data frame, with a row for each player in each settled hand."""
    reading = Reading(threads)
    columns: dict[str, list[Any]] = {name: [] for name in COLUMNS}
    for hand in settled_hands(as_paths(paths), reading):
        by_column = zip(*rows_of(hand, hand.players), strict=True)
        for column, values in zip(columns.values(), by_column, strict=True):
            column.extend(values)
    log_notes(reading.accounts.notes())
    return columns
