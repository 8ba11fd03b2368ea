import runpy
from collections import Counter

import pandas as pd
from dask.distributed import Client, LocalCluster

import handrank as hr
from tests.support import ROOT


def test_the_example_scores_parquet_on_two_worker_processes(tmp_path):
    class Pictures(hr.RankPattern):
        def matches(self, ranks):
            return set(ranks) <= set("JQK")

    evaluator = hr.Evaluator(
        hr.game("holdem").with_category(hr.Category("blaze", Pictures()), above="two pair")
    )
    rows = evaluator.deal(8000, 7, seed=1)
    frame = pd.DataFrame({"id": range(len(rows)), "cards": evaluator.decode(rows)})
    (tmp_path / "in").mkdir()
    for part in range(4):
        frame[part::4].to_parquet(tmp_path / "in" / f"{part}.parquet", index=False)
    example = runpy.run_path(str(ROOT / "examples" / "dask_scores.py"))
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster):
        counts = example["score_data_set"](str(tmp_path / "in"), str(tmp_path / "out"), evaluator)
    scores = evaluator.scores(rows)
    assert pd.read_parquet(tmp_path / "out").sort_values("id")["score"].tolist() == scores.tolist()
    assert +Counter(counts) == Counter(
        evaluator.category_names[i] for i in evaluator.categories(scores)
    )
    assert counts["blaze"] > 0
