import runpy
from collections import Counter

import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster

import handrank as hr
from tests.support import ROOT


@pytest.fixture(scope="module")
def example():
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster):
        yield runpy.run_path(str(ROOT / "examples" / "dask_scores.py"))


def write_in_parts(frame, folder):
    folder.mkdir()
    for part in range(4):
        frame[part::4].to_parquet(folder / f"{part}.parquet", index=False)


def test_the_example_scores_parquet_on_two_worker_processes(example, tmp_path):
    class Pictures(hr.RankPattern):
        def matches(self, ranks):
            return set(ranks) <= set("JQK")

    evaluator = hr.Evaluator(
        hr.game("holdem").with_category(hr.Category("blaze", Pictures()), above="two pair")
    )
    rows = evaluator.deal(8000, 7, seed=1)
    frame = pd.DataFrame({"id": range(len(rows)), "cards": evaluator.decode(rows)})
    write_in_parts(frame, tmp_path / "in")
    counts = example["score_data_set"](str(tmp_path / "in"), str(tmp_path / "out"), evaluator)
    scores = evaluator.scores(rows)
    assert pd.read_parquet(tmp_path / "out").sort_values("id")["score"].tolist() == scores.tolist()
    assert +Counter(counts) == Counter(
        evaluator.category_names[i] for i in evaluator.categories(scores)
    )
    assert counts["blaze"] > 0


def test_the_example_adds_equity_to_each_row(example, tmp_path):
    evaluator = hr.Evaluator("holdem")
    rows = evaluator.deal(200, 9, seed=1)
    hero, villain = evaluator.decode(rows[:, :2]), evaluator.decode(rows[:, 2:4])
    boards = [evaluator.decode(row[4 : 7 + i % 3]) for i, row in enumerate(rows)]
    frame = pd.DataFrame({"id": range(200), "hero": hero, "villain": villain, "board": boards})
    write_in_parts(frame, tmp_path / "in")
    example["add_equities"](str(tmp_path / "in"), str(tmp_path / "out"), evaluator.game)
    found = pd.read_parquet(tmp_path / "out").sort_values("id")
    assert found["strength"].tolist() == hr.strengths(hero, boards).tolist()
    singles = [
        hr.equity(row[:2], row[2]).equity[0] for row in zip(hero, villain, boards, strict=True)
    ]
    assert found["equity"].tolist() == pytest.approx(singles)
