"""The best choice for each class of cards in the first round, as columns and as a grid."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from handrank.analysis.grid import FALLING, StartingHand
from handrank.analysis.house.solving import Solver
from handrank.cards.catalog import RANKS
from handrank.cards.deck import catalog
from handrank.cards.frozen import FrozenDict
from handrank.display.report import Column, Table
from handrank.errors import LimitError
from handrank.rules.game import Game
from handrank.rules.house import in_view, name_of, player_hole

Columns = Mapping[str, Any]

MAX_ROWS = 12_000_000
_OWN_COLUMNS = ("cards", "board", "dealer", "ways", "best")
_MIXED = "*"


def _groups(game: Game) -> tuple[int, int, int]:
    return player_hole(game), *in_view(game.rounds[0])


def check_strategy_fits(solver: Solver) -> None:
    if (rows := solver.rows_in_first_round) > MAX_ROWS:
        name = solver.game.name
        raise LimitError(
            f"the strategy of {name} has about {rows:,} rows, and the limit is {MAX_ROWS:,}; "
            "ask about single hands, with choices"
        )


def strategy_columns(solver: Solver, rows: list[tuple[bytes, bytes, bytes, bytes]]) -> Columns:
    """It empties `rows`, to save memory."""
    import numpy as np

    game, nets = solver.game, solver.nets
    if not game.rounds:
        return FrozenDict()
    names = list(map(name_of, game.rounds[0]["choices"]))
    packed = [bytearray() for _ in range(4)]
    rows.reverse()
    while rows:
        for whole, piece in zip(packed, rows.pop(), strict=True):
            whole += piece
    cards = np.frombuffer(packed[0], np.uint8).reshape(-1, sum(_groups(game)))
    parts = np.split(cards, np.cumsum(_groups(game))[:-1], axis=1)
    columns = {
        name: _texts(game, part)
        for name, part in zip(_OWN_COLUMNS, parts, strict=False)
        if part.shape[1]
    }
    columns["ways"] = np.frombuffer(packed[1], np.int64)
    columns["best"] = np.array(names, object)[np.frombuffer(packed[2], np.uint8)]
    values = np.frombuffer(packed[3], np.float64).reshape(-1, len(names))
    values -= float(nets.offset * solver.deals_after_first_round)
    values /= float(nets.unit * solver.deals_after_first_round)
    for place, name in enumerate(names):
        while name in columns or name in _OWN_COLUMNS:
            name += " value"
        columns[name] = values[:, place]
    for column in columns.values():
        column.flags.writeable = False
    return FrozenDict(columns)


def _texts(game: Game, cards: Any) -> Any:
    """Equal hands share one string."""
    import numpy as np

    falling = np.ascontiguousarray(np.sort(cards, axis=1)[:, ::-1])
    padded = np.zeros((len(cards), 8 if cards.shape[1] <= 8 else 16), np.uint8)
    padded[:, : cards.shape[1]] = falling
    keys = padded.view(np.uint64 if cards.shape[1] <= 8 else "V16").ravel()
    different = np.unique(keys)
    hands = different.view(np.uint8).reshape(len(different), -1)[:, : cards.shape[1]]
    write = catalog(game.deck).write
    texts = np.array([write(hand.tobytes()) for hand in hands], object)
    return texts[np.searchsorted(different, keys)]


def has_grid(game: Game) -> bool:
    return bool(game.rounds and _groups(game) == (2, 0, 0) and catalog(game.deck).usual_ranks)


def best_by_square(game: Game, strategy: Columns) -> dict[StartingHand, set[str]]:
    """A square has several best choices only where the rules tell suits apart."""
    tokens = catalog(game.deck).spelling.tokens
    squares: dict[StartingHand, set[str]] = {}
    for cards, best in zip(strategy["cards"], strategy["best"], strict=True):
        if square := StartingHand.of([token[2] for token in tokens(cards)]):
            squares.setdefault(square, set()).add(best)
    return squares


def grid_parts(game: Game, strategy: Columns) -> Iterator[str | Table]:
    squares = best_by_square(game, strategy)
    used = set().union(*squares.values())
    marks = _marks([name for name in map(name_of, game.rounds[0]["choices"]) if name in used])
    cells = {s: marks[min(best)] if len(best) == 1 else _MIXED for s, best in squares.items()}
    columns = [Column(""), *(Column(f"{RANKS[rank]:>2}", right=True) for rank in FALLING)]
    rows = [
        [RANKS[row], *(cells.get(StartingHand.at(row, column), ".") for column in FALLING)]
        for row in FALLING
    ]
    key = [f"{mark} = {name}" for name, mark in marks.items()]
    if _MIXED in cells.values():
        key.append(f"{_MIXED} = it depends on the suits")
    yield Table(columns, rows)
    yield f"The best first choice, with suited hands above the pairs: {', '.join(key)}."


def _marks(names: Sequence[str]) -> dict[str, str]:
    """`raise 4` is `r4`. Where two would be the same, they are numbered instead."""
    marks = [name.strip()[0] + "".join(filter(str.isdigit, name.strip()[1:]))[:2] for name in names]
    if len({*marks, _MIXED, "."}) < len(names) + 2:
        marks = [str(number) for number in range(1, len(names) + 1)]
    return dict(zip(names, marks, strict=True))
