"""Many hands, however they are held: an integer array, a list, or an Arrow column of text."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import Deck
from handrank.cards.reading import read_cards
from handrank.engine.spelling import native_spelling
from handrank.errors import CardError, DealError, HandrankError, located, quoted
from handrank.kernel import native

CHUNK = 1 << 16
_ROW_BYTES = 16

Numbers = NDArray[np.integer[Any]]
# Card numbers, and how many count in each row; None where all do. A row that cannot be read has 0.
Chunk = tuple[Numbers, NDArray[np.uint8] | None]


def widths_of(chunk: Chunk) -> NDArray[np.int64]:
    cards, widths = chunk
    return np.full(len(cards), min(255, cards.shape[1])) if widths is None else widths.astype(int)


@contextmanager
def in_row(row: int, *items: Any) -> Iterator[None]:
    try:
        yield
    except HandrankError as error:
        shown = " / ".join(quoted(item, 120) for item in items if item is not None)
        raise located(error, f"row {row} {shown}".rstrip()) from None


def is_null(item: Any) -> bool:
    return item is None or str(item) in ("nan", "<NA>", "--")


def read_row(deck: Deck, item: Any) -> bytes:
    if is_null(item):
        raise CardError("is null")
    return read_cards(deck, item, numbers=True)


class ArrayBatch:
    def __init__(self, array: Numbers) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def item(self, row: int) -> Any:
        return self.array[row].tolist()

    def chunk(self, start: int, stop: int, threads: int) -> Chunk:
        return self.array[start:stop], None


class TextBatch:
    """The kernel reads plain text. Python reads whatever it declines."""

    def __init__(
        self,
        deck: Deck,
        count: int,
        item: Callable[[int], Any],
        encode: Callable[[int, Numbers, Numbers, int], Numbers | None],
    ) -> None:
        self._deck, self._count, self.item, self._encode = deck, count, item, encode
        self._cards = np.empty((min(count, CHUNK), _ROW_BYTES), np.uint8)

    def __len__(self) -> int:
        return self._count

    def chunk(self, start: int, stop: int, threads: int) -> Chunk:
        cards, widths = self._cards[: stop - start], np.empty(stop - start, np.uint8)
        if (ready := self._encode(start, cards, widths, threads)) is not None:
            return ready, None
        for row in () if widths.all() else np.flatnonzero(widths == 0).tolist():
            item = self.item(start + row)
            if isinstance(item, str) and not item:
                continue  # a board yet to be dealt
            try:
                numbers = read_row(self._deck, item)[:255]
            except HandrankError:
                break  # the first bad row is all that is reported
            if len(numbers) > cards.shape[1]:
                cards = np.pad(cards, ((0, 0), (0, len(numbers) - cards.shape[1])))
            cards[row, : len(numbers)], widths[row] = list(numbers), len(numbers)
        if widths[0] and widths.min() == widths.max():
            return cards[:, : widths[0]], None
        return cards, widths


HandBatch = ArrayBatch | TextBatch


def as_batch(deck: Deck, hands: Any, what: str = "hands") -> HandBatch:
    if isinstance(hands, list | tuple):
        return _from_sequence(deck, hands)
    if (column := _arrow_column(hands)) is not None:
        return _from_arrow(deck, column)
    if not hasattr(hands, "__array__") and not isinstance(hands, memoryview):
        if isinstance(hands, str | bytes | Mapping | set) or not isinstance(hands, Iterable):
            raise DealError(f"give the {what} as an array, a list or a column, not {quoted(hands)}")
        return _from_sequence(deck, list(hands))
    array = hands if isinstance(hands, np.ndarray) else np.asarray(hands)
    if array.ndim == 1 and array.dtype.kind == "O":
        _refuse_null_among_floats(array)
    if array.ndim and (array.dtype.kind in "OUT" or array.shape == (0,)):
        return _from_sequence(deck, array)
    if array.dtype.kind == "S" and array.ndim:
        return _from_sequence(deck, np.char.decode(array, "utf-8", "replace"))
    if array.ndim == 1 and array.dtype.kind == "f" and np.isnan(array[0]):
        raise CardError("row 0: is null")
    if array.ndim != 2:
        raise DealError(
            f"the array of {what} must have the shape ({what}, cards), not {array.shape}"
        )
    return ArrayBatch(integer_array(array))


def _refuse_null_among_floats(rows: NDArray[Any]) -> None:
    """One null turns all the rows of an Arrow list column to floats, which is not their fault."""
    if not len(rows) or not isinstance(rows[0], np.ndarray):
        return
    if any(map(_is_floats, rows)):
        for row, cards in enumerate(rows):
            if not isinstance(cards, np.ndarray) and is_null(cards):
                raise CardError(f"row {row}: is null")
            if _is_floats(cards) and np.isnan(cards).any():
                raise CardError(f"row {row} {quoted(cards.tolist(), 80)}: holds a null")


def _is_floats(item: Any) -> bool:
    return isinstance(item, np.ndarray) and item.dtype.kind == "f"


def integer_array(array: NDArray[Any]) -> Numbers:
    """Never converts: a float or a masked value is an error."""
    if hasattr(array, "mask") and array.mask.any():
        row = int(np.argmax(array.mask.reshape(len(array), -1).any(axis=1)))
        raise CardError(f"row {row} {quoted(array[row].tolist(), 80)}: holds a null")
    if array.dtype.kind in "iu":
        return np.asarray(array)
    if not array.size:
        return np.empty(array.shape, np.uint8)
    row, why = 0, f"card numbers must be integers, not {array.dtype}"
    if array.dtype.kind == "f":
        for start in range(0, len(array), CHUNK):
            part = array[start : start + CHUNK]
            odd = (part != np.floor(part)).reshape(len(part), -1).any(axis=1)
            if odd.any():
                row = start + int(odd.argmax())
                why = "holds a null" if np.isnan(array[row]).any() else why
                break
    raise CardError(f"row {row} {quoted(array[row : row + 1].tolist()[0], 80)}: {why}")


def _arrow_column(hands: Any) -> native.TextColumn | None:
    if isinstance(hands, np.ndarray) or hasattr(type(hands), "columns"):
        return None
    try:
        if hasattr(hands, "__arrow_c_array__"):
            return native.column_from_array(*hands.__arrow_c_array__())
        if hasattr(hands, "__arrow_c_stream__"):
            return native.column_from_stream(hands.__arrow_c_stream__())
    except Exception as error:
        # pandas can export only with PyArrow installed, and only a column of one type.
        if not hasattr(hands, "__array__"):
            raise DealError(f"the Arrow column cannot be read: {error}") from error
    return None


def _from_arrow(deck: Deck, column: native.TextColumn) -> TextBatch:
    spelling = native_spelling(deck)

    def item(row: int) -> str | None:
        text = column.text_at(row)
        return None if text is None else text.decode("utf-8", "replace")

    def encode(start: int, cards: Numbers, widths: Numbers, threads: int) -> None:
        column.encode(spelling, start, cards, widths, threads)

    return TextBatch(deck, len(column), item, encode)


def _from_sequence(deck: Deck, hands: Sequence[Any] | NDArray[Any]) -> TextBatch:
    spelling = native_spelling(deck)

    def item(row: int) -> Any:
        value = hands[row]
        return value.tolist() if isinstance(value, np.ndarray | np.generic) else value

    def encode(start: int, cards: Numbers, widths: Numbers, threads: int) -> Numbers | None:
        part = hands[start : start + len(widths)]
        items = part.tolist() if isinstance(part, np.ndarray) else part
        if not isinstance(items[0], str):
            try:
                if isinstance(items[0][0], str) and all(map(all, items)):
                    items = [row if isinstance(row, str) else " ".join(row) for row in items]
                elif (array := np.array(items)).dtype.kind in "iu" and array.ndim == 2:
                    return array
            except (TypeError, ValueError, LookupError, OverflowError):
                pass  # uneven rows are read one by one
        spelling.encode_list(tuple(items), cards, widths)
        return None

    return TextBatch(deck, len(hands), item, encode)


def as_bytes(numbers: Numbers) -> NDArray[np.uint8]:
    """One block of bytes for the kernel. A number that is no byte becomes 255, which is no card."""
    if numbers.dtype != np.uint8 and numbers.size and (numbers.min() < 0 or numbers.max() > 255):
        numbers = np.where((numbers < 0) | (numbers > 255), np.uint8(255), numbers.astype(np.uint8))
    return np.ascontiguousarray(numbers, np.uint8)
