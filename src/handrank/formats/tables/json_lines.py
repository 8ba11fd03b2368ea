"""JSON lines of objects: a table whose columns are the keys."""

import json
from collections import Counter
from collections.abc import Iterator

from handrank.errors import InputError, quoted
from handrank.formats.run import Run
from handrank.formats.source import Source, text_of
from handrank.formats.tables.cells import look_at
from handrank.formats.tables.conversion import cell_text, csv_lines
from handrank.formats.tables.header import Header
from handrank.formats.tables.names import Name, plain_name
from handrank.formats.tables.reader import TableReader
from handrank.formats.tables.roles import ASK_BOTH
from handrank.formats.tables.rows import SAMPLE_ROWS

_MAX_DEPTH = 20


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"1: the key {quoted(key)} is given twice")
    return found


# Numbers stay as they were written.
_decode = json.JSONDecoder(
    object_pairs_hook=_without_repeats, parse_float=str, parse_int=str
).decode


def _flattened(name: str, value: object, depth: int = 0) -> Iterator[tuple[str, object]]:
    """`{"p": [{"cards": 1}]}` has the column `p.1.cards`."""
    if depth > _MAX_DEPTH:
        raise RecursionError
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = {str(place): item for place, item in enumerate(value, 1)}
    if not isinstance(value, dict):
        yield name, value
        return
    for key, item in value.items():
        yield from _flattened(f"{name}.{key}" if name else key, item, depth + 1)


def _record(run: Run, data: bytes) -> dict[str, str]:
    """An error's message starts with the column."""
    text = text_of(data).lstrip("\ufeff")
    if not text.strip() or text.startswith("#"):
        return {}
    try:
        value = _decode(text)
        if not isinstance(value, dict):
            raise InputError("1: is not a JSON object, as the first line is")
        pairs = _flattened("", value)
        return {key.strip(): cell_text(run.rules.deck, item) for key, item in pairs}
    except json.JSONDecodeError as error:
        raise InputError(f"{error.colno}: is not JSON: {error.msg.lower()}") from None
    except RecursionError:
        raise InputError(f"1: values are nested more than {_MAX_DEPTH} deep") from None


def read_json_lines(run: Run, source: Source) -> None:
    keys, sample = _first_records(run, source)
    source.is_converted = True
    header = Header(source.line, source.line - 1, ",", keys)
    reader = TableReader(run, source, header, csv_lines(_cells(keys, row) for row in sample))
    known = set(keys)
    while lines := source.lines():
        source.take(len(lines))
        rows: list[list[str]] = []
        for data in bytes(lines).split(b"\n")[:-1]:
            try:
                record = _record(run, data)
                if not known.issuperset(record):
                    _check_new_keys(run, {key: record[key] for key in record if key not in known})
                rows.append(_cells(keys, record))
            except InputError as error:
                reader.scan(csv_lines(rows))
                rows = []
                run.fail(InputError(f"{source.name}:{source.line}:{error}"))
                source.line += 1
        reader.scan(csv_lines(rows))
        run.advance(source.done())
    reader.finish()


def _cells(keys: list[str], record: dict[str, str]) -> list[str]:
    return [record.get(key, "") for key in keys]


def _first_records(run: Run, source: Source) -> tuple[list[str], list[dict[str, str]]]:
    """The columns, and the records that show them."""
    lines = source.ready().split(b"\n", SAMPLE_ROWS)[:-1]
    sample = []
    for number, data in enumerate(lines, source.line):
        try:
            sample.append(_record(run, data))
        except InputError as error:  # it is reported in its turn, unless it is the first
            if not sample and not (run.options.keep_going and len(lines) > 1):
                raise InputError(f"{source.name}:{number}:{error}") from None
    keys = list({key: None for record in sample for key in record}) or [""]
    if len(lines) == SAMPLE_ROWS:  # so a column that the options name may be yet to come
        plain = set(map(plain_name, keys))
        late = [n for n in run.options.named_columns if plain_name(n) not in plain]
        for name in dict.fromkeys(name for name in late if not name.isdecimal()):
            run.note(f"{source.name}: note: none of the first objects has the key {quoted(name)}")
            keys.append(name)
    return keys, sample


def _check_new_keys(run: Run, cells: dict[str, str]) -> None:
    options = run.options
    for key, cell in cells.items():
        is_board = Name(key).mentions_the_board(would_fit=True)
        is_settled = options.board_columns if is_board else options.columns
        if is_settled or (Name(key).is_data and not is_board):
            continue
        look = look_at(run.rules.deck, cell)
        if (look.cards and run.rules.deck.suits) or (look.nearly and look.length > 3):
            raise InputError(
                f"1: the key {quoted(key)} holds cards, but is not in the first objects; {ASK_BOTH}"
            )
