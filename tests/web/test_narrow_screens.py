import pytest

from tests.web.driving import PHONE

pytestmark = pytest.mark.browser

RESULTS = {"table": ".equity", "rules": ".counts", "draw": "#holds li", "house": ".outcomes"}


@pytest.mark.parametrize("view", RESULTS)
def test_each_view_fits_a_phone_and_names_its_controls(page, expect, view):
    page.goto(f"/#{view}")
    expect(page.locator(RESULTS[view]).first).to_be_visible()
    for width in (390, 320):
        page.set_viewport_size({"width": width, "height": 740})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    unnamed = page.locator(":is(input, select, textarea, button):visible").evaluate_all(
        "all => all.filter(c => !c.ariaLabel && !c.labels.length && !c.textContent).length"
    )
    assert unnamed == 0


def test_remove_is_clear_of_the_cards_and_an_error_is_in_sight(page, expect):
    page.set_viewport_size(PHONE)
    page.goto("/#table?game=stud&player=AhKhQh2c3c4c9d&player=&player=&player=&player=&player=")
    expect(page.locator(".seat")).to_have_count(6)
    card = page.locator(".seat").first.locator(".card").last.bounding_box()
    assert card["x"] + card["width"] <= page.locator(".remove").first.bounding_box()["x"]
    page.locator("#players-0").fill("Zz")
    page.locator("#add-player").scroll_into_view_if_needed()
    expect(page.locator("#table-error")).to_contain_text("Player 1")
    expect(page.locator("#table-error")).to_be_in_viewport(ratio=1)
