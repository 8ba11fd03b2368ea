"""Reads one hand of Open Hand History, which is JSON."""

import json
import re
from decimal import Decimal
from typing import Any

from handrank.errors import quoted
from handrank.formats.histories.record import (
    CUT_SHORT,
    MAX_BOARDS,
    MAX_SEATS,
    UNIT,
    UNKNOWN_GAME,
    UNREADABLE,
    Record,
    UnsettledError,
)
from handrank.formats.histories.words import card, game_in, time_in

_DECODER = json.JSONDecoder(parse_float=Decimal)
_BETS = ("postsb", "postbb", "postextrablind", "straddle", "bet", "raise", "call", "bringin")
_BOARD_SIZES = {"flop": 3, "turn": 4, "river": 5}


def read_ohh_hand(record: Record, text: str) -> None:
    try:
        data = _DECODER.raw_decode(text)[0]["ohh"]
    except (ValueError, ArithmeticError, RecursionError) as error:
        is_cut = text.count("{") > text.count("}")
        raise UnsettledError(CUT_SHORT if is_cut else UNREADABLE, str(error)[:100]) from None
    try:
        _read(record, data)
    except KeyError as error:
        raise UnsettledError(UNREADABLE, f"{quoted(error.args[0])} is missing") from None
    except (TypeError, ValueError, AttributeError, ArithmeticError):
        raise UnsettledError(UNREADABLE, "a field holds the wrong kind of value") from None


def _amount(value: Any) -> int:
    number = Decimal(value or 0)
    if not 0 <= number < 10**18:
        raise UnsettledError(UNREADABLE, f"{quoted(str(value))} is not an amount")
    return round(number * UNIT)


def _cards(value: Any) -> bytes:
    words = re.findall(r"(?:10|[^\s,])[^\s,]", value) if isinstance(value, str) else value or ()
    return bytes(number for number in map(card, words) if number is not None)


def _read(record: Record, data: dict[str, Any]) -> None:
    record.id = str(data.get("game_number", ""))
    record.fingerprint = f"{data.get('site_name')} {record.id}"
    record.time = time_in(str(data.get("start_date_utc"))[:50])[0]
    if not data.get("tournament") and data.get("currency"):
        record.currency = str(data["currency"]).upper()
    record.big_blind = _amount(data.get("big_blind_amount")) or None
    record.button = int(_amount(data.get("dealer_seat")) // UNIT)
    players = data["players"]
    if len(players) > MAX_SEATS:
        raise UnsettledError(UNREADABLE, f"the limit is {MAX_SEATS} seats")
    seated = [
        (_amount(p["seat"]) // UNIT, str(p["name"]), _amount(p.get("starting_stack")))
        for p in players
    ]
    record.numbers = [number for number, _, _ in seated]
    record.names = [name.encode(errors="replace").decode() for _, name, _ in seated]
    record.stacks = [stack for _, _, stack in seated]
    record.seat_players()
    seats = {str(player["id"]): seat for seat, player in enumerate(players)}
    if (hero := seats.get(str(data.get("hero_player_id")))) is not None:
        record.hero = record.names[hero]
    record.game = game_in(str(data["game_type"])[:100])
    # The format's "Draw" does not say which hand wins.
    if record.game is None or str(data["game_type"]).lower() == "draw":
        record.game = None
        raise UnsettledError(UNKNOWN_GAME, quoted(data["game_type"]))
    record.absent = set(seats.values())
    for street in data["rounds"]:
        _deal(record, str(street.get("street")).lower(), _cards(street.get("cards")))
        for action in street.get("actions") or ():
            _act(record, seats, action)
    record.folded |= record.absent
    record.fold_leavers()
    _read_pots(record, seats, data.get("pots") or [])


def _deal(record: Record, street: str, cards: bytes) -> None:
    boards = record.boards
    if not cards:
        return
    size = _BOARD_SIZES.get(street) or len(cards) + len(boards[-1] if boards else b"")
    if not boards or (len(boards[-1]) >= size and len(boards) <= MAX_BOARDS):
        boards.append(boards[-1] if boards else b"")  # a street dealt again starts another run
    boards[-1] = boards[-1][: max(0, size - len(cards))] + cards


def _act(record: Record, seats: dict[str, int], action: dict[str, Any]) -> None:
    verb = action["action"].lower().replace(" ", "").replace("_", "").replace("-", "")
    amount, cards = _amount(action.get("amount")), _cards(action.get("cards"))
    if verb == "addedtopot":
        record.added += amount
        return
    if verb not in (*_BETS, "postante", "postdead", "fold", "check", "muckscards") and not cards:
        return
    seat = seats[str(action["player_id"])]
    record.absent.discard(seat)
    held = record.cards[seat]
    record.cards[seat] = held + bytes(number for number in cards if number not in held)
    if verb in (*_BETS, "fold", "check"):
        record.bets[seat] += amount if verb in _BETS else 0
        record.board_when_bet = len(record.boards[0]) if record.boards else 0
    if verb == "postante":
        record.antes[seat] += amount
    elif verb == "postdead":
        record.dead[seat] += amount
    elif verb == "fold":
        record.folded.add(seat)
    elif verb == "showscards":
        record.shown.add(seat)
    elif verb == "muckscards" and seat not in record.shown:
        record.mucked.append(seat)


def _read_pots(record: Record, seats: dict[str, int], pots: list[dict[str, Any]]) -> None:
    """Where no rake is stated, it is what is missing."""
    if not pots:
        return
    record.collected = [0] * len(record.names)
    fees = 0
    for pot in pots:
        fee = _amount(pot.get("rake")) + _amount(pot.get("jackpot"))
        fees += fee
        record.pots_after_rake.append(_amount(pot.get("amount")) - fee)
        for win in pot.get("player_wins") or ():
            seat = seats[str(win["player_id"])]
            record.collected[seat] += _amount(win.get("win_amount"))
            if cash_out := _amount(win.get("cashout_amount")):
                record.cash_outs[seat] = record.cash_outs.get(seat, 0) + cash_out
                record.collected[seat] -= _amount(win.get("win_amount"))
                record.forfeits.add(seat)
    if fees or record.forfeits or all("rake" in pot for pot in pots):
        record.rake = fees
