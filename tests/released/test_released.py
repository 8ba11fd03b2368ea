"""Scores, card numbers, rule files and pickles of commit 0d14ba1 keep their meaning."""

import base64
import json
import pickle
from functools import cache
from pathlib import Path

import pytest

from tests.released import record

HERE = Path(__file__).parent
RECORD = json.loads((HERE / "0d14ba1.json").read_text())
stored_values = cache(record.stored_values)


@pytest.mark.parametrize("name", RECORD["games"])
def test_scores_and_card_numbers_are_unchanged(name):
    game = HERE / name if name.endswith(".toml") else name
    assert record.fingerprint(game) == RECORD["games"][name]


@pytest.mark.parametrize("name", RECORD["pickles"])
def test_a_pickle_loads_as_what_it_was(name):
    loaded, fresh = pickle.loads(base64.b64decode(RECORD["pickles"][name])), stored_values()[name]
    assert type(loaded) is type(fresh)
    assert str(loaded) == str(fresh)
    assert name == "error" or loaded == fresh == pickle.loads(pickle.dumps(loaded))
