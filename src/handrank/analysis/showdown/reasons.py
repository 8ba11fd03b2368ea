"""Why the winners of a pot won, in words."""

from handrank.analysis.hands import Hand
from handrank.engine.engines import Engine
from handrank.engine.pots import Seats
from handrank.engine.scale import Scale
from handrank.errors import listed
from handrank.rules.words import what_decides

Hands = tuple[Hand | None, ...]


def players(seats: Seats) -> str:
    return f"player{'s' if len(seats) > 1 else ''} {listed((seat + 1 for seat in seats), 'and')}"


def explain(engine: Engine, highs: Hands, lows: Hands, eligible: Seats) -> str:
    why = _explain_half(engine.high, highs, eligible)
    if engine.low is None:
        return why
    return f"for high, {why}; for low, {_explain_half(engine.low, lows, eligible)}"


def _explain_half(scale: Scale, hands: Hands, eligible: Seats) -> str:
    held = {seat: hand for seat in eligible if (hand := hands[seat])}
    if not held:
        return "no hand qualifies, so the high hand takes all"
    best = max(held.values())
    winners = tuple(seat for seat, hand in held.items() if hand == best)
    beaten = [seat for seat, hand in held.items() if hand < best]
    if len(winners) > 1:
        who = "both" if len(eligible) == 2 else players(winners)
        return f"{who} have {best.description}, and no card that plays breaks the tie"
    if not beaten:
        return f"{best.description}{',' * (',' in best.description)} is unopposed"
    second = max(beaten, key=held.__getitem__)
    why = what_decides(scale.judge, best.signature, held[second].signature)
    return why if len(held) == 2 else f"against player {second + 1}, {why}"
