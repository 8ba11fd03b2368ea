"""The cards that a question about one hand starts from."""

from typing import NamedTuple

from handrank.analysis.hands import has_cards
from handrank.cards.reading import Cards, check_supply, read_cards, read_part
from handrank.rules.game import Game
from handrank.rules.rule_file import GameLike, choose_game
from handrank.rules.sizes import check_board_fits


class Known(NamedTuple):
    game: Game
    own: bytes
    board: bytes
    dead: bytes

    @property
    def gone(self) -> int:
        return len(self.own) + len(self.board) + len(self.dead)


def read_known(
    own: Cards | None, board: Cards | None, dead: Cards | None, game: GameLike | None
) -> Known:
    chosen = choose_game(game, has_cards(board))
    parts = [("the hand", read_cards(chosen.deck, own))]
    for name, cards in (("the board", board), ("the dead cards", dead)):
        parts.append((name, read_part(chosen.deck, cards, name)))
    check_board_fits(chosen, len(parts[1][1]))
    check_supply(chosen.deck, parts)
    return Known(chosen, *(cards for _, cards in parts))
