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
_NEAR_THE_BOARD = {*_WHOLE_BOARD, *STREETS, "street", "streets", "middle", "centre", "center"}

PLAYER_WORDS = {"hand", "hands", "player", "seat", "p", "hero", "villain", "dealer"}
CARD_WORDS = {"card", "cards", "c", "hole", "pocket"}
_HAND_WORDS = {*PLAYER_WORDS, *CARD_WORDS, "holding", "h"}

# Words for columns that are no hand, though their cells may look like one.
_NOTE_WORDS = {"note", "notes", "comment", "comments", "remarks"}
_NUMBER_WORDS = {"no", "nr", "num", "number"}
_OTHER_WORDS = {*_NUMBER_WORDS, "id", "index", "row", "line", "date", "time", "year"}
_OTHER_WORDS |= {*_NOTE_WORDS, "name", "names", "initials"}
_OTHER_WORDS |= {"pot", "bet", "stack", "chips", "amount", "score", "table", "round", "zip", "code"}
_OUT_OF_PLAY = {"winner", "winners", "winning", "best", "result", "expected", "nuts", "outs"}
_OUT_OF_PLAY |= {"dead", "burn", "burns", "burned", "burnt", "exposed", "removed", "unused", "deck"}
_OUT_OF_PLAY |= {"discard", "discards", "discarded", "muck", "mucked", "fold", "folds", "folded"}


def name_words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def plain_name(name: str) -> str:
    return " ".join(name.lower().split())


def board_parts(name: str) -> list[str]:
    """The streets, or "board", of a name that is made of words for the board and nothing else."""
    text = " ".join(name_words(name)).replace("cards", " cards").replace("card", " card")
    for pattern, word in _SYNONYMS.items():
        text = re.sub(pattern, word, text)
    words = [word for word in text.split() if not word.isdigit() and word not in _BOARD_FILLERS]
    if not set(words) <= {*_WHOLE_BOARD, *STREETS}:
        return []
    return [word for word in words if word in STREETS] or ["board"] * bool(words)


def mentions_the_board(name: str) -> bool:
    return bool(board_parts(name) or _NEAR_THE_BOARD.intersection(name_words(name)))


def is_out_of_play(name: str) -> bool:
    return not _OUT_OF_PLAY.isdisjoint(name_words(name))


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
