"""What a column's name says of its role."""

import re
from collections.abc import Sequence

from handrank.errors import InputError, quoted, suggestion

STREETS = ("flop", "turn", "river")
_WHOLE_BOARD = {"board", "community", "common", "communal", "shared", "runout"}
_BOARD_FILLERS = {"the", "and", "card", "cards", "a", "b", "c", "d", "e"}
_SYNONYMS = {
    r"(?:4 th|fourth) street|street 4": "turn",
    r"(?:5 th|fifth) street|street 5": "river",
    r"run out": "runout",
}
_OF_THE_BOARD = {"board", "community", "runout", "flop", "turn", "streets"}
# These may also be a person's name, or a place at the table.
_NEAR_THE_BOARD = {"river", "street", "middle", "centre", "center", "rest", "remaining", "later"}
_NEAR_THE_BOARD |= _WHOLE_BOARD

PLAYER_WORDS = {"hand", "hands", "player", "seat", "p", "hero", "villain", "dealer"}
CARD_WORDS = {"card", "cards", "c", "hole", "pocket"}
_OWNED_WORDS = {*PLAYER_WORDS, "hole", "pocket", "holding", "h"}
_HAND_WORDS = {*_OWNED_WORDS, *CARD_WORDS}
_SEAT_WORDS = {"me", "you", "opponent", "opp", "button", "btn", "blind", "sb", "bb", "utg"}
_SEAT_WORDS |= {"cutoff", "co", "hijack", "hj", "lojack", "lj", "mp"}

# Words for columns that are no hand, though their cells may look like one.
_NOTE_WORDS = {"note", "notes", "comment", "comments", "remarks"}
_DESCRIPTION_WORDS = {"type", "kind", "class", "category", "range", "starting", "combo"}
_NUMBER_WORDS = {"no", "nr", "num", "number"}
_OTHER_WORDS = {*_NUMBER_WORDS, "id", "index", "row", "line", "date", "time", "year"}
_OTHER_WORDS |= {*_NOTE_WORDS, "name", "names", "initials"}
_OTHER_WORDS |= {"pot", "bet", "stack", "chips", "amount", "score", "table", "round", "zip", "code"}
_OUT_OF_PLAY = {"winner", "winners", "winning", "best", "result", "expected", "nuts", "outs"}
_OUT_OF_PLAY |= {"dead", "burn", "burned", "burnt", "exposed", "removed", "unused", "deck"}
_OUT_OF_PLAY |= {"discard", "discards", "discarded", "muck", "mucked", "fold", "folds", "folded"}
_OUT_OF_PLAY |= {"mucks", "folding", "passed", "out", "inactive", "flashed", "rabbit", "stub"}
_OUT_OF_PLAY |= {"extra", "spare"}


def name_words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def plain_name(name: str) -> str:
    return " ".join(name.lower().split())


def _parted(name: str) -> list[str]:
    """Its words, where those for the board and for cards may be run together: `turnriver`."""
    words = " ".join(name_words(name))
    return re.sub(r"(?<=flop)(?=turn)|(?<=turn)(?=river)|(?=cards?\b)", " ", words).split()


def board_parts(name: str) -> list[str]:
    """The streets, or "board", of a name that is made of words for the board and nothing else."""
    text = " ".join(_parted(name))
    for pattern, word in _SYNONYMS.items():
        text = re.sub(pattern, word, text)
    words = [word for word in text.split() if not word.isdigit() and word not in _BOARD_FILLERS]
    if not set(words) <= {*_WHOLE_BOARD, *STREETS}:
        return []
    return [word for word in words if word in STREETS] or ["board"] * bool(words)


def mentions_the_board(name: str, would_fit: bool) -> bool:
    """A word that has other meanings counts only if the cards would fit on the board."""
    words = _OF_THE_BOARD | _NEAR_THE_BOARD if would_fit else _OF_THE_BOARD
    return bool(board_parts(name) or words.intersection(_parted(name)))


def is_out_of_play(name: str) -> bool:
    words = _parted(name)
    return not _OUT_OF_PLAY.isdisjoint(words) or words == ["burns"]  # but Ann Burns plays


def is_of_folding(name: str) -> bool:
    return not {"fold", "folded", "mucked"}.isdisjoint(name_words(name))


def is_a_description(name: str) -> bool:
    """Whether shorthand such as `AKs` is to be expected under it."""
    return not _DESCRIPTION_WORDS.isdisjoint(name_words(name))


def is_a_note(name: str) -> bool:
    return not _NOTE_WORDS.isdisjoint(name_words(name))


def is_other_data(name: str) -> bool:
    """Whether it names an id, an amount, a person or the like."""
    words = set(name_words(name))
    if words & _HAND_WORDS and series_of(name):  # "hand no. 2" is no hand's number
        return bool(words & _OTHER_WORDS - _NUMBER_WORDS)
    return bool(words & _OTHER_WORDS) or "#" in name[1:] or name == "#"


def names_a_hand(name: str) -> bool:
    return not _HAND_WORDS.isdisjoint(name_words(name)) and not is_other_data(name)


def names_an_owner(name: str) -> bool:
    """Whether it says that its cards are a player's, which the word "cards" alone does not."""
    words = name_words(name)
    return bool((_OWNED_WORDS | _SEAT_WORDS).intersection(words)) and not is_other_data(name)


def is_no_seat(name: str) -> bool:
    """Whether a column of this name would be misread if it were taken for a player's."""
    return bool(board_parts(name)) or is_out_of_play(name) or "id" in name_words(name)


def series_of(name: str) -> str | None:
    """The same for `hand 1` and `hand 2`, or `hand A` and `hand B`; None outside such a series."""
    words = name_words(name)
    if words in (["hero"], ["villain"]):
        return "hero #"
    series = ["#" if w.isdigit() or (len(w) == 1 and i) else w for i, w in enumerate(words)]
    return " ".join(series) if "#" in series else None


def find(header: Sequence[str], name: str, option: str) -> int:
    """By its name, or else by its number from 1."""
    for fold in (str.strip, plain_name, lambda text: plain_name(text).lstrip("# ") or "#"):
        places = [index for index, cell in enumerate(header) if cell and fold(cell) == fold(name)]
        if len(places) == 1:
            return places[0]
        if places:
            raise InputError(f"{option}: two columns are named {quoted(name)}; rename one")
    if name.isdecimal() and len(name) < 6 and 1 <= int(name) <= len(header):
        return int(name) - 1
    names = [cell[:40] for cell in header if cell]
    hint = suggestion(name, names) if names else f"give a number from 1 to {len(header)}"
    raise InputError(f"{option}: there is no column {quoted(name)}; {hint}")


def label(header: Sequence[str], index: int) -> str:
    return quoted(header[index]) if header[index] else f"column {index + 1}"
