"""The players of an equity call, and the deal that they are in."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from handrank.analysis.ranges.draft import Draft, read_draft
from handrank.analysis.ranges.patterns import HandPattern, by_card, numbering
from handrank.analysis.ranges.range import Range, as_range, dealt_range, game_of, hands_of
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
from handrank.display.notes import warn
from handrank.engine.engines import engine_for
from handrank.errors import CardError, DealError, HandrankError, RangeError, located, quoted
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.rule_file import GameLike, choose_game
from handrank.rules.sizes import check_board_fits, completed_size, hole_sizes, order_counts

MAX_PLAYERS, MAX_BOARDS = 10, 24


class UnreadablePlayer(CardError, RangeError):
    """Text that is neither cards nor a range. Callers may be catching either error."""


class Player(NamedTuple):
    """Holds these cards, or one combination of a range, and random others."""

    cards: bytes
    range: Range | None = None


class OpenDeal(NamedTuple):
    """A deal with cards still to come: all that equity depends on."""

    game: Game
    players: tuple[Player, ...]
    board: bytes
    dead: bytes
    own: int  # the size of each finished hand
    other_boards: tuple[bytes, ...] = ()

    @property
    def gone(self) -> bytes:
        """The cards that no player can be dealt."""
        held = b"".join(player.cards for player in self.players)
        return held + self.board + self._off_the_first_board

    @property
    def _off_the_first_board(self) -> bytes:
        if not self.other_boards:
            return self.dead
        return self.dead + b"".join(_dealt_once([self.board, *self.other_boards])[1:])

    def label(self, seat: int) -> str:
        player = self.players[seat]
        if player.range is not None:
            return str(player.range)
        cards = catalog(self.game.deck).write(player.cards)
        if self.is_known(seat):
            return cards
        return f"{cards} + random" if cards else "random"

    def is_known(self, seat: int) -> bool:
        return len(self.players[seat].cards) == self.own

    def may_be_range(self) -> bool:
        """Whether the hands of any player are few enough to list, with no regard to order."""
        return self.own == 2 and not order_counts(self.game)

    def hand_size(self, seat: int) -> int:
        """The cards of the hands that a seat's equity is broken down by."""
        given = self.players[seat].range
        return self.own if given is None else hands_of(given).size

    def cards_after_range(self, seat: int) -> int:
        """Those that come at random after a range's own, as after a start in stud."""
        return self.own - self.hand_size(seat)

    def contest(self, listed: Iterable[int] = (), filled: Iterable[int] = ()) -> native.Contest:
        """For the kernel. Some seats that have no range may be given one.

        A `listed` seat gets all the hands that it may hold, and a `filled` one keeps its cards, and
        gets all the ways to fill its hand.
        """
        hands = [player.cards for player in self.players]
        ranges: list[native.Hands | None] = [None] * len(hands)
        seats = {*listed, *(seat for seat, p in enumerate(self.players) if p.range is not None)}
        for seat in sorted(seats):
            hands[seat], ranges[seat] = b"", self.possible_hands(seat)
        for seat in set(filled) - seats:
            ranges[seat] = self._hands_with(self.own - len(hands[seat]), b"", self.gone)
        scorers = engine_for(self.game).scorers(self.own, self.game.board)
        deal = native.Deal(*scorers, hands, self.board, self._off_the_first_board)
        return native.Contest(deal, ranges, self.other_boards)

    def _hands_with(self, size: int, held: bytes, gone: bytes) -> native.Hands:
        deck = numbering(self.game.deck)
        hands = deck.hands(size, [HandPattern(tuple(held))])
        return hands.dealable(by_card(cards_left(deck.deck, gone)), deck.unlimited)

    def possible_hands(self, seat: int) -> native.Hands:
        """What a player may hold, given the cards that are known to be elsewhere."""
        held, given = self.players[seat]
        others = (player.cards for other, player in enumerate(self.players) if other != seat)
        gone = b"".join(others) + self.board + self._off_the_first_board
        if given is None:
            return self._hands_with(self.own, held, gone)
        hands = hands_of(given, gone)
        if not len(hands):
            named = f" {str(given)[:60]}" if given else ""
            raise RangeError(f"player {seat + 1}: no hand of the range{named} is left in the deck")
        return hands


Question = OpenDeal  # its name in saved pickles


def read_open_deal(
    players: Iterable[Any],
    board: Cards | None,
    dead: Cards | None,
    game: GameLike | None,
    boards: Iterable[Cards | None] | None = None,
) -> OpenDeal:
    given = as_list(players, "players")
    chosen = choose_game(_game_of_ranges(given) if game is None else game, with_board=True)
    if not 2 <= len(given) <= MAX_PLAYERS:
        raise DealError(f"equity takes 2 to {MAX_PLAYERS} players, not {len(given):,}")
    deck = chosen.deck
    seated, own = _seat_players(chosen, given)
    on_boards = _read_boards(chosen, board, boards)
    gone = read_part(deck, dead, "the dead cards")
    shared, *others = on_boards.values()
    parts = [(f"player {seat}", player.cards) for seat, player in enumerate(seated, 1)]
    parts += zip(on_boards, _dealt_once([shared, *others]), strict=True)
    parts.append(("the dead cards", gone))
    check_supply(deck, parts)
    to_come = sum([own - len(player.cards) for player in seated])
    to_come += sum([chosen.board - len(cards) for cards in on_boards.values()])
    check_room(deck, sum([len(cards) for _, cards in parts]), to_come)
    if not gone and all(len(player.cards) in (0, own) for player in seated):
        warn_of_draws(chosen)
    return OpenDeal(chosen, tuple(seated), shared, gone, own, tuple(others))


def _read_boards(
    game: Game, board: Cards | None, boards: Iterable[Cards | None] | None
) -> dict[str, bytes]:
    """By the names that messages give them."""
    given = [board] if boards is None else as_list(boards, "boards")
    if boards is not None and read_part(game.deck, board, "the board"):
        raise DealError("give either board or boards, not both")
    if not 1 <= len(given) <= MAX_BOARDS:
        raise DealError(f"equity takes 1 to {MAX_BOARDS} boards, not {len(given):,}")
    if len(given) > 1 and not game.board:
        raise DealError(f"{game.name} has no board, so it cannot have {len(given)} of them")
    found = {}
    for place, cards in enumerate(given, 1):
        name = f"board {place}" if len(given) > 1 else "the board"
        found[name] = read_part(game.deck, cards, name)
        check_board_fits(game, len(found[name]))
    return found


def _dealt_once(boards: list[bytes]) -> list[bytes]:
    if len(boards) == 1:
        return boards
    from handrank.analysis.showdown.boards import dealt_once  # slow to import, and seldom needed

    return dealt_once(boards)


def warn_of_draws(game: Game) -> None:
    """For a question about whole hands, whose asker may expect the game's draws to be played."""
    if game.draws:
        warn(
            f"{game.name} has a draw, but here the hands stand as they are; for a draw, give only "
            "the cards that are kept"
            + ", and the discards as dead"
            * (not catalog(game.deck).unlimited)
        )


def _game_of_ranges(players: list[Any]) -> Game | None:
    """With no game named, ranges that were made for another game than the usual one name it."""
    games = {game_of(player) for player in players if isinstance(player, Range)}
    if not games:
        return None
    games.discard(choose_game(None, with_board=True))
    if len(games) > 1:
        names = " and ".join(sorted(other.name for other in games))
        raise RangeError(f"the ranges are of {names}; say which is played, with game=")
    return games.pop() if games else None


def _seat_players(game: Game, given: list[Any]) -> tuple[list[Player], int]:
    """Every hand is filled to the size that the largest calls for."""
    read: list[bytes | Range | Draft] = []
    seated, range_sizes, most_cards, seat = [], [], 0, 0
    try:
        for seat, player in enumerate(given):  # noqa: B007 (named in the error)
            read.append(found := _read_player(game, player))
            if isinstance(found, bytes):
                completed_size(game, len(found))
                most_cards = max(most_cards, len(found))
            else:
                range_sizes.append(found.size if isinstance(found, Draft) else hands_of(found).size)
        own = max(range_sizes, default=0)
        if most_cards > own or not own:
            own = completed_size(game, most_cards)
        for seat, found in enumerate(read):  # noqa: B007
            if isinstance(found, bytes):
                seated.append(Player(found))
            elif isinstance(found, Draft) and found.is_any_hand and own > 2:
                seated.append(Player(b""))  # the same, with no list of millions of hands
            else:
                seated.append(Player(b"", dealt_range(found, game, own)))
    except HandrankError as error:
        raise located(error, f"player {seat + 1}") from None
    return seated, own


def _read_player(game: Game, player: Any) -> bytes | Range | Draft:
    if isinstance(player, Range):
        return as_range(player, game)
    if player is None:
        raise DealError('is None; write "random" for unknown cards, and leave out folded players')
    if isinstance(player, Mapping):
        return read_draft(player, game)
    if not isinstance(player, str):
        return read_cards(game.deck, player)
    if player.strip().lower() == "random":
        return b""
    try:
        cards = bytes(card for _, _, card in catalog(game.deck).spelling.tokens(player))
    except CardError as card_error:
        try:
            return read_draft(player, game)
        except RangeError as error:
            if 2 in hole_sizes(game) and numbering(game.deck).usual:
                raise
            raise UnreadablePlayer(f"{card_error}; as a range, {error}") from None
    if len(cards) > max(hole_sizes(game)) and (several := _several_hands(game, player)):
        return several
    return _several_starts(game, player) or cards


def _several_starts(game: Game, text: str) -> Draft | None:
    """`KhKs2d,KcKd2h` is two starts in stud, and `KhKs,2d` one hand with its up card."""
    if not game.first:
        return None
    spelling = catalog(game.deck).spelling
    sizes = [size for part in re.split("[,;\n]", text) if (size := len(spelling.tokens(part)))]
    if len(sizes) < 2:
        return None
    if min(sizes) >= game.first:
        return read_draft(text, game)
    if min(sizes) == max(sizes) > 1:
        warn(
            f"{quoted(text)} is read as one hand; for several starts, give each its "
            f"{game.first} cards, with * for any card"
        )
    return None


def _several_hands(game: Game, text: str) -> Draft | None:
    """`AhKh AsKs` is a range. Anything less than whole hands is more likely a card too many."""
    try:
        draft = read_draft(text, game)
        draft.layers(draft.size)
    except RangeError:
        if re.search(r"[^\s,]{3}\s*,", text):
            raise
        return None
    whole = {entry.term.written for entry in draft.entries} == {draft.size}
    grouped = "[/" in text or ("," in text and min(e.term.written for e in draft.entries) > 1)
    return draft if whole or grouped else None
