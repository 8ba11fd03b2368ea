import pytest

from tests.web.driving import go_to, press, stalled

pytestmark = pytest.mark.browser


def test_holds_and_the_return_follow_the_hand_and_the_pays(page, expect):
    page.goto("/#draw")
    expect(page.locator("#return")).to_have_text("99.5439%")
    with stalled(page):
        page.get_by_label("Pay for full house").fill("8")
        assert page.inner_text("#return") == "–"
        assert page.locator("#holds li").count() == 0
    page.get_by_label("Pay for flush").fill("five")
    expect(page.locator("#pays")).to_contain_text("must be a number")
    page.get_by_label("Pay for flush").fill("5")
    page.locator("#hand").fill("2c 2d 5h 9s Kd")
    go_to(page, "Table")
    go_to(page, "Draw")
    expect(page.locator("#return")).to_have_text("97.2984%")
    expect(page.locator("#advice")).to_contain_text("Keep 2c 2d")


def test_a_pay_does_not_outlast_the_rules_that_it_was_typed_for(page, expect):
    page.goto("/#draw?draw=my-rules&rules=extends='jacks-or-better'&pay=flush%3D9")
    expect(page.get_by_label("Pay for flush", exact=True)).to_have_value("9")
    go_to(page, "Rules")
    page.select_option("#rules-start", "full-pay-deuces")
    expect(page.locator("#rules-name")).to_have_text("full-pay-deuces")
    press(page, "Use in Draw")
    expect(page.locator("#return")).to_have_text("100.7620%")
    expect(page.locator("#draw-warnings")).to_contain_text("the pays are theirs")


def test_show_all_keeps_the_focus(page, expect):
    page.goto("/#draw")
    page.get_by_role("button", name="Show all 32").press("Enter")
    expect(page.locator("#holds li")).to_have_count(32)
    expect(page.locator("#holds-all")).to_be_focused()


def test_a_hold_shows_its_places_where_order_decides(page, expect):
    page.goto("/#draw?draw=digits&hand=13332")
    expect(page.locator("#advice")).to_contain_text("Keep _333_")
    assert not {"stud", "razz", "stud-hi-lo"} & {
        *page.locator("#draw-game option").all_inner_texts()
    }
