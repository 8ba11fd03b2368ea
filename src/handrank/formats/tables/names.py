"""The words by which a column's name tells what it holds."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STREETS = {"flop": 3, "turn": 1, "river": 1}
_WHOLE_BOARD = _words("board community common communal shared runout")
_BOARD_FILLERS = _words("the and card cards a b c d e")
OF_THE_BOARD = _words("board community runout flop turn streets")
# These may also be a person's name, or a place at the table.
NEAR_THE_BOARD = _WHOLE_BOARD | _words("river street middle centre center rest remaining later")

PLAYER = _words("hand hands player seat p hero villain dealer")
CARD = _words("card cards c hole pocket")
HAND = PLAYER | CARD | _words("holding h")
OWNER = HAND - _words("card cards c") | _words(
    "me you opponent opp button btn blind sb bb utg cutoff co hijack hj lojack lj mp"
)

# Columns that are no hand, though their cells may look like one.
NOTE = _words("note notes comment comments remarks")
SHORTHAND = _words("type kind class category range starting combo")
_NUMBER = _words("no nr num number")
_DATA = NOTE | _words(
    "id index row line date time year name names initials "
    "pot bet stack chips amount score table round zip code"
)
TOTALS = _words("total totals sum count average wins won")
FOLDING = _words("fold folded mucked")
_OUT_OF_PLAY = FOLDING | _words(
    "winner winners winning best result expected nuts outs dead burn burned burnt exposed removed "
    "unused deck discard discards discarded muck mucks folds folding passed out inactive flashed "
    "rabbit stub extra spare"
)

_RESPELLINGS = {
    r"(?<=flop)(?=turn)|(?<=turn)(?=river)|(?=cards?\b)": " ",
    r"(?:4 th|fourth) street|street 4": "turn",
    r"(?:5 th|fifth) street|street 5": "river",
    r"run out": "runout",
    r"^burns$": "burn",  # but Ann Burns plays
    r"\bdis card": "discard",
}


def name_words(name: str) -> list[str]:
    """`turnRiver`, `turnriver` and `4th street, river` all give "turn" and "river"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    text = " ".join(re.findall(r"[^\W\d_]+|\d+", spaced))
    for pattern, words in _RESPELLINGS.items():
        text = re.sub(pattern, words, text)
    return text.split()


def plain_name(name: str) -> str:
    return " ".join(name.lower().split())


class Name:
    """What a name says of its column."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.words = words = name_words(text)
        # The same for `hand 1` and `hand 2`, or `hand A` and `hand B`, and empty for other names.
        shape = ["#" if w.isdigit() or (len(w) == 1 and i) else w for i, w in enumerate(words)]
        shape = ["hero", "#"] if words in (["hero"], ["villain"]) else shape
        self.series = " ".join(shape) if "#" in shape else ""
        # Its streets, or "board", if it is made of words for the board and nothing else.
        telling = [word for word in words if not word.isdigit() and word not in _BOARD_FILLERS]
        is_board = bool(telling) and set(telling) <= {*_WHOLE_BOARD, *STREETS}
        self.streets = ([w for w in telling if w in STREETS] or ["board"]) if is_board else []
        # An id, an amount, a person or the like. But "hand no. 2" is no hand's number.
        is_a_number = self.says(_NUMBER) or "#" in text[1:] or text == "#"
        self.is_data = self.says(_DATA) or (is_a_number and not (self.series and self.says(HAND)))
        self.is_out_of_play = self.says(_OUT_OF_PLAY)
        self.is_no_hand = self.is_data or self.is_out_of_play
        self.is_a_hand = self.says(HAND) and not self.is_data
        self.has_an_owner = self.says(OWNER) and not self.is_data

    def says(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)

    def mentions_the_board(self, would_fit: bool) -> bool:
        """A word that has other meanings counts only if the cards would fit on the board."""
        is_near = would_fit and self.says(NEAR_THE_BOARD)
        return bool(self.streets) or self.says(OF_THE_BOARD) or is_near
