from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ._types import Buffer
from .scoring import Scorer

_Stretch: TypeAlias = tuple[int, int, Buffer | None, bytes]

class Spelling:
    def __init__(self, texts: Sequence[str], cards: bytes, run_together: bool, /) -> None: ...
    def encode_list(self, texts: tuple[object, ...], cards: Buffer, widths: Buffer, /) -> None: ...

class HandReader:
    def __init__(
        self,
        spelling: Spelling,
        find_scorer: Callable[[int, int], Scorer | None],
        takes_numbers: bool,
        /,
    ) -> None: ...
    def hand(self, cards: object, board: object) -> tuple[bytes, bytes, int] | None: ...
    def deal(
        self, hands: list[Any], board: object, one_deck: bool
    ) -> tuple[dict[int, bytes], bytes, list[int]] | None: ...

def score_call(
    spelling: Spelling,
    find_scorer: Callable[[int, int], Scorer | None],
    fallback: Callable[..., int],
    /,
) -> Callable[..., int]: ...

class TextColumn:
    def __len__(self) -> int: ...
    def text_at(self, row: int, /) -> bytes | None: ...
    def encode(
        self, spelling: Spelling, first: int, cards: Buffer, widths: Buffer, threads: int, /
    ) -> None: ...

def column_from_array(schema: object, array: object, /) -> TextColumn | None: ...
def column_from_stream(stream: object, /) -> TextColumn | None: ...

class ReadError(Exception): ...

class Scanner:
    def __init__(self, spelling: Spelling, pair: str, form: str, longest_line: int, /) -> None: ...
    def set_wording(
        self,
        head: bytes,
        with_low: bool,
        names: Sequence[tuple[bytes, bytes, bool, bool]],
        joint: bytes,
        /,
    ) -> None: ...
    def set_table(
        self,
        delimiter: str,
        width: int,
        seats: Sequence[Sequence[int]],
        board: Sequence[tuple[int, int]],
        kept: Sequence[tuple[int, bytes]],
        blank: Sequence[int],
        watched: Sequence[int],
        marks: Sequence[str],
        /,
    ) -> None: ...
    def learn_size(
        self,
        high: Scorer,
        low: Scorer | None,
        one_deck: bool,
        bands: Sequence[int],
        categories: Sequence[bytes],
    ) -> bool: ...
    def learn_shape(
        self, gaps: Sequence[bytes], seats: Sequence[int], seat_count: int, own: int, /
    ) -> bool: ...
    def scan_text(self, text: Buffer, first_line: int, threads: int, /) -> list[_Stretch]: ...
    def scan_file(
        self, file: int, begin: int, end: int, first_line: int, threads: int, /
    ) -> list[_Stretch]: ...
    def stream_file(
        self,
        file: int,
        begin: int,
        end: int,
        first_line: int,
        threads: int,
        take: Callable[[list[_Stretch], int], None],
        /,
    ) -> int: ...
