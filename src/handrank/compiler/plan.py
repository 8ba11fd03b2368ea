"""A plan: all that the kernel is told about how to score one size of hand by one ranking."""

from typing import Literal, NamedTuple

from handrank.compiler.sight import SuitGroup

NO_CARD = 255
NEVER = 255

#: How a row becomes a place in a table.
#:
#: ordered    its kinds, as the digits of a number
#: unordered  its kinds sorted, as the number of that multiset
#: sums       a perfect hash of the sum of its kinds
#: split      the board by sums, and each part of the own cards that may play as a multiset
#: subsets    it has no table, and takes the best of some narrower rows
Method = Literal["ordered", "unordered", "sums", "split", "subsets"]
TieBreak = Literal["groups", "position", "groups, then suits", "position, then suits"]


class Kinds(NamedTuple):
    """The cards that one table need not tell apart. All the wild cards are often one kind."""

    of: bytes  # by card number; 0 for a number that is no card
    examples: bytes  # a card of each kind; NO_CARD for the kind that the table passes over
    supply: bytes  # as far as one row can use it


class SecondLook(NamedTuple):
    """Another table, for the rows in which one group of suits is seen."""

    group: SuitGroup
    kinds: Kinds
    looked_at: int  # a bit for each group that its entries take into account
    shares_with: int  # the first group whose table will do, because their suits may be swapped
    entries: int
    share_of_rows: float


class Plan(NamedTuple):
    own: int
    board: int
    use_own: int | None

    #: A label for each suit. Those of one label may be swapped.
    suit_classes: tuple[int, ...]
    #: For each suit, how many of its cards it takes to matter: 0 for always, or NEVER.
    seen_at: bytes

    method: Method
    kinds: Kinds
    entries: int = 0
    looks: tuple[SecondLook, ...] = ()
    #: If so, a row is worth the best of its looks. If not, a second look replaces the first, and
    #: a row with several groups seen goes through its subsets.
    groups_only_help: bool = False
    #: The places of narrower rows that hold every subset between them, and their plan. They score
    #: the rows of "subsets", and fill the tables of "ordered" and "unordered".
    cover: bytes = b""
    inner: "Plan | None" = None
    #: It is a stage of its own after "sums" where ties go by position, and else is in the tables.
    tie_break: TieBreak = "groups"

    #: Whether the walker may score a class by its ranks and its one suit apart.
    listable: bool = False
    #: Estimates: of the tables' bytes, and in nanoseconds, of a row and of making the tables.
    table_bytes: int = 0
    cost: float = 0.0
    build_cost: float = 0.0
