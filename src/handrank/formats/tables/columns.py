"""Which columns of a table hold the hands and the board. Where that is not plain, it asks."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from handrank.cards.deck import Deck, catalog
from handrank.errors import InputError, listed, quoted, suggestion
from handrank.formats.lines.rules import LineRules, words_of

_STREETS = ("community", "board", "flop", "turn", "river")
_BOARD = re.compile(rf"(?:the )?({'|'.join(_STREETS)})(?: \d+)?(?: ?cards?)?(?: \d+| [a-e])?")
_STREET_SIZES = {"flop": 3, "turn": 1, "river": 1}
_HAND_WORDS = {"hand", "hands", "hole", "card", "cards", "pocket", "holding", "player", "seat", "p"}
_HAND_WORDS |= {"hero", "villain", "dealer", "h", "c"}
# Words for columns that are no hand, though their cells may look like one.
_NOTE_WORDS = {"note", "notes", "comment", "comments", "remarks"}
_NUMBER_WORDS = {"no", "nr", "num", "number"}
_OTHER_WORDS = {*_NUMBER_WORDS, "id", "index", "row", "line", "date", "time", "year"}
_OTHER_WORDS |= {*_NOTE_WORDS, "name", "names", "initials"}
_OTHER_WORDS |= {"pot", "bet", "stack", "chips", "amount", "score", "table", "round", "zip", "code"}
_NOT_IN_PLAY = {"winner", "winners", "winning", "best", "result", "expected", "dead", "burn"}
_NOT_IN_PLAY |= {"discard", "discards", "discarded", "muck", "mucked"}
_ASK = "name the hands with --columns"


class Columns(NamedTuple):
    seats: list[list[int]]  # the columns of each
    names: list[str]
    board: list[int]
    board_sizes: list[int]  # the cards due in each of its columns, or 0 for any number
    blank: list[int]  # passed over only because nothing was seen in them


class Cell(NamedTuple):
    cards: int  # 0 unless it is nothing but cards
    nearly: bool  # cards, or cards with a slip
    length: int  # without marks and spaces


def read_cell(deck: Deck, text: str) -> Cell:
    words = words_of(text[:300])
    found = [catalog(deck).spelling.cards_within(word) for word in words]
    cards, covered = sum(count for count, _ in found), sum(size for _, size in found)
    joined = "".join(words)
    if cards and covered == len(joined):
        return Cell(cards, True, len(joined))
    whole = sum(size == len(word) for (_, size), word in zip(found, words, strict=True))
    slip = 2 * whole >= len(words) > 1 or (len(words) == 1 and 2 * covered >= len(joined))
    if cards < 2 and joined.isalpha() and (joined.istitle() or len(joined) == 3):
        return Cell(0, False, len(joined))  # Sam and Adam are people, though each holds an ace
    # Ranks with suits of another language, say.
    ranks = joined.upper().replace("10", "T")[::2]
    slip |= len(ranks) > 3 and set(ranks) <= set(deck.ranks) and not joined.isdigit()
    return Cell(0, slip, len(joined))


def says_nothing(text: str) -> bool:
    """Whether a cell leaves it open that its column is a player's."""
    return text.strip(" \t-").lower() in ("", "fold", "folded")


def plain_name(name: str) -> str:
    return " ".join(name.lower().split())


def street_of(name: str) -> str | None:
    match = _BOARD.fullmatch(" ".join(_words(name)))
    return match and match[1]


def is_no_seat(name: str) -> bool:
    """Whether a column of this name would be misread if it were taken for a player's."""
    return bool(street_of(name) or set(_words(name)) & {*_NOT_IN_PLAY, "id"})


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _family(name: str) -> str | None:
    """The same for `hand 1` and `hand 2`, or `hand A` and `hand B`; None outside such a series."""
    words = _words(name)
    series = ["#" if w.isdigit() or (len(w) == 1 and i) else w for i, w in enumerate(words)]
    return " ".join(series) if "#" in series else None


def find(header: Sequence[str], name: str, option: str) -> int:
    for fold in (str.strip, plain_name):
        places = [index for index, cell in enumerate(header) if fold(cell) == fold(name)]
        if len(places) == 1:
            return places[0]
        if places:
            raise InputError(f"{option}: two columns are named {quoted(name)}; rename one")
    hint = suggestion(name, [cell[:40] for cell in header if cell])
    raise InputError(f"{option}: there is no column {quoted(name)}; {hint}")


def choose_columns(
    header: Sequence[str], rows: Sequence[Sequence[str]], rules: LineRules, named: Sequence[str]
) -> Columns:
    samples = []
    for index in range(len(header)):
        texts = [row[index] for row in rows if index < len(row) and not says_nothing(row[index])]
        # Spread out, so that a run of odd rows at the top cannot decide.
        texts = texts[:: max(1, len(texts) // 40)]
        samples.append([read_cell(rules.deck, text) for text in texts])
    hands = [find(header, name, "--columns") for name in named]
    board, board_sizes = _board(header, samples, rules)
    hands = [index for index in hands if index not in board]
    if len(set(hands)) < len(hands):
        raise InputError("--columns: a column is named twice")
    others = [index for index in range(len(header)) if index not in board]
    if not named:
        hands = _guess_hands(
            header, {index: samples[index] for index in others}, rules, bool(board)
        )
    if not hands:
        raise InputError(
            f"no column holds hands of {rules.game(bool(board)).name}; {_ASK}, or the game with -g"
        )
    unseen = [index for index in others if index not in hands and not samples[index]]
    blank = [] if named else [i for i in unseen if not set(_words(header[i])) & _NOTE_WORDS]
    single = [index for index in hands if _usual_size(samples[index]) == 1]
    several = [index for index in hands if _usual_size(samples[index]) > 1]
    if single and not several:
        return Columns(*_group(header, hands, rules, bool(board)), board, board_sizes, blank)
    if single and not named:
        one, other = quoted(header[single[0]]), quoted(header[several[0]])
        raise InputError(f"column {one} holds single cards, but {other} whole hands; {_ASK}")
    names = [header[index] or str(seat) for seat, index in enumerate(hands, 1)]
    return Columns([[index] for index in hands], names, board, board_sizes, blank)


def _board(
    header: Sequence[str], samples: Sequence[Sequence[Cell]], rules: LineRules
) -> tuple[list[int], list[int]]:
    """The board's columns in the order dealt, and the cards due in each."""
    streets = {index: street for index, name in enumerate(header) if (street := street_of(name))}
    full = rules.game(True).board
    if not rules.deck.suits and not full:
        return [], []
    # Without a flop, a "turn" or "board" in which no cell is like cards means something else.
    with_cards = {i for i in streets if any(cell.nearly for cell in samples[i]) or not samples[i]}
    if "flop" in (streets[index] for index in with_cards):
        with_cards |= {index for index in streets if streets[index] in _STREET_SIZES}
    board = sorted(with_cards, key=lambda index: (_STREETS.index(streets[index]), index))
    names = [streets[index] for index in board]
    is_usual = full == 5 and "flop" in names
    return board, [_STREET_SIZES.get(n, 0) * (is_usual and names.count(n) == 1) for n in names]


def _usual_size(cells: Sequence[Cell]) -> int:
    sizes = [cell.cards for cell in cells if cell.cards]
    return max(sizes, key=sizes.count, default=0)


def _is_digits_with_a_slip(cell: Cell, sizes: set[int]) -> bool:
    return cell.nearly and cell.length > 3 and any(abs(cell.length - size) <= 1 for size in sizes)


def _guess_hands(
    header: Sequence[str], samples: dict[int, list[Cell]], rules: LineRules, with_board: bool
) -> list[int]:
    sizes, bare = set(rules.sizes(with_board)), not rules.deck.suits
    sure: list[int] = []
    unnamed: list[int] = []
    doubtful: list[int] = []
    for index, cells in samples.items():
        words, size = set(_words(header[index])), _usual_size(cells)
        mostly = 2 * sum(cell.nearly for cell in cells) >= len(cells) > 0
        if words & _HAND_WORDS and _family(header[index]):  # "hand no. 2" is no hand's number
            other = bool(words & _OTHER_WORDS - _NUMBER_WORDS)
        else:
            other = bool(words & _OTHER_WORDS) or "#" in header[index]
        for_hands = bool(words & _HAND_WORDS) and not other
        # With bare digits for cards, any number looks like some.
        fits = size in sizes or not bare or (size > max(sizes) and size % min(sizes) == 0)
        if words & _NOT_IN_PLAY or other:
            if mostly and size > 1 and fits and not (bare and other):
                doubtful.append(index)
        elif mostly and (fits or (for_hands and (size != 1 or _family(header[index])))):
            (sure if for_hands or not bare else unnamed).append(index)
        elif any(cell.cards in sizes and cell.cards > 1 for cell in cells) and not bare:
            (sure if for_hands else doubtful).append(index)
        elif bare and any(_is_digits_with_a_slip(cell, sizes) for cell in cells):
            doubtful.append(index)
    if sure and unnamed:
        doubtful += unnamed
    hands = sure or unnamed
    if any(_usual_size(samples[index]) > 1 for index in hands):
        # Beside whole hands, a column of players called Ad and Jd holds no cards.
        hands = [
            i for i in hands if _usual_size(samples[i]) > 1 or _words(header[i])[:1] != ["player"]
        ]
    # A slip, or a seat that is empty at first, is no reason to ignore a column of the same series.
    families = {_family(header[index]) for index in hands} - {None}
    hands = [i for i in samples if i in hands or _family(header[i]) in families]
    if doubtful := [index for index in doubtful if index not in hands]:
        names = listed((quoted(header[index]) for index in doubtful[:5]), "and")
        raise InputError(f"the cards in {names} may or may not be a hand in play; {_ASK}")
    return hands


def _owner(name: str) -> str:
    """A card column's name without the card's own number: `p1` of `p1_card2` or `card2_p1`."""
    for pattern in (
        r"(?i)(card|(?<![a-z])c)[\W_]*(\d+|[a-z])(?![a-z\d])",
        r"(?i)(\d+|(?<=[\d\W_])[a-z])\W*$",
    ):
        rest, count = re.subn(pattern, "", name, count=1)
        if count:
            return rest.strip(" _-.:#")
    return name


def _group(
    header: Sequence[str], cards: list[int], rules: LineRules, with_board: bool
) -> tuple[list[list[int]], list[str]]:
    """Makes hands of columns that hold a card each: by their names, or else in order."""
    sizes = rules.sizes(with_board)
    owners: dict[str, list[int]] = {}
    owner = ""
    for index in cards:
        if header[index]:  # else it is under the merged cell to its left
            is_merged = index + 1 in cards and not header[index + 1]
            owner = header[index] if is_merged else _owner(header[index])
        owners.setdefault(owner, []).append(index)
    if 1 < len(owners) < len(cards):
        counts = {len(columns) for columns in owners.values()}
        if len(counts) == 1 and counts <= set(sizes):
            return list(owners.values()), list(owners)
        if not rules.hand_size:
            found = listed(
                (f"{len(c)} for {quoted(name)}" for name, c in list(owners.items())[:5]), "and"
            )
            raise InputError(
                f"the card columns make no equal hands of this game ({found}); {_ASK} "
                f"and --hand-size"
            )
    size = sizes[0] if len(cards) % sizes[0] == 0 or len(cards) not in sizes else len(cards)
    if len(cards) % size:
        raise InputError(
            f"{len(cards)} card columns make no whole hands of {size}; {_ASK} and --hand-size"
        )
    seats = [cards[start : start + size] for start in range(0, len(cards), size)]
    return seats, [str(seat) for seat in range(1, len(seats) + 1)]
