from urllib.parse import quote

import pytest

import handrank as hr
from tests.web.driving import go_to, pick, press, stalled

pytestmark = pytest.mark.browser

# Two cards, then one and another on the board: small enough to solve at once.
SMALL = """
extends = "three-card"
deal = { hole = 2, board = 2 }
dealer = {}
wagers.ante.stake = 1
[[rounds]]
choices = [{ name = "raise", bet = { ante = 1 } }, { name = "check" }]
[[rounds]]
board = 1
choices = [{ name = "call", bet = { ante = 1 } }, "fold"]
"""


def as_shown(value):
    return f"{float(value):+.4f}".replace("-", "−")


def test_the_edge_and_the_choices_follow_the_pays(page, expect):
    page.goto("/#house")
    expect(page.locator("#edge")).to_have_text("3.3730%")
    expect(page.locator("#house-advice")).to_contain_text("Best: play")
    expect(page.locator(".outcomes tbody tr")).to_have_count(
        len(hr.edge("three-card-poker").probabilities)
    )
    pay = page.get_by_label("Pay for ante bonus: straight", exact=True)
    with stalled(page):
        pay.fill("0")
        assert page.inner_text("#edge") == "–"
        assert page.locator(".outcomes, .worth").count() == 0
    expect(page.locator("#edge")).to_have_text("6.6309%")  # 720 straights of 22,100 pay 1 less
    pay.fill("much")
    expect(page.locator("#house-pays")).to_contain_text("must be a number")
    press(page, "Reset the pays")
    expect(page.locator("#edge")).to_have_text("3.3730%")


def test_own_rules_get_a_grid_that_leads_to_each_rounds_choices(page, expect, tmp_path):
    (game := tmp_path / "small.toml").write_text(SMALL)
    page.goto(f"/#rules?rules={quote(SMALL)}")
    press(page, "Use in House")
    expect(page.locator(".strategy button")).to_have_count(169)
    expect(page.get_by_role("button", name="32o: check")).to_be_visible()
    press(page, "AA: raise")
    hand = page.input_value("#own")
    values = page.locator(".worth td:last-child")
    expect(values).to_have_text([as_shown(it.value) for it in hr.choices(hand, game=game)])
    page.locator("#shared").focus()
    pick(page, "7d")
    page.get_by_label("In round 1").select_option("check")
    later = hr.choices(hand, "7d", after=["check"], game=game)
    expect(values).to_have_text([as_shown(it.value) for it in later])


def test_rounds_that_show_the_same_cards_are_told_apart(page, expect):
    rules = SMALL.replace("board = 1\n", "")
    page.goto(f"/#house?house=my-rules&own=AhKd&rules={quote(rules)}")
    expect(page.locator(".worth")).to_contain_text("check")
    page.select_option("#house-round", label="2")
    expect(page.locator(".worth")).to_contain_text("fold")
    press(page, "AA: raise")  # the grid is of the first round
    expect(page.locator(".worth")).to_contain_text("check")


def test_long_work_shows_its_progress_and_is_stopped(page, expect):
    page.goto("/#house?house=ultimate-holdem&own=")
    expect(page.locator("#edge-progress")).to_contain_text("%")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/edge")):
        press(page, "Stop")
    with page.expect_request("**/api/edge"):
        press(page, "Start again")


def test_rules_with_no_wagers_are_told_what_they_lack(page, expect):
    page.goto("/#house?house=my-rules")
    expect(page.locator("#house-error")).to_contain_text("no wagers")
    go_to(page, "Rules")
    expect(page.locator("#rules-house")).to_be_disabled()


def test_a_likely_slip_is_told_before_the_edge_and_follows_the_pays(page, expect):
    rules = SMALL.replace("stake = 1", "stake = 1\nwagers.ante.lose = 1")
    slip = "lose pays the player"
    page.goto(f"/#rules?rules={quote(rules)}&own=")
    expect(page.locator("#rules-notices")).to_contain_text(slip)
    with stalled(page, "edge"):
        press(page, "Use in House")
        expect(page.locator("#house-warnings")).to_contain_text(slip)
    for pay, count in (("-1", 0), ("2", 1)):
        page.get_by_label("Pay for ante loses").fill(pay)
        expect(page.locator("#edge")).to_contain_text("%")
        expect(page.locator("#house-warnings li", has_text=slip)).to_have_count(count)
