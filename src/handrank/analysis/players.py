"""The players of an equity question, and the deal that they are in."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

from handrank.analysis.ranges import Combo, Range
from handrank.cards.deck import catalog
from handrank.cards.reading import (
    Cards,
    as_list,
    cards_left,
    check_room,
    check_supply,
    read_cards,
    read_part,
)
from handrank.engine.compiled import engine_for
from handrank.engine.kernel import Contest, Deal
from handrank.errors import CardError, DealError, HandrankError, RangeError, located
from handrank.rules.game import Game, hole_sizes, order_counts
from handrank.rules.ranking import is_positional
from handrank.rules.rule_file import GameLike, choose_game
from handrank.rules.sizes import check_board_fits, completed_size

MAX_PLAYERS = 10


class Player(NamedTuple):
    """Holds these cards and random others, or one combination of a range."""

    cards: bytes
    range: Range | None = None


class Question(NamedTuple):
    game: Game
    players: tuple[Player, ...]
    board: bytes
    dead: bytes
    own: int  # the size of each finished hand

    def label(self, seat: int) -> str:
        player = self.players[seat]
        if player.range is not None:
            return str(player.range)
        if len(player.cards) == self.own:
            return catalog(self.game.deck).write(player.cards)
        return (
            f"{catalog(self.game.deck).write(player.cards)} + random" if player.cards else "random"
        )

    def name(self, cards: bytes) -> str:
        """A combination's name: run together, and higher card first unless the order counts."""
        deck = self.game.deck
        falling = sorted(
            cards, key=lambda number: (catalog(deck).face[number][0], number), reverse=True
        )
        ordered = cards if is_positional(self.game.ranking) else falling
        return ("" if catalog(deck).spelling.run_together else " ").join(
            str(catalog(deck).card[n]) for n in ordered
        )

    def may_be_range(self) -> bool:
        """Whether any player can be stated as a range, with no change to the answer."""
        return self.own == 2 and not order_counts(self.game)

    def contest(self, as_ranges: Iterable[int] = ()) -> Contest:
        """For the kernel, with the seats of `as_ranges` given as all that they may hold."""
        hands = [player.cards for player in self.players]
        ranges: list[tuple[bytes, list[float]]] = [(b"", [])] * len(hands)
        seats = {*as_ranges, *(seat for seat, p in enumerate(self.players) if p.range is not None)}
        for seat in sorted(seats):
            combos = self._combos(seat)
            hands[seat], ranges[seat] = b"", (bytes(chain(*combos)), list(combos.values()))
        scorers = engine_for(self.game).scorers(self.own, self.game.board)
        return Contest(Deal(*scorers, hands, self.board, self.dead), ranges)

    def _combos(self, seat: int) -> dict[Combo, float]:
        deck, (held, given) = self.game.deck, self.players[seat]
        known = b"".join(player.cards for player in self.players) + self.board + self.dead
        left = cards_left(deck, known)
        if given is not None:
            combos = {
                c: weight for c, weight in given._weights.items() if c[0] in left and c[1] in left
            }
            if not combos:
                raise RangeError(
                    f"player {seat + 1}: no hand of the range {str(given)[:60]} is left in the deck"
                )
            # Only their ratios matter, and tiny weights would vanish when multiplied together.
            most = max(combos.values())
            return {combo: weight / most for combo, weight in combos.items()}
        if held:
            seconds = held[1:] or left
            return {(max(held[0], card), min(held[0], card)): 1.0 for card in seconds}
        twice = {card for card, copies in left.items() if copies > 1 or catalog(deck).unlimited}
        return {(a, b): 1.0 for a in left for b in left if a > b or (a == b and a in twice)}


def read_question(
    players: Iterable[Any], board: Cards | None, dead: Cards | None, game: GameLike | None
) -> Question:
    chosen, given = choose_game(game, with_board=True), as_list(players, "players")
    if not 2 <= len(given) <= MAX_PLAYERS:
        raise DealError(f"equity takes 2 to {MAX_PLAYERS} players, not {len(given):,}")
    deck, read, parts = chosen.deck, [], []
    for seat, player in enumerate(given, 1):
        try:
            read.append(_read_player(chosen, player))
            completed_size(chosen, len(read[-1].cards))
        except HandrankError as error:
            raise located(error, f"player {seat}") from None
        parts.append((f"player {seat}", read[-1].cards))
    own = completed_size(chosen, max([len(player.cards) for player in read]))
    if any(player.range is not None for player in read):
        if max(len(player.cards) for player in read) > 2:
            raise RangeError("a range holds two cards, so no other player can hold more")
        own = 2
    shared, gone = read_part(deck, board, "the board"), read_part(deck, dead, "the dead cards")
    check_board_fits(chosen, len(shared))
    check_supply(deck, [*parts, ("the board", shared), ("the dead cards", gone)])
    known = sum([len(player.cards) for player in read]) + len(shared)
    check_room(deck, known + len(gone), own * len(read) + chosen.board - known)
    return Question(chosen, tuple(read), shared, gone, own)


def _read_player(game: Game, player: Any) -> Player:
    takes_ranges = 2 in hole_sizes(game) and bool(catalog(game.deck).usual_ranks)
    if isinstance(player, Range):
        if not takes_ranges:
            raise RangeError(f"ranges are for games of two usual cards, which {game.name} is not")
        return Player(b"", player)
    if player is None:
        raise DealError('is None; write "random" for unknown cards, and leave out folded players')
    if isinstance(player, str) and player.strip().lower() == "random":
        return Player(b"")
    try:
        cards = read_cards(game.deck, player)
    except CardError as error:
        if not isinstance(player, str):
            raise
        if takes_ranges:
            return Player(b"", Range(player))
        raise CardError(f"{error}; {game.name} takes no ranges") from None
    if (
        takes_ranges
        and len(cards) > max(hole_sizes(game))
        and isinstance(player, str)
        and "," in player
    ):
        return Player(b"", Range(player))
    return Player(cards)
