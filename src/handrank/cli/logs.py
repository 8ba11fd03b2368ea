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
    paths = options.logs
    if any("*" in path or "?" in path for path in paths):
        from handrank.formats.inputs import expanded

        paths = [path for pattern in paths for path in expanded(pattern)]
    try:
        reading.prepare(paths)
        yield paths, reading, sink
    finally:
        reading.close()
        sink.clear_progress()
        for note in reading.accounts.notes():
            sink.note(note)
