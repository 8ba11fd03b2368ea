"""The next cards that would improve each player's standing."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from handrank.analysis.hands import read_deal
from handrank.cards.card import Card, write_cards
from handrank.cards.deck import catalog
from handrank.cards.frozen import FrozenDict
from handrank.cards.reading import Cards, as_list, cards_left, check_room, check_supply, read_part
from handrank.display.report import Column, Printable, Report, Table, count_column
from handrank.engine.engines import Engine, leaders
from handrank.errors import DealError
from handrank.rules.ranking import weakest_first
from handrank.rules.rule_file import GameLike, choose_game

CardList = tuple[Card, ...]


class PlayerOuts(NamedTuple):
    wins: CardList
    ties: CardList
    by_category: Mapping[str, CardList]


@dataclass(frozen=True, repr=False)
class Outs(Printable):
    """Each field has an entry for each player, and `outs[player]` gives all three of one player.

    `wins` take a player to the sole lead, and `ties` from behind to a share. `by_category` holds
    both, under the category that they make, strongest first.
    """

    wins: tuple[CardList, ...]
    ties: tuple[CardList, ...]
    by_category: tuple[Mapping[str, CardList], ...]
    _standing: tuple[tuple[str, str], ...] = field(kw_only=True)

    def __len__(self) -> int:
        return len(self.wins)

    def __getitem__(self, player: int) -> PlayerOuts:
        return PlayerOuts(self.wins[player], self.ties[player], self.by_category[player])

    def __iter__(self) -> Iterator[PlayerOuts]:
        return map(self.__getitem__, range(len(self)))

    def _report(self) -> Report:
        columns = [Column(name) for name in ("player", "hand", "now", "makes", "to")]
        rows = []
        for seat, player in enumerate(self):
            found = [
                [name, result, len(cards), write_cards(cards)]
                for name, made in player.by_category.items()
                for result, these in (("win", player.wins), ("tie", player.ties))
                if (cards := [card for card in made if card in these])
            ]
            rows += [
                [seat + 1, *self._standing[seat], *row] for row in found or [[None, None, 0, None]]
            ]
        data = {
            "wins": [list(map(str, cards)) for cards in self.wins],
            "ties": [list(map(str, cards)) for cards in self.ties],
            "by_category": [
                {name: list(map(str, cards)) for name, cards in groups.items()}
                for groups in self.by_category
            ],
        }
        totals = [
            f"Player {seat}: {len(player.wins)} to win, {len(player.ties)} to tie."
            for seat, player in enumerate(self, 1)
        ]
        table = Table([*columns, count_column("outs"), Column("cards")], rows)
        return Report([table, "\n".join(totals)], data)


def _standing(
    engine: Engine, hands: list[bytes], board: bytes
) -> tuple[list[int], list[int], list[int]]:
    """The high scores, and who leads each half."""
    high, low = engine.scores(hands, board)
    return high, leaders(high), leaders(low)


def outs(
    hands: Iterable[Cards], board: Cards, *, dead: Cards | None = None, game: GameLike | None = None
) -> Outs:
    """The outs of each hand on the next card of the board.

    >>> [str(card) for card in outs(["AhAd", "KsKc"], "2c 7d 9s").wins[1]]
    ['Kh', 'Kd']
    """
    given, chosen = as_list(hands, "hands"), choose_game(game, with_board=True)
    if len(given) < 2 or any(hand is None for hand in given):
        raise DealError("outs takes two or more hands, and no folded ones")
    if not chosen.board:
        raise DealError(f"{chosen.name} has no board, so it has no outs")
    engine, numbers, shared, _ = read_deal(given, board, chosen, strict=True)
    if len(shared) == chosen.board:
        raise DealError(f"the board is complete with {len(shared)} cards, so no card is to come")
    deck, held = chosen.deck, list(numbers.values())
    gone = read_part(deck, dead, "the dead cards")
    check_supply(deck, [("the deal", b"".join(held) + shared), ("the dead cards", gone)])
    gone += b"".join(held) + shared
    check_room(deck, len(gone), 1)

    scores, high_now, low_now = _standing(engine, held, shared)
    found: list[list[tuple[int, bool, Card]]] = [[] for _ in held]
    for number in sorted(cards_left(deck, gone), reverse=True):
        after, high, low = _standing(engine, held, shared + bytes([number]))
        for seat in {*high, *low}:
            takes_all = {*high, *low} == {seat} != {*high_now, *low_now}
            if takes_all or seat in {*high} - {*high_now} or seat in {*low} - {*low_now}:
                found[seat].append(
                    (engine.high.strength(after[seat]), takes_all, catalog(deck).card[number])
                )

    def grouped(cards: list[tuple[int, bool, Card]]) -> Mapping[str, CardList]:
        strengths = sorted({strength for strength, _, _ in cards}, reverse=True)
        names = [weakest_first(chosen.ranking)[strength - 1].name for strength in strengths]
        groups = (tuple(card for made, _, card in cards if made == s) for s in strengths)
        return FrozenDict(zip(names, groups, strict=True))

    def now(seat: int) -> str:
        ahead = {*high_now, *low_now}
        place = "leads" if ahead == {seat} else "shares" if seat in ahead else "behind"
        return f"{engine.high.category_name(scores[seat])}, {place}"

    return Outs(
        tuple(tuple(card for _, wins, card in cards if wins) for cards in found),
        tuple(tuple(card for _, wins, card in cards if not wins) for cards in found),
        tuple(map(grouped, found)),
        _standing=tuple((catalog(deck).write(cards), now(seat)) for seat, cards in enumerate(held)),
    )
