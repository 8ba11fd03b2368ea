"""One pass over some logs: every hand is read once, handed to a job, and accounted for."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from handrank.cards.encoding import decode
from handrank.engine.budget import thread_count
from handrank.errors import HandrankError, InputError, counted
from handrank.formats.histories.accounts import Accounts, Hand
from handrank.formats.histories.files import PHH_ENDINGS, Found, Input, files_in
from handrank.formats.histories.habits import PHH, Site
from handrank.formats.histories.pieces import Piece, not_text, pieces_of, records_of
from handrank.formats.histories.record import Record
from handrank.formats.histories.sites import recognise
from handrank.formats.source import Source

if TYPE_CHECKING:
    from handrank.formats.histories.workers import Worker

Result = TypeVar("Result")
# Settles some records, and gives a result for each, or None. It may run in another process.
Job = Callable[[list[Record]], Sequence[Result | None]]

_HEAD = 16_000
_TASK_BYTES = 150_000
_WORTH_SPREADING = 2_000_000  # bytes of log, against the time that a process takes to start
_MOST_PROCESSES = 8
_PHH_AT_ONCE = 50
_NO_HANDS = "holds no hand history"


class _PassedOver(NamedTuple):
    message: str


_Part = Piece | list[Record] | _PassedOver | HandrankError


def _raise(error: HandrankError) -> None:
    raise error from None


@dataclass
class Reading:
    """How to read, and afterwards what was left out."""

    threads: int | None = None
    advance: Callable[[float | str], None] = lambda done: None
    fail: Callable[[HandrankError], None] = _raise
    phh_as_named: bool = False  # as `winners` has it: in a folder, PHH is known only by its name
    accounts: Accounts = field(default_factory=Accounts)
    _workers: "list[Worker]" = field(default_factory=list, repr=False)

    def prepare(self, inputs: Sequence[Input]) -> None:
        """Starts the other processes now, if the inputs are plainly large. `close` ends them."""
        if thread_count(self.threads) > 1 and _is_large(inputs):
            self._start_workers()

    def _start_workers(self) -> None:
        from handrank.formats.histories.workers import Worker

        while len(self._workers) < min(thread_count(self.threads), _MOST_PROCESSES) - 1:
            self._workers.append(Worker())

    def close(self) -> None:
        while self._workers:
            worker = self._workers.pop()
            worker.stop()
            if worker.failure:
                self.accounts.failures.append(worker.failure)

    def each(self, inputs: Sequence[Input], job: Job[Result]) -> Iterator[Result]:
        for answers in self._answers(inputs, job):
            for answer in answers:
                if isinstance(answer, Hand):
                    if self.accounts.add(answer) and answer.result is not None:
                        yield answer.result
                elif isinstance(answer, _PassedOver):
                    self.accounts.passed_over.append(answer.message)
                else:
                    self.fail(answer)
            self.advance(counted(self.accounts.hands, "hand"))

    def _answers(self, inputs: Sequence[Input], job: Job[Any]) -> Iterator[list[Any]]:
        """Small inputs are done here. Once one proves large, the rest is spread over processes."""
        parts = chain.from_iterable(map(self._parts, inputs))
        try:
            self.prepare(inputs)
            size = 0
            while not self._workers and (part := next(parts, None)) is not None:
                yield _work(job, [part])
                size += len(part.data) if isinstance(part, Piece) else 0
                if size > _WORTH_SPREADING and not _is_piped(inputs):
                    self._start_workers()
            if self._workers:
                from handrank.formats.histories.workers import spread

                yield from spread(partial(_work, job), _tasks(parts), self._workers)
        finally:
            self.close()

    def _parts(self, given: Input) -> Iterator[_Part]:
        """Errors go in with the rest, so that the results before them come out first."""
        has_log, others = False, []
        try:
            for found in files_in(given):
                site = self._site(found)
                if isinstance(site, Site):
                    assert isinstance(found.source, Source)
                    has_log = True
                    yield from _parts_of(found.source, site)
                elif found.is_named or found.name.lower().endswith(PHH_ENDINGS):
                    has_log = True
                    yield site
                else:
                    others.append(str(site))
                    yield _PassedOver(str(site))
        except HandrankError as error:
            yield error
        else:
            if not has_log:
                yield _no_logs(given, others)

    def _site(self, found: Found) -> Site | HandrankError:
        if isinstance(found.source, HandrankError):
            return found.source
        if found.name.lower().endswith(PHH_ENDINGS):
            return PHH
        try:
            site = recognise(_head(found.source))
        except HandrankError as error:
            return error
        if site is PHH and self.phh_as_named and not found.is_named:
            return InputError(f"{found.name}: is not named .phh or .phhs")
        if not isinstance(site, Site):
            return InputError(f"{found.name}: {site or _NO_HANDS}")
        return site


def _head(source: Source) -> str:
    """The first text of a file. It is read only until it can be told."""
    lines: list[bytes] = []
    while True:
        head = decode(b"\n".join([*lines, bytes(source.lines()[:_HEAD])]))
        if len(head) >= _HEAD // 4 or isinstance(recognise(head), Site):
            break
        ready = source.ready().count(b"\n")
        if not ready:
            break
        lines += [source.next_line() or b"" for _ in range(ready)]
    source.put_back(lines)
    return head


def _parts_of(source: Source, site: Site) -> Iterator[_Part]:
    try:
        if site.start:
            yield from pieces_of(source)
            return
        is_empty = True
        for record in site.read(source):
            is_empty = False
            yield [record]
        if is_empty:
            yield InputError(f"{source.name}: {_NO_HANDS}")
    except HandrankError as error:
        yield error


def _no_logs(given: Input, others: list[str]) -> InputError:
    name = given[0] if isinstance(given, tuple) else str(given)
    kind = "a folder" if isinstance(given, str) and os.path.isdir(given) else "an archive"
    example = f"; {others[0]}" if others else ""
    return InputError(
        f"{name}: is {kind} with no .phh or .phhs files in it, and no log that is read{example}"
    )


def _is_piped(inputs: Sequence[Input]) -> bool:
    """Results of a pipe must not wait for more of it."""
    return any(given == "-" or (isinstance(given, Source) and not given.size) for given in inputs)


def _is_large(inputs: Sequence[Input]) -> bool:
    """Whether the first few hundred files already show that spreading will pay."""
    size = 0
    for given in inputs[:500]:
        if isinstance(given, str):
            walked = (os.path.join(top, n) for top, _, names in os.walk(given) for n in names)
            for path in chain([given], islice(walked, 500)):
                if path.lower().endswith((".txt", ".ohh")) and os.path.isfile(path):
                    size += os.path.getsize(path)
    return size > _WORTH_SPREADING and not _is_piped(inputs)


def _tasks(parts: Iterator[_Part]) -> Iterator[list[_Part]]:
    task, size = [], 0
    for part in parts:
        task.append(part)
        size += len(part.data) if isinstance(part, Piece) else _TASK_BYTES // _PHH_AT_ONCE
        if size >= _TASK_BYTES:
            yield task
            task, size = [], 0
    yield task


def _work(job: Job[Any], task: list[_Part]) -> list[Any]:
    answers: list[Any] = []
    for part in task:
        if isinstance(part, _PassedOver | HandrankError):
            answers.append(part)
            continue
        if isinstance(part, Piece) and (note := not_text(part)):
            answers.append(_PassedOver(note))
        records = list(records_of(part)) if isinstance(part, Piece) else part
        for record, result in zip(records, job(records), strict=True):
            hand = Hand(_identity(record), record.cause, record.problem, record.doubts, result)
            answers.append(hand)
    return answers


def _identity(record: Record) -> tuple[str, str, int] | None:
    """The money is part of it, since tools that hide names may give many hands one id."""
    if not record.id:
        return None
    money = hash((*record.bets, *(record.collected or ())))
    return record.site, record.fingerprint or record.id, money
