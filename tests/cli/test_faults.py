"""Ordinary input gets the right answer, or a refusal that names the cause."""

import pytest

from tests.support import cases
from tests.support_cli import run

CASES = cases("faults.jsonl") + cases("misreads.jsonl")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_no_wrong_answer_is_given_in_silence(case, tmp_path, monkeypatch):
    # A bare name keeps the words of the temporary folder's name out of the messages.
    monkeypatch.chdir(tmp_path)
    if "file" in case:
        (tmp_path / case["file"]).write_bytes(case["text"].encode())
    result = run(*(word.replace("{file}", case.get("file", "")) for word in case["args"]))
    if "refusal" in case and (result.status or not case.keys() & {"out", "json"}):
        assert result.status in (1, 2)
        assert [words for words in case["refusal"] if words not in result.err] == []
        assert [words for words in case.get("never", ()) if words in result.err] == []
        return
    assert result.status == 0, result.err
    assert result.out == case.get("out", result.out)
    assert [words for words in case.get("holds", ()) if words not in result.out] == []
    assert [words for words in case.get("note", ()) if words not in result.err] == []
    for key, value in case.get("json", {}).items():
        [record] = result.records
        assert record[key] == pytest.approx(value, abs=case.get("within"))
