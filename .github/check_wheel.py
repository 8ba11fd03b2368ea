"""Checks an installed handrank against known answers, with nothing else installed but NumPy."""

import handrank as hr

assert hr.winners(["4S 5S 6S 7S 8S", "KS KC KH 2S 3D"]) == ["4S 5S 6S 7S 8S"]
assert hr.census(cards=7).counts["full house"] == 3_473_184
assert hr.equity(["AhKh", "QsQc"], threads=2).trials == 1_712_304

holdem = hr.Evaluator("holdem")
rows = holdem.deal(100_001, 7, seed=1)
scores = holdem.scores(rows, threads=2)
assert scores.tolist() == [holdem.score(row) for row in rows.tolist()]
assert (holdem.scores(holdem.decode(rows)) == scores).all()
# A seed deals the same cards on every platform.
assert int(scores.sum()) == 335_843_446
print(f"handrank {hr.__version__} works, from {hr.__file__}")
