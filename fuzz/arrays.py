"""The calls of `Evaluator`, on arrays, Arrow columns, and things that are neither."""

from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

import handrank as hr
from fuzz.support import LENGTHS, ODD_NUMBERS, any_game, attempt, draw, mutate, sometimes
from handrank.cards.deck import catalog
from handrank.rules.sizes import hole_sizes

_INTEGERS = [order + kind + size for order in "<>" for kind in "iu" for size in "1248"]
_OTHERS = ("f2", "f4", ">f8", "?", "c8", "O", "U3", "S3", "m8[s]", "M8[s]", "V1", "g")


def _evaluator(rng: Random, folder: Path) -> hr.Evaluator:
    evaluator = hr.Evaluator(any_game(rng, folder))
    return rng.choice((evaluator, evaluator.low or evaluator))


def _dealt(rng: Random, evaluator: hr.Evaluator, count: int, width: int) -> NDArray[Any]:
    rows = attempt(evaluator.deal, count, width, seed=rng.getrandbits(64))
    if rows is None:
        rows = np.array(draw(rng, evaluator.game, count * width), np.uint8).reshape(count, width)
    return np.array(rows)


@np.errstate(all="ignore")
def laid_out(rng: Random, values: NDArray[Any], spoil: float = 0.15) -> NDArray[Any]:
    """The values in some type and layout, in memory that ends where they do."""
    dtype = sometimes(rng, spoil / 2, _OTHERS, rng.choice(("u1", rng.choice(_INTEGERS))))
    array, kind = values.astype(dtype, order="C"), rng.randrange(9)
    if array.size and array.dtype.kind in "iu" and rng.random() < spoil:
        odd = rng.choice((*ODD_NUMBERS, int(values.flat[0])))
        array.flat[rng.choice((-1, rng.randrange(array.size)))] = np.array(
            odd % 2**64, np.uint64
        ).astype(dtype)
    axis = rng.randrange(array.ndim)
    if kind == 0:
        return np.asfortranarray(array)
    if kind == 1:
        return np.flip(np.flip(array, axis).copy(), axis)
    if kind == 2:
        step = rng.randint(2, 4)
        return array.repeat(step, axis)[(slice(None),) * axis + (slice(step - 1, None, step),)]
    if kind == 3:
        margin = rng.randint(1, 20)
        return np.concatenate([np.zeros((*array.shape[:-1], margin), dtype), array], -1)[
            ..., margin:
        ]
    if kind == 4 and array.dtype.kind in "iu":  # not aligned
        memory = np.frombuffer(b"\0" + array.tobytes(), np.uint8).copy()
        return np.ndarray(array.shape, dtype, memory, 1)
    if kind == 5 and len(array):
        return np.broadcast_to(array[:1].copy(), array.shape)
    if kind == 6 and array.ndim == 2 and array.size and rng.random() < spoil:  # rows overlap
        cards = array.ravel()[: sum(array.shape) - 1].copy()
        return np.lib.stride_tricks.sliding_window_view(cards, array.shape[1])
    return array


def numbers(rng: Random, folder: Path) -> None:
    evaluator = _evaluator(rng, folder)
    game = evaluator.game
    for _ in range(5):
        count, seats = rng.choice(LENGTHS), sometimes(rng, 0.2, (0, 1, 9, 33), 2)
        own = sometimes(rng, 0.2, range(17), rng.choice(hole_sizes(game)))
        shown = sometimes(rng, 0.2, range(7), game.board)
        rows = _dealt(rng, evaluator, count, max(1, seats) * own + shown)
        cards, threads = laid_out(rng, rows[:, :own]), rng.choice((None, 1, 3))
        board = laid_out(rng, rows[:, rows.shape[1] - shown :]) if shown else None
        scores = attempt(evaluator.scores, cards, board, threads=threads)
        if scores is not None and count and cards.dtype.kind in "iu":
            for row in (
                (-1, rng.randrange(count)) if board is None or board.dtype.kind in "iu" else ()
            ):
                shared = None if board is None else board[row]
                assert scores[row] == evaluator.score(cards[row], shared), "a row scores apart"
            attempt(evaluator.categories, laid_out(rng, scores))
            attempt(evaluator.describe, scores[-1])
        deals = laid_out(rng, rows[:, : seats * own].reshape(count, seats, own))
        active = np.random.default_rng(rng.getrandbits(32)).random((count, seats)) < 0.8
        flags = rng.choice((None, active, laid_out(rng, active)))
        attempt(evaluator.winners, deals, board, active=flags, threads=threads)
        attempt(evaluator.decode, cards)
        attempt(evaluator.encode, cards)


def _anything(rng: Random, game: hr.Game, depth: int = 0) -> Any:
    hand = draw(rng, game, sometimes(rng, 0.3, (0, 1, 13, 14, 17, 300), hole_sizes(game)[0]))
    kind = rng.randrange(10 if depth < 2 else 6)
    if kind < 4:
        text = catalog(game.deck).write(bytes(hand))
        return (hand, text, text.split(), np.array(hand, np.uint8))[kind]
    if kind == 4:
        return rng.choice(ODD_NUMBERS)
    if kind == 5:
        odd: list[Any] = [None, True, 1.5, float("nan"), "", "\ud800", b"Ah", {}, {1: 2}, {1}]
        odd += [(), range(5)]
        odd += [np.array(3), np.array("Ah"), np.array(None), np.empty((0, 0)), np.empty((2, 0))]
        odd += [np.ma.array([hand], mask=True), np.ma.array([hand]), np.ma.masked, np.int8(3)]
        odd += [memoryview(bytes(hand)), np.zeros(2, "i1,i1"), pa.array([hand]), pa.array(hand)]
        return rng.choice(odd)
    first = _anything(rng, game, depth + 1)
    items = [first, rng.choice((first, _anything(rng, game, depth + 1)))][: rng.randint(1, 2)]
    if kind < 9:
        return tuple(items) if kind == 6 else items
    return np.fromiter(items, object)


def objects(rng: Random, folder: Path) -> None:
    evaluator = _evaluator(rng, folder)
    for _ in range(20):
        first, *rest = (_anything(rng, evaluator.game) for _ in range(3))
        second, third = (rng.choice((None, item)) for item in rest)
        attempt(evaluator.score, first, second)
        attempt(evaluator.scores, first, second, threads=sometimes(rng, 0.1, rest, None))
        attempt(evaluator.winners, first, second, active=third)
        attempt(evaluator.winners, np.array([[draw(rng, evaluator.game, 5)]]), active=first)
        for call in (evaluator.encode, evaluator.decode, evaluator.categories, evaluator.describe):
            attempt(call, first)
        count = rng.choice((*LENGTHS, -1, 2**63, 1.5, None))
        attempt(evaluator.deal, count, rng.choice(ODD_NUMBERS), dead=second, seed=third)


def _column(rng: Random, texts: list[bytes | None]) -> Any:
    """Made as bytes, so that it may hold what is not UTF-8."""
    binary, text = rng.choice(
        (
            (pa.binary(), pa.string()),
            (pa.large_binary(), pa.large_string()),
            (pa.binary_view(), pa.string_view()),
        )
    )
    index = sometimes(rng, 0.3, (pa.int16(), pa.uint16(), pa.int32(), pa.uint64()), None)

    def chunk(part: list[bytes | None]) -> Any:
        before = [None, b"x" * 20] * rng.choice((0, 0, 1, 5))
        made = pa.array([*before, *part], binary)
        array = pa.Array.from_buffers(text, len(made), made.buffers())
        if index:
            places = [None if item is None else n for n, item in enumerate([*before, *part])]
            array = pa.DictionaryArray.from_arrays(pa.array(places, index), array)
        return array.slice(len(before))

    if rng.random() < 0.5:
        return chunk(texts)
    cuts = [0, *sorted(rng.choices(range(len(texts) + 1), k=rng.randint(0, 4))), len(texts)]
    return pa.chunked_array([chunk(texts[cuts[n] : cuts[n + 1]]) for n in range(len(cuts) - 1)])


def columns(rng: Random, folder: Path) -> None:
    evaluator = _evaluator(rng, folder)
    game, count, joint = evaluator.game, rng.choice(LENGTHS), rng.choice((" ", "", ", "))
    own = sometimes(rng, 0.2, range(16), hole_sizes(game)[0])
    rows = _dealt(rng, evaluator, count, own + game.board)
    names = {number: str(card) for number, card in catalog(game.deck).card.items()}

    def texts_of(part: NDArray[Any]) -> list[bytes | None]:
        texts: list[bytes | None] = [joint.join(map(names.__getitem__, r)).encode() for r in part]
        for at in rng.choices(range(count), k=rng.choice((0, 0, 1, 3))) if count else ():
            texts[at] = sometimes(rng, 0.2, (None, b""), mutate(rng, texts[at] or b""))
        return texts

    hands = texts_of(rows[:, :own])
    board = _column(rng, texts_of(rows[:, own:])) if game.board else None
    as_list = [None if text is None else text.decode(errors="replace") for text in hands]
    scores = attempt(evaluator.scores, _column(rng, hands), board, threads=rng.randint(1, 3))
    assert np.array_equal(scores, attempt(evaluator.scores, as_list, board)), "the list differs"
    attempt(evaluator.encode, _column(rng, hands))
    attempt(evaluator.winners, rows[:, None, :own], board)
    other = rng.choice((pa.nulls(count), pa.array(hands, pa.binary()), pa.table({"a": as_list})))
    attempt(evaluator.scores, other)
