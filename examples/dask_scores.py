"""Scores a partitioned Parquet data set on a Dask cluster, and counts its categories.

`add_equities` gives a data set of deals each row's strength and equity in the same way.

python examples/dask_scores.py hands.parquet scored.parquet [SCHEDULER]
"""

import sys

import dask.dataframe as dd
import pandas as pd
from dask.distributed import Client

import handrank as hr


def score_partition(frame: pd.DataFrame, evaluator: hr.Evaluator) -> pd.DataFrame:
    # Dask already runs a task on every core.
    scores = evaluator.scores(frame["cards"], threads=1)
    names = pd.Categorical.from_codes(evaluator.categories(scores), evaluator.category_names)
    return frame.assign(score=scores, category=names)


def score_data_set(source: str, target: str, evaluator: hr.Evaluator) -> dict[str, int]:
    """The evaluator travels as its rules, and each worker compiles them once."""
    hands = dd.read_parquet(source)
    empty = score_partition(hands.head(0), evaluator)
    hands.map_partitions(score_partition, evaluator, meta=empty).to_parquet(target)
    return dict(dd.read_parquet(target)["category"].value_counts().compute())


def equity_partition(frame: pd.DataFrame, game: hr.Game) -> pd.DataFrame:
    """The columns `hero`, `villain` and `board` are text, and rows may be on any street."""
    strength = hr.strengths(frame["hero"], frame["board"], game=game, threads=1)
    shares = hr.equities(frame[["hero", "villain"]], frame["board"], game=game, threads=1)
    return frame.assign(strength=strength, equity=shares[:, 0])


def add_equities(source: str, target: str, game: hr.Game) -> None:
    deals = dd.read_parquet(source)
    empty = equity_partition(deals.head(0), game)
    deals.map_partitions(equity_partition, game, meta=empty).to_parquet(target)


if __name__ == "__main__":
    with Client(*sys.argv[3:]):
        print(score_data_set(sys.argv[1], sys.argv[2], hr.Evaluator("holdem")))
