from collections.abc import Sequence

from ._types import Buffer

KEY_FORMAT: int

def vector_path() -> bool: ...
def force_portable(forced: bool, /) -> None: ...
def multisets(supply: Sequence[int], size: int, /) -> bytes: ...

class Deck:
    def __init__(
        self,
        ranks: int,
        suit_classes: Sequence[int],
        unlimited: bool,
        cards: Sequence[tuple[int, int, int, int, bool, int]],
        /,
    ) -> None: ...

class Classifier:
    def __init__(
        self, faces: Sequence[tuple[int, int, int]], groups: Sequence[tuple[int, int]], /
    ) -> None: ...
    def keys(self, rows: Buffer, width: int, looked_at: int, keys: Buffer, /) -> None: ...

class Classes:
    def __init__(
        self,
        deck: Deck,
        classifier: Classifier,
        size: int,
        top: int,
        keys: Buffer,
        values: Buffer,
        span: int,
        weights: Buffer,
        reachable: Buffer,
        /,
    ) -> None: ...
    def position_of(self, score: int, /) -> int: ...

class Scorer:
    def __init__(self, classes: Classes, plan: object, inner: Scorer | None) -> None: ...
    def make_tables(self) -> None: ...
    @property
    def cost(self) -> float: ...
    def score(self, row: bytes, /) -> int: ...
    def cards_in_play(self, row: bytes, /) -> tuple[int, bytes, bool]: ...
    def score_array(
        self, cards: Buffer, board: Buffer | None, scores: Buffer, threads: int
    ) -> int: ...
    def winners_array(
        self,
        cards: Buffer,
        board: Buffer | None,
        active: Buffer | None,
        one_deck: bool,
        winners: Buffer,
        threads: int,
    ) -> int: ...

def deal_rows(stock: bytes, unlimited: bool, seed: int, width: int, rows: Buffer, /) -> None: ...
