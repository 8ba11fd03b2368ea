"""The headings of a text log, such as `*** SECOND TURN ***`, and the boards that they deal."""

import re
from functools import lru_cache

from handrank.formats.histories.words import cards_in

_STREET = re.compile(r"\*\*+ ?(?:Dealing )?([\w -]{1,40}?) ?\*\*")
_RUNS = {"SECOND": 1, "THIRD": 2, "2ND": 1, "3RD": 2}
_BOARD_SIZES = {"PRE-FLOP": 1, "FLOP": 3, "TURN": 4, "RIVER": 5}
_LATER_ROUND = re.compile(r"(?<!PRE-)DRAW|[4-7]TH|FOURTH|FIFTH|SIXTH|SEVENTH")


def deal_street(boards: list[bytes], line: str, names_runs: bool) -> bool:
    """Adds the heading's cards to the boards. Returns whether a round of bets begins."""
    size, run, is_new_round = _street(line[:60].partition("[")[0])
    if size and (cards := cards_in(line)):
        while len(boards) <= run:
            boards.append(boards[0] if boards else b"")
        if not names_runs and run == 0:
            if len(boards[0]) >= size:  # a street dealt again
                boards.append(boards[0])
            run = len(boards) - 1
        is_restated = len(cards) > 2  # though perhaps with a gap, which the summary fills
        boards[run] = cards if is_restated else boards[run][: max(0, size - len(cards))] + cards
    return is_new_round


@lru_cache(maxsize=256)
def _street(heading: str) -> tuple[int, int, bool]:
    """The size of the board, the run that it is part of, and whether a round of bets begins."""
    found = _STREET.match(heading)
    words = (found[1].upper().split() if found else None) or [""]
    size = _BOARD_SIZES.get(words[-1], 0)
    # Courchevel turns one card before the first round.
    return size, _RUNS.get(words[0], 0), size > 1 or bool(_LATER_ROUND.search(" ".join(words)))
