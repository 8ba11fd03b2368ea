"""Parquet files, read by pyarrow a batch at a time. Rows count from 2, as under a header."""

import io
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import chain
from typing import Any, BinaryIO

from handrank.cards.deck import Deck
from handrank.errors import InputError
from handrank.formats.run import Run
from handrank.formats.source import LINE_BREAK, Source
from handrank.formats.tables.conversion import cell_text, library
from handrank.formats.tables.header import Header
from handrank.formats.tables.reader import TableReader

_BATCH_ROWS = 16_384


def read_parquet(run: Run, name: str, file: BinaryIO) -> None:
    batches = _batches(run, name, file)
    if (first := next(batches, None)) is None:
        return run.note(f"{name}: note: it has no rows")
    source = Source(name, io.BytesIO(), run.sink.flush)
    source.is_converted, source.line = True, 2
    reader = TableReader(run, source, Header(1, 1, ",", first[0]), first[1])
    for _, lines, done in chain([first], batches):
        reader.scan(lines)
        run.advance(done)
    reader.finish()


def _batches(run: Run, name: str, file: BinaryIO) -> Iterator[tuple[list[str], bytes, float]]:
    """The names, some rows as CSV, and the fraction done."""
    arrow, parquet, csv = (
        library(module, name, "Parquet") for module in ("pyarrow", "pyarrow.parquet", "pyarrow.csv")
    )
    try:
        table, done = parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False), 0
        for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
            rows = arrow.Table.from_batches([batch])
            while any(arrow.types.is_struct(field.type) for field in rows.schema):
                rows = rows.flatten()
            texts = [_as_text(arrow, run.rules.deck, column) for column in rows.columns]
            lines, names = io.BytesIO(), rows.column_names
            options = csv.WriteOptions(include_header=False)
            csv.write_csv(arrow.table(texts, names=names), lines, options)
            done += len(batch)
            yield [name.strip() for name in names], lines.getvalue(), done / table.metadata.num_rows
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{name}: cannot be read as Parquet: {str(error)[:200].strip()}") from None


def _as_text(arrow: Any, deck: Deck, column: Any) -> Any:
    types, kind = arrow.types, column.type
    if types.is_integer(kind):
        return column
    if types.is_dictionary(kind):
        kind = kind.value_type
    if not (types.is_string(kind) or types.is_large_string(kind) or types.is_string_view(kind)):
        texts = [cell_text(deck, value) or None for value in _values(arrow, column)]
        return arrow.array(texts, arrow.string())
    compute = import_module("pyarrow.compute")
    return compute.replace_substring_regex(column.cast(arrow.string()), r"\r\n?|\n", LINE_BREAK)


def _values(arrow: Any, column: Any) -> Any:
    """Python has no nanoseconds without pandas, nor zones without their database. Arrow has UTC."""
    with suppress(ValueError, KeyError, OverflowError, ImportError):
        return column.to_pylist()
    if arrow.types.is_nested(column.type):
        return ["(times)"] * len(column)
    if not getattr(column.type, "tz", None):
        return column.cast(arrow.string()).to_pylist()
    times = column.cast(arrow.timestamp(column.type.unit)).cast(arrow.string())
    return [time and f"{time}+00:00" for time in times.to_pylist()]
