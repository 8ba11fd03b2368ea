"""What each player put in, won and stood to win in each settled hand, and `results`."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from handrank.cards.deck import catalog
from handrank.formats.histories.expected import expectations
from handrank.formats.histories.files import Input, Paths, as_paths
from handrank.formats.histories.history import log_notes
from handrank.formats.histories.reading import Reading
from handrank.formats.histories.record import UNIT, Record, engine_named
from handrank.formats.histories.settle import Settlement, settle

COLUMNS = (
    *("hand", "site", "time", "game", "currency", "big_blind", "player", "seat", "cards", "board"),
    *("put_in", "won", "net", "expected_net", "luck"),
)


class Outcome(NamedTuple):
    """One hand. A player is a name, a seat, cards, and the amounts put in, won and expected."""

    id: str
    site: str
    time: datetime | None
    game: str
    currency: str
    big_blind: int | None
    boards: list[bytes]
    hero: str | None
    players: list[tuple[str, int, bytes, int, int, int]]


def outcomes(inputs: Sequence[Input], reading: Reading) -> Iterator[Outcome]:
    return reading.each(inputs, _outcomes)


def _outcomes(records: list[Record]) -> list[Outcome | None]:
    hands = [(record, settle(record)) for record in records]
    return [
        _outcome(record, settled, expected) if settled and expected else None
        for (record, settled), expected in zip(hands, expectations(hands), strict=True)
    ]


def _outcome(record: Record, settled: Settlement, expected: list[int]) -> Outcome:
    players = [
        (
            record.name(seat),
            record.numbers[seat],
            record.cards[seat],
            settled.put_in[seat],
            taken + record.cash_outs.get(seat, 0),
            expected[seat],
        )
        for seat, taken in enumerate(settled.paid or settled.due)
        if seat not in record.absent
    ]
    about = record.id, record.site, record.time, record.game or "", record.currency
    return Outcome(*about, record.big_blind, record.boards, record.hero or None, players)


def written(cards: bytes) -> str:
    return catalog(engine_named("holdem").game.deck).write(cards) if cards else ""


def results(paths: Paths, *, threads: int | None = None) -> dict[str, list[Any]]:
    """Columns for a data frame, with a row for each player in each settled hand."""
    reading = Reading(threads)
    columns: dict[str, list[Any]] = {name: [] for name in COLUMNS}
    for hand in outcomes(as_paths(paths), reading):
        blind = hand.big_blind / UNIT if hand.big_blind else float("nan")
        about = hand.id, hand.site, hand.time, hand.game, hand.currency, blind
        board = " | ".join(map(written, hand.boards))
        for name, number, cards, put_in, won, expected in hand.players:
            amounts = put_in, won, won - put_in, expected - put_in, won - expected
            row = *about, name, number, written(cards), board, *[n / UNIT for n in amounts]
            for column, value in zip(columns.values(), row, strict=True):
                column.append(value)
    log_notes(reading.notes())
    return columns
