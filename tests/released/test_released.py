"""What each release offered, and what users stored with it, keeps its meaning."""

import base64
import json
import pickle
from functools import cache
from pathlib import Path

import pytest

from tests.released import record
from tests.support_cli import run

HERE = Path(__file__).parent
RECORDS = {path.stem: json.loads(path.read_text()) for path in sorted(HERE.glob("*.json"))}
stored_values, fingerprint = cache(record.stored_values), cache(record.fingerprint)


def recorded(part):
    return pytest.mark.parametrize(
        ("name", "then"),
        [
            pytest.param(name, value, id=f"{release} {name}")
            for release, parts in RECORDS.items()
            for name, value in parts.get(part, {}).items()
        ],
    )


@recorded("games")
def test_scores_and_card_numbers_are_unchanged(name, then):
    assert fingerprint(HERE / name if name.endswith(".toml") else name) == then


@recorded("pickles")
def test_a_pickle_loads_as_what_it_was(name, then):
    loaded, fresh = pickle.loads(base64.b64decode(then)), stored_values()[name]
    assert type(loaded) is type(fresh)
    assert str(loaded) == str(fresh)
    assert name == "error" or loaded == fresh == pickle.loads(pickle.dumps(loaded))


@recorded("indexes")
def test_index_numbers_are_unchanged(name, then):
    assert record.index_numbers(name) == then


@recorded("options")
def test_a_command_keeps_its_options(name, then):
    assert set(then.split()) <= set(record.options_in(run(name, "--help").out))


@pytest.mark.parametrize("release", [name for name in RECORDS if "interface" in RECORDS[name]])
def test_public_names_keep_their_parameters(release):
    now = record.interface()
    for name, written in RECORDS[release]["interface"].items():
        then, today = written.split(), now[name].split()
        if name == "digits.Winner":  # an enum, whose parameters change with Python's version
            continue
        by_place = [parameter for parameter in then if "POSITIONAL" in parameter]
        assert set(then) <= set(today), name
        assert today[: len(by_place)] == by_place, name
