"""Reads one hand of Open Hand History, which is JSON."""

import json
import re
from decimal import Decimal
from typing import Any

from handrank.errors import quoted
from handrank.formats.histories.habits import Site
from handrank.formats.histories.record import (
    CUT_SHORT,
    NO_TIME,
    PLAY_MONEY,
    STRANGE_LINE,
    UNIT,
    UNKNOWN_GAME,
    UNREADABLE,
    Record,
    UnsettledError,
    distinct_names,
)
from handrank.formats.histories.words import card, game_in, time_in

_DECODER = json.JSONDecoder(parse_float=Decimal)
_BETS = ("postsb", "postbb", "postextrablind", "straddle", "bet", "raise", "call", "bringin")
_HARMLESS = ("dealtcards", "showscards", "addedchips", "sitsdown", "standsup", "payout")
_BOARD_SIZES = {"flop": 3, "turn": 4, "river": 5}


def read_ohh_hand(record: Record, text: str, site: Site) -> None:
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


def _text(value: Any) -> str:
    return "" if value is None else str(value).encode(errors="replace").decode()


def _cards(value: Any) -> bytes:
    words = re.findall(r"(?:10|[^\s,])[^\s,]", value) if isinstance(value, str) else value or ()
    return bytes(number for number in map(card, words) if number is not None)


def _read(record: Record, data: dict[str, Any]) -> None:
    record.id = str(data.get("game_number", ""))
    record.fingerprint = f"{data.get('site_name')} {record.id}"
    record.time = time_in(str(data.get("start_date_utc"))[:50])[0]
    if record.time is None and "start_date_utc" in data:
        record.doubt(NO_TIME, quoted(data["start_date_utc"]))
    if data.get("tournament"):
        number = (data.get("tournament_info") or {}).get("tournament_number")
        record.tournament = _text(number) if number else None
    elif currency := str(data.get("currency") or "").upper():
        record.currency = PLAY_MONEY if currency == "PPC" else currency
    record.big_blind = _amount(data.get("big_blind_amount")) or None
    players = data["players"]
    record.seat_players(
        [_amount(player["seat"]) // UNIT for player in players],
        distinct_names([_text(player["name"]) for player in players]),
        [_amount(player.get("starting_stack")) for player in players],
    )
    if data.get("dealer_seat") or (data.get("dealer_seat") == 0 and 0 in record.numbers):
        record.button = _amount(data["dealer_seat"]) // UNIT
    seats = {str(player["id"]): seat for seat, player in enumerate(players)}
    if (hero := seats.get(str(data.get("hero_player_id")))) is not None:
        record.hero = record.names[hero]
    record.game = game_in(str(data["game_type"])[:100])[0]
    # The format's "Draw" does not say which hand wins.
    if record.game is None or str(data["game_type"]).lower() == "draw":
        record.game = None
        raise UnsettledError(UNKNOWN_GAME, quoted(data["game_type"]))
    streets: dict[str, int] = {}  # each one's round of bets
    for street in data["rounds"]:
        name = str(street.get("street")).lower()
        round_ = _BOARD_SIZES[name] - 2 if name in _BOARD_SIZES else len(streets)
        round_ = streets.setdefault(name, round_)
        if cards := _cards(street.get("cards")):
            dealt = len(record.boards[-1]) if record.boards else 0
            record.deal(cards, _BOARD_SIZES.get(name) or dealt + len(cards))
        for action in street.get("actions") or ():
            _act(record, seats, action, round_)
    record.fold_the_absent()
    record.fold_leavers()
    _read_pots(record, seats, data.get("pots") or [])


def _act(record: Record, seats: dict[str, int], action: dict[str, Any], round_: int) -> None:
    verb = action["action"].lower().replace(" ", "").replace("_", "").replace("-", "")
    amount, cards = _amount(action.get("amount")), _cards(action.get("cards"))
    if verb == "addedtopot":
        record.added += amount
        return
    if verb not in (*_BETS, "postante", "postdead", "fold", "check", "muckscards") and not cards:
        if verb not in _HARMLESS:
            record.doubt(STRANGE_LINE, f"the action {quoted(action['action'])}")
        return
    seat = seats[str(action["player_id"])]
    record.last_round.setdefault(seat, round_)
    held = record.cards[seat]
    record.cards[seat] = held + bytes(number for number in cards if number not in held)
    if verb in (*_BETS, "fold", "check"):
        record.bets[seat] += amount if verb in _BETS else 0
        record.last_round[seat] = round_
        record.board_when_bet = len(record.boards[0]) if record.boards else 0
    if verb == "postante":
        record.antes[seat] += amount
    elif verb == "postbb" and record.big_blind_seat is None:
        record.big_blind_seat = seat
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
        record.pots_after_rake += (_amount(pot.get("amount")) - fee,)
        for win in pot.get("player_wins") or ():
            seat = seats[str(win["player_id"])]
            record.collected[seat] += _amount(win.get("win_amount"))
            if bonus := _amount(win.get("bonus_amount")):
                record.pay_apart(seat, bonus)
            if cash_out := _amount(win.get("cashout_amount")):
                record.pay_apart(seat, cash_out)
                record.collected[seat] -= _amount(win.get("win_amount"))
                record.forfeits.add(seat)
    if fees or record.forfeits or all("rake" in pot for pot in pots):
        record.rake = fees
