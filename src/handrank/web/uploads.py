"""A dropped file: its winners, and for a log its luck. Nothing is written to disk."""

import re
from collections import Counter
from contextlib import ExitStack
from decimal import Decimal
from io import BytesIO
from itertools import accumulate

from handrank.display.progress import Progress
from handrank.engine.engines import leaders
from handrank.errors import HandrankError, InputError, LimitError, quoted
from handrank.formats.histories.files import Input
from handrank.formats.histories.luck import Step, luck_of
from handrank.formats.histories.reading import Reading
from handrank.formats.histories.rows import settled_hands
from handrank.formats.inputs import read_stream
from handrank.formats.lines.whole_file import WholeFile
from handrank.formats.run import Options, Run
from handrank.formats.sink import Sink
from handrank.formats.source import Source
from handrank.formats.verdicts import Verdict
from handrank.formats.writers import Writer
from handrank.web.question import Answer, Question

MAX_UPLOAD = 20_000_000
MAX_ROWS = 500
MAX_ERRORS = 20
_MOST_POINTS = 600

# Messages are written for the command. These are the controls that stand for its options.
_CONTROLS = {
    "-g": "Read as",
    "--columns": "Hand columns",
    "--board-columns": "Board columns",
    "--hand-size": "Hand size",
    "--whole-file": "Whole file as one deal",
}
_OPTION = re.compile(rf"(?<![^ (])({'|'.join(_CONTROLS)})(?![\w.-])")


class _TooManyErrors(Exception):
    pass


class _Listing(Writer):
    """Keeps the first deals, and counts the rest."""

    def __init__(self, sink: Sink, file_name: str) -> None:
        super().__init__(sink)
        self._file_name = file_name
        self.rows: list[Answer] = []
        self.deals, self.is_log = 0, False
        self.wins: Counter[str] = Counter()

    def add(self, verdict: Verdict) -> None:
        self.sink.advance("")
        self.deals += 1
        self.is_log |= verdict.history is not None
        high, low = leaders(verdict.scores), leaders(verdict.lows)
        self.wins.update(_name(verdict, seat) for seat in {*high, *low})
        if len(self.rows) < MAX_ROWS:
            winners = [(seat, verdict.category(seat)) for seat in high]
            winners += [(seat, "low") for seat in low]
            listed = [
                {"name": _name(verdict, seat), "hand": verdict.hands[seat], "category": category}
                for seat, category in winners
            ]
            sheet = verdict.file.removeprefix(self._file_name)[1:-1]  # from `book.xlsx[sheet]`
            place = verdict.history or f"{sheet}{', ' * bool(sheet)}line {verdict.line}"
            remark = verdict.remark.lstrip("; ")
            self.rows.append({"place": place, "winners": listed, "remark": remark})


def _name(verdict: Verdict, seat: int) -> str:
    return verdict.names[seat] if verdict.names else f"Player {verdict.number(seat)}"


def answer(question: Question) -> Answer:
    """With no game, the file is read as `handrank winners` reads it."""
    if len(question.upload) > MAX_UPLOAD:
        raise LimitError(f"the file is larger than the page's limit of {MAX_UPLOAD // 10**6} MB")
    name = question.text("name") or "upload"
    notes: list[str] = []

    def note(message: str) -> None:
        notes.append(message)
        if run.errors >= MAX_ERRORS:
            raise _TooManyErrors

    sink = Sink(BytesIO(), note, Progress("reading"))
    run = Run(_options(question), sink)
    listing = _Listing(sink, name)
    run.writer = WholeFile(listing, run.rules) if run.options.whole_file else listing
    try:
        read_stream(run, name, BytesIO(question.upload))
        run.finish()
    except _TooManyErrors:
        notes.append(f"Reading stopped after {MAX_ERRORS} errors.")
    except HandrankError as error:
        notes.append(str(error))
    found: Answer = {"deals": listing.deals, "rows": listing.rows}
    found["wins"] = listing.wins.most_common(MAX_ROWS)
    if listing.is_log or run.skipped:
        reading = Reading(1, sink.advance, lambda error: notes.append(str(error)))
        found["luck"] = _luck(name, question, reading)
        notes += reading.accounts.notes()
    return found | {"notes": list(map(_for_the_page, dict.fromkeys(notes)))}


def _options(question: Question) -> Options:
    def names(field: str) -> list[str]:
        return [name.strip() for name in question.text(field).split(",") if name.strip()]

    size = question.text("hand_size").strip()
    if size and not re.fullmatch(r"[1-9][0-9]?", size):
        raise InputError(f"“Hand size” must be a number of cards, not {quoted(size)}")
    return Options(
        game=question.game if question.fields.keys() & {"game", "rules"} else None,
        keep_going=True,
        columns=names("columns"),
        board_columns=names("board_columns"),
        hand_size=int(size) if size else None,
        whole_file=bool(question.fields.get("whole_file")),
    )


def _for_the_page(message: str) -> str:
    message = message.replace(", --board-columns and --keep", " and --board-columns")
    message = message.replace("-g and --rule do", "-g does")
    return _OPTION.sub(lambda found: f"“{_CONTROLS[found[1]]}”", message)


def _luck(name: str, question: Question, reading: Reading) -> Answer:
    """Charts the player asked for, or else the hero, or else whoever played most."""
    with ExitStack() as stack:
        source = Source(name, BytesIO(question.upload), lambda: None, may_be_packed=True)
        given: Input = (name, stack.enter_context(source.as_file())) if source.packing else source
        hands = list(settled_hands([given], reading))
    luck = luck_of(hands)
    totals = sorted(luck.totals, key=lambda total: -total.hands)
    player = question.text("player") or luck.hero or (totals[0].player if totals else None)
    series = luck_of(hands, [player], steps=True).series(player) if player else {}
    return {
        "player": player,
        "totals": [total._asdict() for total in totals[:MAX_ROWS]],
        "players": len(totals),
        "series": [{"currency": unit, "points": _points(steps)} for unit, steps in series.items()],
    }


def _points(steps: list[Step]) -> list[tuple[int, float, float]]:
    """Hands played, net and expected net, from the start to the last hand."""
    nets = list(accumulate((step.net for step in steps), initial=Decimal()))
    expected = list(accumulate((step.expected_net for step in steps), initial=Decimal()))
    places = [*range(0, len(steps), len(steps) // _MOST_POINTS + 1), len(steps)]
    return [(at, float(nets[at]), float(expected[at])) for at in places]
