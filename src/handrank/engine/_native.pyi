from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

_Buffer: TypeAlias = Any
_Progress: TypeAlias = Callable[[float], None] | None
_Stretch: TypeAlias = tuple[int, int, _Buffer | None, bytes]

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
    def keys(self, rows: _Buffer, width: int, keys: _Buffer, /) -> None: ...

class Classes:
    def __init__(
        self,
        classifier: Classifier,
        size: int,
        top: int,
        keys: _Buffer,
        values: _Buffer,
        base: int,
        digits: bytes,
        reachable: _Buffer,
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
        self, cards: _Buffer, board: _Buffer | None, scores: _Buffer, threads: int
    ) -> int: ...
    def winners_array(
        self,
        cards: _Buffer,
        board: _Buffer | None,
        active: _Buffer | None,
        one_deck: bool,
        winners: _Buffer,
        threads: int,
    ) -> int: ...

def deal_rows(stock: bytes, unlimited: bool, seed: int, width: int, rows: _Buffer, /) -> None: ...

class Spelling:
    def __init__(self, texts: Sequence[str], cards: bytes, run_together: bool, /) -> None: ...
    def encode_list(
        self, texts: tuple[object, ...], cards: _Buffer, widths: _Buffer, /
    ) -> None: ...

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
        self, spelling: Spelling, first: int, cards: _Buffer, widths: _Buffer, threads: int, /
    ) -> None: ...

def column_from_array(schema: object, array: object, /) -> TextColumn | None: ...
def column_from_stream(stream: object, /) -> TextColumn | None: ...

class ReadError(Exception): ...

class Scanner:
    def __init__(
        self, spelling: Spelling, pair: str, output: str, longest_line: int, /
    ) -> None: ...
    def learn(
        self,
        gaps: Sequence[bytes],
        seats: Sequence[int],
        seat_count: int,
        high: Scorer | None,
        low: Scorer | None,
        one_deck: bool,
    ) -> bool: ...
    def scan_text(self, text: _Buffer, threads: int, /) -> list[_Stretch]: ...
    def scan_file(self, file: int, begin: int, end: int, threads: int, /) -> list[_Stretch]: ...
    def stream_file(
        self,
        file: int,
        begin: int,
        end: int,
        threads: int,
        take: Callable[[list[_Stretch], int], None],
        /,
    ) -> int: ...

def pick_cells(
    text: _Buffer,
    delimiter: str,
    width: int,
    choices: Sequence[tuple[int, str]],
    must_be_empty: Sequence[int],
    /,
) -> tuple[bytes, int]: ...

class Deal:
    def __init__(
        self, high: Scorer, low: Scorer | None, hands: Sequence[bytes], board: bytes, dead: bytes
    ) -> None: ...
    def work(self, ordered: bool, /) -> float: ...
    def count_by_classes(
        self, bands: Sequence[int], ordered: bool, threads: int, progress: _Progress
    ) -> tuple[list[int], int]: ...
    def count_by_dealing(
        self, bands: Sequence[int], threads: int, progress: _Progress
    ) -> tuple[list[int], int]: ...
    def extreme(
        self, highest: bool, order_from: int, order_to: int, progress: _Progress
    ) -> tuple[int, bytes]: ...

class Shares:
    @property
    def seats(self) -> list[tuple[float, float, float, float]]: ...
    @property
    def weight(self) -> float: ...
    @property
    def deals(self) -> float: ...
    @property
    def attempts(self) -> float: ...
    @property
    def by_combo(self) -> list[list[tuple[int, int, float]]]: ...

class Contest:
    def __init__(self, deal: Deal, ranges: Sequence[tuple[bytes, Sequence[float]]], /) -> None: ...
    def matchups_work(self, enough: float, /) -> float: ...
    def sweep_work(self) -> float: ...
    def solve(self, sweep: bool, threads: int, progress: _Progress) -> Shares: ...
    def sample(
        self, trials: int, seed: int, track_all: bool, threads: int, progress: _Progress
    ) -> Shares: ...
