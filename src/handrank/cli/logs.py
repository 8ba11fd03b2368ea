"""What `audit` and `luck` share: their inputs, progress, and the closing note."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from handrank.cli.options import Parser, number_from
from handrank.display.progress import Progress
from handrank.formats.histories.reading import Reading
from handrank.formats.sink import Sink, standard_sink


def add_logs(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "logs", nargs="+", metavar="LOG", help="files, folders or zip archives; - is standard input"
    )
    add("--threads", type=number_from(1), metavar="N", help="(default: all cores)")


@contextmanager
def read_logs(options: Namespace) -> Iterator[tuple[list[str], Reading, Sink]]:
    sink = standard_sink(Progress("reading"))
    reading = Reading(options.threads and min(options.threads, 256), sink.advance)
    try:
        yield options.logs, reading, sink
    finally:
        sink.clear_progress()
        for note in reading.notes():
            sink.note(note)
