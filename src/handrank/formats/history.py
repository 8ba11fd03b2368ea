"""Follows the cards of one Poker Hand History (PHH). It knows nothing of betting."""

import re
from typing import Any

from handrank.cards.deck import catalog
from handrank.cards.reading import check_supply, read_cards
from handrank.engine.compiled import engine_for
from handrank.errors import HandrankError, InputError, located, quoted, suggestion
from handrank.formats.verdicts import Verdict
from handrank.rules.game import hole_sizes
from handrank.rules.rule_file import game
from handrank.rules.sizes import check_own_size

# PHH's variant → the game, and its number of draws.
VARIANTS = {
    "FT": ("holdem", 0),
    "NT": ("holdem", 0),
    "NS": ("short-deck", 0),
    "PO": ("omaha", 0),
    "FO/8": ("omaha-hi-lo", 0),
    "F7S": ("stud", 0),
    "F7S/8": ("stud-hi-lo", 0),
    "FR": ("razz", 0),
    "N2L1D": ("deuce-to-seven", 1),
    "F2L3D": ("deuce-to-seven", 3),
    "FB": ("badugi", 3),
}
NO_SHOWDOWN, UNKNOWN_CARDS, SEVERAL_BOARDS = "no showdown", "unknown cards", "more than one board"
_BETTING = ("cc", "cbr", "pb")
_MAX_CARDS = 60

Held = list[int | None]  # None is a card not known


def _field(data: dict[str, Any], key: str, kind: type, example: str) -> Any:
    if not isinstance(data.get(key), kind):
        found = f"not {quoted(data[key])}" if key in data else "and it is missing"
        raise InputError(f"{key}: must be {example}, {found}")
    return data[key]


class History:
    def __init__(self, data: dict[str, Any]) -> None:
        variant = _field(data, "variant", str, "a code such as 'NT'")
        if variant not in VARIANTS:
            raise InputError(
                f"variant: {quoted(variant)} is not known; {suggestion(variant, list(VARIANTS))}"
            )
        name, self._draws_due = VARIANTS[variant]
        self.game = game(name)
        seats = len(_field(data, "starting_stacks", list, "a list with a stack for each seat"))
        names = data.get("players")
        self._names = (
            list(map(str, names)) if isinstance(names, list) and len(names) == seats else []
        )
        self._hands: list[Held] = [[] for _ in range(seats)]
        self._draws = [0] * seats
        self._board: Held = []
        self._folded: set[int] = set()
        self._mucked: set[int] = set()
        self._bet_is_open = False
        for number, action in enumerate(_field(data, "actions", list, "a list of actions"), 1):
            try:
                if not isinstance(action, str):
                    raise InputError("must be text")
                if words := action.partition("#")[0].split():
                    self._act(words)
            except HandrankError as error:
                raise located(error, f"action {number}, {quoted(action)}") from None

    def _seat(self, word: str) -> int:
        digits = word[1:]
        if (
            word[:1] != "p"
            or not digits.isdecimal()
            or len(digits) > 6
            or not 1 <= int(digits) <= len(self._hands)
        ):
            raise InputError(f"{quoted(word)} is not one of the {len(self._hands)} players")
        return int(digits) - 1

    def _cards(self, words: list[str]) -> Held:
        text, cards = "".join(words), list[int | None]()
        if len(text) > 3 * _MAX_CARDS:
            raise InputError("holds too many cards")
        # Only one of a card's rank and suit may be known, which is of no use here.
        for index, part in enumerate(
            re.split(r"(\?[?cdhs]|[2-9TJQKA]\?)", text) if "?" in text else [text]
        ):
            cards += [None] if index % 2 else read_cards(self.game.deck, part)
        return cards

    def _act(self, words: list[str]) -> None:
        verb = words[1] if len(words) > 1 else ""
        self._bet_is_open = verb in ("cbr", "pb")
        if words[0] == "d" and verb == "dh" and len(words) > 3:
            self._add(self._hands[self._seat(words[2])], words[3:])
        elif words[0] == "d" and verb == "db" and len(words) > 2:
            self._add(self._board, words[2:])
        elif words[0] == "d" or verb not in (*_BETTING, "f", "sd", "sm"):
            raise InputError("is not an action of the PHH format")
        elif (seat := self._seat(words[0])) >= 0 and verb == "f":
            self._folded.add(seat)
        elif verb == "sd":
            self._draws[seat] += 1
            self._discard(self._hands[seat], self._cards(words[2:]))
        elif verb == "sm":
            if len(words) == 2:
                self._mucked.add(seat)
            elif words[2:] != ["-"]:
                self._show(seat, self._cards(words[2:]))

    def _add(self, held: Held, words: list[str]) -> None:
        held += self._cards(words)
        if len(held) > _MAX_CARDS:
            raise InputError("deals too many cards")

    def _discard(self, held: Held, cards: Held) -> None:
        for card in cards:
            if card is None and None not in held:
                held[:] = [None] * len(held)  # any of them may have gone
            if card not in held and None not in held:
                raise InputError("discards a card that the player does not hold")
            held.remove(card if card in held else None)

    def _show(self, seat: int, shown: Held) -> None:
        held = self._hands[seat]
        known: Held = [card for card in shown if card is not None]
        known += [card for card in held if card is not None and card not in known]
        size = max(len(held), len(shown))
        if len(known) > size:
            raise InputError("shows other cards than were dealt")
        self._hands[seat] = known + [None] * (size - len(known))

    def _finished(self, seats: list[int]) -> bool:
        game = self.game
        # In stud a last card goes to the board when the deck runs out.
        own = hole_sizes(game)[0] - (0 if game.board else len(self._board))
        dealt = all(
            len(self._hands[seat]) >= own or (game.board and not self._hands[seat])
            for seat in seats
        )
        drawn = all(self._draws[seat] >= self._draws_due for seat in seats)
        return dealt and drawn and len(self._board) >= game.board and not self._bet_is_open

    def verdict(self, file: str, line: int, label: str) -> Verdict | str:
        """Who won, or why there is no result."""
        game, seats = self.game, range(len(self._hands))
        stayed = [seat for seat in seats if seat not in self._folded]
        live = [seat for seat in stayed if seat not in self._mucked]
        if len(stayed) < 2 or not live or (len(live) > 1 and not self._finished(live)):
            return NO_SHOWDOWN
        if game.board and len(self._board) > game.board:
            return SEVERAL_BOARDS
        hands: list[str | None] = [None] * len(seats)
        scores, lows, engine = [0] * len(seats), [0] * len(seats), engine_for(game)
        known = all(
            self._hands[seat] and None not in self._hands[seat] + self._board for seat in live
        )
        if known and self._finished(live):
            board = bytes(card or 0 for card in self._board)
            own = {seat: bytes(card or 0 for card in self._hands[seat]) for seat in live}
            check_supply(game.deck, [*((f"p{s + 1}", own[s]) for s in live), ("the board", board)])
            for seat, cards in own.items():
                cards, shared = (cards, board) if game.board else (cards + board, b"")
                check_own_size(game, len(cards))
                [scores[seat]], [lows[seat]] = engine.scores([cards], shared)
                hands[seat] = catalog(game.deck).write(cards)
        elif len(live) == 1:
            scores[live[0]] = 1  # the others mucked, so this hand wins unseen
        else:
            return UNKNOWN_CARDS
        return Verdict(file, line, engine, hands, scores, lows, self._names, history=label)
