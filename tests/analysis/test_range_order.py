from hashlib import sha256
from itertools import pairwise
from math import hypot

import pytest

import handrank as hr
from handrank.analysis.ranges import order


@pytest.mark.parametrize("text", ["8%", "top 8%", "Top8 %", "8.0%", "0%-8%"])
def test_the_best_eight_per_cent_are_those_of_pokerstove(text):
    assert str(hr.Range(text)) == "88+, ATs+, KTs+, QJs, AJo+"


def test_a_share_is_whole_classes_to_the_nearest_count():
    totals = [0]
    for name in order.HOLDEM.split():
        totals.append(totals[-1] + len(hr.Range(name)))
    assert totals[-1] == 1326
    for share in range(101):
        nearest = min(abs(total - 13.26 * share) for total in totals)
        assert abs(len(hr.Range(f"{share}%")) - 13.26 * share) == pytest.approx(nearest)


def test_a_span_of_shares_is_one_less_the_other():
    assert hr.Range("10%-20%") == hr.Range("20-10%") == hr.Range("20%, !10%")


def test_the_holdem_order_never_changes():
    assert sha256(" ".join(order.HOLDEM.split()).encode()).hexdigest()[:12] == "d957229ba051"


def test_another_game_derives_its_order_once_and_it_never_changes(tmp_path, monkeypatch):
    def best():
        order._order_with_totals.cache_clear()
        return [str(hr.Range(f"{share}%", game="short-deck")) for share in (5, 15, 50)]

    monkeypatch.setenv("HANDRANK_CACHE_DIR", str(tmp_path))
    assert best() == [
        "JJ+, AKs, KQs",
        "TT+, ATs+, KTs+, QTs+, JTs, AKo, KQo",
        "99+, A6s+, K9s+, Q8s+, J8s+, T8s+, 98s, A8o+, K9o+, Q9o+, J9o+, T9o",
    ]
    first, derived, calls = best(), order._kept_order(hr.game("short-deck")), []
    monkeypatch.setattr(order, "derive_order", lambda game: calls.append(game) or derived)
    assert (best(), len(calls)) == (first, 0)
    (kept,) = tmp_path.glob("*.order")
    kept.write_bytes(kept.read_bytes()[:-3])
    assert (best(), len(calls)) == (first, 1)


@pytest.mark.slow
def test_the_holdem_order_is_by_equity_against_three_random_hands():
    results = [
        hr.equity([next(iter(hr.Range(name))), *["random"] * 3], trials=4_000_000, seed=seed)
        for seed, name in enumerate(order.HOLDEM.split())
    ]
    for better, worse in pairwise(results):
        assert better.equity[0] > worse.equity[0] - 4 * hypot(better.stderr[0], worse.stderr[0])
