"""`handrank winners` on logs: a verdict for each showdown."""

from typing import Any
from weakref import WeakKeyDictionary

from handrank.engine.pots import Seats
from handrank.errors import HandrankError, InputError
from handrank.formats.histories.accounts import Accounts
from handrank.formats.histories.files import Input
from handrank.formats.histories.habits import PHH
from handrank.formats.histories.reading import Reading
from handrank.formats.histories.record import (
    CUT_SHORT,
    IMPOSSIBLE_CARDS,
    UNKNOWN_CARDS,
    Record,
    as_decimal,
    engine_named,
)
from handrank.formats.histories.rows import written
from handrank.formats.histories.settle import SettledPot, Settlement, claimants, settle
from handrank.formats.run import Run
from handrank.formats.verdicts import Verdict

NO_SHOWDOWN = "no showdown"
# The hands of each run so far, so that one that stands in two of its files counts once.
_SEEN: WeakKeyDictionary[Run, set[int]] = WeakKeyDictionary()
# A game's name and the other fields of a verdict, or why there is none.
_Judgement = tuple[str, dict[str, Any]] | str | HandrankError


def write_winners(run: Run, given: Input) -> None:
    run.writer.expect_histories()
    accounts = Accounts(merges_phh=False, seen=_SEEN.setdefault(run, set()))
    reading = Reading(
        run.options.threads, run.advance, run.fail, phh_as_named=True, accounts=accounts
    )
    for judged in reading.each([given], _judge_all):
        if isinstance(judged, HandrankError):
            run.fail(judged)
        elif isinstance(judged, str):
            run.skipped[judged] += 1
        else:
            run.most_hands = 2
            run.writer.add(Verdict(engine=engine_named(judged[0]), **judged[1]))
    for note in accounts.notes_of_input():
        run.note(note)
    for problem in accounts.first_problems.values():
        run.note(f"note: {problem}")


def _judge_all(records: list[Record]) -> list[_Judgement]:
    return [_judge_phh(record) if record.site == PHH.name else _judge(record) for record in records]


def _judge(record: Record) -> _Judgement:
    settled = settle(record)
    if settled is None:
        return record.cause or NO_SHOWDOWN
    return _verdict(record, settled) if len(settled.live) > 1 else NO_SHOWDOWN


def _judge_phh(record: Record) -> _Judgement:
    """A history may stop anywhere and give no amounts, but a breach of its format is an error."""
    cause, record.cause = record.cause, None
    stayed = set(range(len(record.numbers))) - record.folded
    if record.error:
        return record.error
    if len(stayed) < 2 or stayed.issubset(record.mucked) or cause == CUT_SHORT:
        return NO_SHOWDOWN
    if cause == UNKNOWN_CARDS or (record.may_go_on and len(stayed.difference(record.mucked)) > 1):
        return UNKNOWN_CARDS
    if record.collected and (settled := settle(record)):
        return _verdict(record, settled)
    record.problem = record.collected = None  # the cards alone say who won
    judged, record.cause = _judge(record), None
    if judged == IMPOSSIBLE_CARDS:
        return InputError(str(record.problem).replace(f": {IMPOSSIBLE_CARDS}: ", ":1: ", 1))
    return judged


def _verdict(record: Record, settled: Settlement) -> _Judgement:
    """Its winners are those of the main pot on the first board."""
    assert record.game is not None
    engine, count = engine_named(record.game), len(record.numbers)
    hands: list[str | None] = [None] * count
    scores, lows = [0] * count, [0] * count
    board = record.boards[0] if engine.game.board and record.boards else b""
    known = settled.hands if len(board) == engine.game.board else {}
    for seat, cards in known.items():
        if seat not in record.mucked and (seat not in record.withheld or seat in _winners(settled)):
            hands[seat] = written(cards)
            [scores[seat]], [lows[seat]] = engine.scores([cards], board)
    claims = claimants(record, settled.pots[0].eligible, settled.hands)
    if hands[claims[0]] is None:  # the others mucked, so this hand wins unseen
        hands, scores, lows = [None] * count, [0] * count, [0] * count
        scores[claims[0]] = 1
    return record.game, {
        "file": record.file,
        "line": record.line,
        "hands": hands,
        "scores": scores,
        "lows": lows,
        "names": _names(record),
        "history": record.label or f"{record.file}[{record.id or record.line}]",
        "numbers": record.numbers,
        "extra": {
            "id": record.id,
            "players": list(map(record.name, range(count))),
            "seats": record.numbers,
            "pots": list(map(_pot_data, settled.pots)),
        },
        "remark": _remark(record, settled, hands),
    }


def _names(record: Record) -> list[str]:
    """Wins are totalled by these, so a name that means someone else in another hand is left out."""
    return [record.person(seat) or "anonymous" for seat in range(len(record.names))]


def _winners(settled: Settlement) -> set[int]:
    return {seat for pot in settled.pots for high, low in pot.runs for seat in high + low}


def _pot_data(pot: SettledPot) -> dict[str, Any]:
    amount = as_decimal(pot.amount)
    data: dict[str, Any] = {
        "amount": int(amount) if amount == int(amount) else amount,
        "eligible": sorted(pot.eligible),
        "winners": sorted({seat for high, _ in pot.runs for seat in high}),
        "low_winners": sorted({seat for _, low in pot.runs for seat in low}),
    }
    if len(pot.runs) > 1:
        data["runs"] = [{"winners": sorted(h), "low_winners": sorted(low)} for h, low in pot.runs]
    return data


def _remark(record: Record, settled: Settlement, hands: list[str | None]) -> str:
    """The winners of the other boards, and of side pots that do not go as the main pot does."""

    def named(seats: Seats) -> str:
        return ", ".join(
            f"seat {record.numbers[seat]}"
            + (f" ({_names(record)[seat]})" if record.names else "")
            + f" {hands[seat] or 'unshown'}"
            for seat in sorted(seats)
        )

    remark = ""
    for number, pot in enumerate(settled.pots):
        if number and pot.runs == settled.pots[0].runs:
            continue
        side = f"side pot {number}" if len(settled.pots) > 2 else "side pot"
        for run, (high, low) in enumerate(pot.runs):
            place = [side] * (number > 0) + [f"board {run + 1}"] * (run > 0)
            if place:
                remark += f"; {', '.join(place)}: {named(high)}{' | ' * bool(low)}{named(low)}"
    return remark
