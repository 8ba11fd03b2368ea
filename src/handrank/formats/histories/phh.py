"""Reads one Poker Hand History (PHH) into a record."""

import re
from datetime import datetime, time
from functools import cache
from typing import Any
from zlib import crc32

from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.errors import HandrankError, InputError, located, quoted, suggestion
from handrank.formats.histories.phh_bets import Betting
from handrank.formats.histories.record import (
    CUT_SHORT,
    LAST_SEAT,
    MAX_SEATS,
    NO_TIME,
    UNKNOWN_CARDS,
    Record,
    UnsettledError,
    distinct_names,
    engine_named,
    hand_size,
)
from handrank.rules.sizes import hole_sizes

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
_BETTING = ("cc", "cbr", "pb", "f")
_MAX_CARDS = 60
_SEATS = {f"p{seat + 1}": seat for seat in range(MAX_SEATS)}
_IDENTITY = ("variant", "starting_stacks", "actions", "players", "table", "venue")

Held = list[int | None]  # None is a card not known


def _field(data: dict[str, Any], key: str, kind: type, example: str) -> Any:
    if not isinstance(data.get(key), kind):
        found = f"not {quoted(data[key])}" if key in data else "and it is missing"
        raise InputError(f"{key}: must be {example}, {found}")
    return data[key]


def read_phh_hand(record: Record, data: dict[str, Any]) -> None:
    """A breach of the format raises a `HandrankError`."""
    variant = _field(data, "variant", str, "a code such as 'NT'")
    if variant not in VARIANTS:
        raise InputError(
            f"variant: {quoted(variant)} is not known; {suggestion(variant, list(VARIANTS))}"
        )
    record.game, draws = VARIANTS[variant]
    _read_heading(record, data)
    play = _Play(record, data, draws)
    for number, action in enumerate(_field(data, "actions", list, "a list of actions"), 1):
        try:
            if not isinstance(action, str):
                raise InputError("must be text")
            if words := action.partition("#")[0].split():
                play.act(words)
        except HandrankError as error:
            raise located(error, f"action {number}, {quoted(action)}") from None
    play.finish()


def _read_heading(record: Record, data: dict[str, Any]) -> None:
    count = len(_field(data, "starting_stacks", list, "a list with a stack for each seat"))
    names, numbers = data.get("players"), data.get("seats")
    if not isinstance(names, list) or len(names) != count:
        names = []
    if not isinstance(numbers, list) or [type(number) for number in numbers] != [int] * count:
        numbers = range(1, count + 1)
    record.seat_players(numbers, distinct_names(list(map(str, names))), [0] * count)
    record.button = LAST_SEAT
    record.id = str(data.get("hand", record.id)) or re.split(r"[/\\]", record.file)[-1]
    if isinstance(data.get("currency"), str):
        record.currency = data["currency"]
    if "year" in data:
        try:
            day = datetime(data["year"], data["month"], data["day"])
            record.time = datetime.combine(day, data.get("time", time()))
        except KeyError:
            pass  # the format lets a history give only its year
        except (TypeError, ValueError, OverflowError):
            given = [str(data[key]) for key in ("year", "month", "day", "time") if key in data]
            record.doubt(NO_TIME, quoted(" ".join(given)))
    # Hands are numbered afresh each day and at each table, if at all.
    content = repr([data.get(key) for key in _IDENTITY]).encode(errors="replace")
    place = data.get("hand", record.label[len(record.file) :])
    record.fingerprint = f"{place} {record.time} {crc32(content)}"


class _Play:
    def __init__(self, record: Record, data: dict[str, Any], draws: int) -> None:
        assert record.game is not None
        self._record, self._game, self._draws_due = record, engine_named(record.game).game, draws
        self._spellings = _usual_spellings(record.game)
        self._betting = Betting(record, data)
        self._hands: list[Held] = [[] for _ in record.numbers]
        self._draws = [0] * len(record.numbers)
        self._board: Held = []
        self._reruns_from_flop = False
        self._is_showing = False

    def _seat(self, word: str) -> int:
        if (seat := _SEATS.get(word, len(self._hands))) < len(self._hands):
            return seat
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
        try:
            return [self._spellings[text[at : at + 2]] for at in range(0, len(text), 2)]
        except KeyError:
            pass
        # Only one of a card's rank and suit may be known, which is of no use here.
        for index, part in enumerate(
            re.split(r"(\?[?cdhs]|[2-9TJQKA]\?)", text) if "?" in text else [text]
        ):
            cards += [None] if index % 2 else read_cards(self._game.deck, part)
        return cards

    def act(self, words: list[str]) -> None:
        verb = words[1] if len(words) > 1 else ""
        if words[0] == "d" and verb == "dh" and len(words) > 3:
            self._add(self._hands[self._seat(words[2])], words[3:])
            self._betting.next_round(surely=False)
        elif words[0] == "d" and verb == "db" and len(words) > 2:
            before = len(self._board)
            self._add(self._board, words[2:])
            self._reruns_from_flop |= before == self._game.board and len(self._board) - before > 2
            self._betting.next_round(surely=before not in (1, 2))
        elif words[0] == "d" or verb not in (*_BETTING, "sd", "sm"):
            raise InputError("is not an action of the PHH format")
        elif verb == "sm":
            self._show_or_muck(self._seat(words[0]), words[2:])
        elif verb == "sd":
            seat = self._seat(words[0])
            self._draws[seat] += 1
            self._discard(self._hands[seat], self._cards(words[2:]))
            self._betting.next_round(surely=False)
        else:
            seat = self._seat(words[0])
            self._betting.act(seat, verb, words[2:])
            self._record.board_when_bet = len(self._board)
            self._record.last_round[seat] = self._round_of(seat)
            if verb == "f":
                self._record.folded.add(seat)
        self._is_showing = verb == "sm"

    def _round_of(self, seat: int) -> int:
        if self._game.board:
            return max(0, len(self._board) - 2)
        if hand_size(self._game.name) == 7:
            return max(0, len(self._hands[seat]) + len(self._board) - 3)
        return self._draws[seat]

    def _show_or_muck(self, seat: int, words: list[str]) -> None:
        record = self._record
        if not words:
            record.mucked.append(seat)
            return
        cards = self._hands[seat] if words == ["-"] else self._cards(words)
        if words != ["-"]:
            self._show(seat, cards)
        if None not in cards or words == ["-"]:
            record.shown.add(seat)
            record.withheld.discard(seat)
        elif seat not in record.shown:
            record.withheld.add(seat)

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

    def _is_finished(self, seats: list[int]) -> bool:
        game = self._game
        # In stud a last card goes to the board when the deck runs out.
        own = hole_sizes(game)[0] - (0 if game.board else len(self._board))
        dealt = all(
            len(self._hands[seat]) >= own or (game.board and not self._hands[seat])
            for seat in seats
        )
        drawn = all(self._draws[seat] >= self._draws_due for seat in seats)
        closed = self._is_showing or self._betting.is_closed()
        return dealt and drawn and len(self._board) >= game.board and closed

    def _runs(self) -> list[Held]:
        """Cards past a full board are more runs, each from where the betting ended."""
        size = self._game.board
        first, more = self._board[:size], self._board[size:]
        if not size or not more:
            return [self._board] if self._board else []
        shared = 0 if self._reruns_from_flop else self._record.board_when_bet
        if shared < 3 and not self._reruns_from_flop:
            shared = max(3, size - len(more))
        each = size - shared
        if each <= 0 or len(more) % each:
            raise UnsettledError(CUT_SHORT, "a run of the board is not complete")
        return [first, *(first[:shared] + more[at : at + each] for at in range(0, len(more), each))]

    def finish(self) -> None:
        record = self._record
        record.cards = list(map(_known, self._hands))
        record.boards = list(map(_known, self._runs()))
        self._betting.read_outcome()
        out = {*record.folded, *record.mucked}
        live = [seat for seat in range(len(self._hands)) if seat not in out]
        if len(live) > 1 and not self._is_finished(live):
            raise UnsettledError(CUT_SHORT, "it stops before the showdown")
        if len(live) > 1 and None in self._board:
            raise UnsettledError(UNKNOWN_CARDS, "a card of the board is not given")
        unseen = [seat for seat in live if None in self._hands[seat] or not self._hands[seat]]
        record.may_go_on = record.collected is None and not record.withheld.issuperset(unseen)
        if self._betting.fault:
            raise self._betting.fault


@cache
def _usual_spellings(game: str) -> dict[str, int | None]:
    cards = catalog(engine_named(game).game.deck).card
    return {"??": None, **{str(card): number for number, card in cards.items()}}


def _known(cards: Held) -> bytes:
    return bytes([card for card in cards if card is not None])
