from collections.abc import Sequence
from typing import Literal

from ._types import Buffer

KEY_FORMAT: int

def vector_path() -> bool: ...
def force_portable(forced: bool, /) -> None: ...

class Deck:
    def __init__(
        self,
        ranks: int,
        suits: int,
        unlimited: bool,
        cards: Sequence[tuple[int, int, int, int, bool]],
        /,
    ) -> None: ...

class Classifier:
    def __init__(self, deck: Deck, suited: int, named: bool, /) -> None: ...
    def keys(self, rows: Buffer, width: int, keys: Buffer, /) -> None: ...

class Classes:
    def __init__(
        self,
        classifier: Classifier,
        size: int,
        top: int,
        keys: Buffer,
        values: Buffer,
        base: int,
        digits: bytes,
        reachable: Buffer,
        /,
    ) -> None: ...
    def position_of(self, score: int, /) -> int: ...
    def value(self, classifier: Classifier, row: bytes, /) -> int: ...

class Scorer:
    def __init__(
        self,
        classes: Classes,
        own: int,
        board: int,
        subsets: bytes,
        use_own: int,
        suits_only_help: bool,
        /,
    ) -> None: ...
    @property
    def method(self) -> Literal["sums", "pairs", "subsets"]: ...
    @property
    def cost(self) -> float: ...
    def score(self, row: bytes, /) -> int: ...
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
