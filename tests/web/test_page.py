"""Drives each view in Chromium."""

import shutil
from pathlib import Path

import pytest

import handrank as hr
from tests.formats.histories.samples import POKERSTARS

pytestmark = pytest.mark.browser

MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium")
    assert path, "these tests need chromium on the PATH"
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def page(browser, address):
    """It must raise no error, and ask nothing of any other address."""
    opened, errors, urls = browser.new_page(base_url=address), [], []
    opened.on("pageerror", lambda error: errors.append(error))
    opened.on("request", lambda request: urls.append(request.url))
    yield opened
    opened.close()
    assert not errors
    assert all(url.removeprefix("blob:").startswith(address) for url in urls)


def shown(players, board):
    return [f"{share:.2%}" for share in hr.equity(players, board).equity]


def drop(page, name, text):
    script = """([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(script, [name, text])


def test_it_opens_on_a_worked_example(page, expect):
    page.goto("/")
    expect(page.locator(".equity .figure")).to_have_text(shown(["AhKh", "QsQc"], "Jh7h2c"))
    expect(page.locator("#seats")).to_contain_text("15 outs")


def test_picked_cards_finish_a_deal_that_survives_a_reload(page, expect):
    page.goto("/")
    page.get_by_role("button", name="Pick for Board").click()
    page.get_by_role("button", name="3 of hearts", exact=True).click()
    page.get_by_role("button", name="9 of spades", exact=True).click()
    expect(page.locator("#verdict")).to_contain_text("Player 1 wins")
    page.reload()
    expect(page.locator("#board")).to_have_value("Jh 7h 2c 3h 9s")
    expect(page.locator("#verdict")).to_contain_text("flush")
    expect(page.locator("#table-board .idle")).to_have_count(2)


def test_picks_run_on_from_a_full_hand(page, expect):
    page.goto("/#table?player=&player=QQ&player=")
    expect(page.locator(".range")).to_be_visible()
    for card in ("As", "Ks", "2c", "2d", "9h"):
        page.locator(f"[data-card='{card}']").click()
    expect(page.locator("#board")).to_have_value("9h")
    assert [page.input_value(f"#players-{seat}") for seat in range(3)] == ["As Ks", "QQ", "2c 2d"]


def test_a_pick_does_not_wipe_out_a_mistyped_field(page, expect):
    page.goto("/#table?player=QQ%2B,AKz&player=")
    expect(page.locator("#table-picker")).to_contain_text("Correct what is typed")
    page.locator("[data-card=As]").click(force=True)
    assert page.input_value("#players-0") == "QQ+,AKz"


def test_a_dropped_rule_file_opens_in_the_editor(page, expect):
    page.goto("/#table?pay=flush%3D5")
    expect(page.locator("#board")).to_be_visible()
    drop(page, "mine.toml", 'extends = "three-card"\n')
    expect(page.locator("#rules-summary")).to_contain_text("22,100 hands")
    page.get_by_role("button", name="Bring back my text").click()
    expect(page.locator("#rules-name")).to_have_text("four-flush poker")
    page.get_by_role("button", name="Use in Table").click()
    page.get_by_role("link", name="Draw").click()
    expect(page.get_by_label("Pay for flush")).to_have_value("5")


def test_cards_are_picked_by_keyboard(page, expect):
    page.goto("/#table?player=&player=QsQc")
    page.get_by_role("button", name="Pick for Player 1").focus()
    for key in ("Enter", "Enter", "ArrowDown", "ArrowRight", "Space", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("#players-0")).to_have_value("As Kh")
    expect(page.get_by_role("button", name="Pick for Player 1")).to_be_focused()


def test_a_range_is_painted_by_dragging(page, expect):
    page.goto("/")
    page.locator("#players-1").focus()
    page.get_by_role("button", name="Range").click()
    page.locator("[data-square=AA]").hover()
    page.mouse.down()
    for square in ("KK", "QQ"):
        page.locator(f"[data-square={square}]").hover()
    page.mouse.up()
    expect(page.locator("#players-1")).to_have_value("QQ+")
    expect(page.locator("#seats")).to_contain_text("overpair")
    page.locator("[data-square=KK]").press("Enter")
    expect(page.locator("#players-1")).to_have_value("AA, QQ")


def test_a_phone_picks_from_a_sheet_and_dice_may_repeat(page, expect):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/#table?game=dice&player=99TTA&player=AAAK9")
    page.get_by_role("button", name="Pick for Player 2").click()
    for name in ("Empty", "king", "king", "Done"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#players-1")).to_have_value("K K")
    expect(page.locator("#table-picker .picker")).to_be_hidden()


def test_there_are_two_to_ten_players(page, expect):
    page.goto("/")
    for _ in range(8):
        page.get_by_role("button", name="Add a player").click()
    expect(page.locator("#add-player")).to_be_hidden()
    page.get_by_role("button", name="Deal at random").click()
    expect(page.locator("#players-9")).not_to_have_value("")
    expect(page.locator(".equity")).to_have_count(10)
    page.get_by_role("button", name="Remove Player 3").click()
    expect(page.locator(".equity")).to_have_count(9)


def test_bad_input_stays_with_its_message_beside_it(page, expect):
    page.goto("/")
    for typed, message in (("Qs Zz", "Zz"), ("Ah Qs", "Ah appears twice")):
        page.locator("#players-1").fill(typed)
        expect(page.locator("#players-1-error")).to_contain_text(message)
        expect(page.locator("#players-1")).to_have_value(typed)
        expect(page.locator(".equity")).to_have_count(0)


def test_a_new_request_cancels_the_one_it_outdates(page, expect):
    page.route("**/api/table", lambda route: None, times=1)  # the first is never answered
    with page.expect_request("**/api/table"):
        page.goto("/")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/table")):
        page.locator("#players-1").fill("Js Jc")
    expect(page.locator(".equity .figure")).to_have_text(shown(["AhKh", "JsJc"], "Jh7h2c"))


def test_a_dropped_file_lists_its_winners(page, expect):
    page.goto("/#draw")
    expect(page.locator("#hand")).to_be_visible()
    drop(page, "deals.txt", "4S 5S 6S 7S 8S KS KC KH 2S 3D\n")
    expect(page.get_by_role("cell", name="straight flush")).to_be_visible()


def test_a_log_is_charted_and_its_names_stay_text(page, expect):
    page.goto("/")
    expect(page.locator("#board")).to_be_visible()
    log = POKERSTARS.replace("Ann", MARKUP).encode()
    page.set_input_files("#file-input", {"name": "a.txt", "mimeType": "text/plain", "buffer": log})
    expect(page.locator("figcaption")).to_contain_text("net 19.40 USD")
    expect(page.locator("#file-results")).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)
    assert page.locator(".luck").bounding_box()["height"] < 300
    page.select_option("#luck-player", "Cy")
    expect(page.locator("figcaption")).to_contain_text("net -50.00 USD")


def test_rules_are_counted_downloaded_and_played(page, expect):
    page.goto("/#rules")
    expect(page.locator("#rules-warnings")).to_contain_text("“four-flush” is rarer than “two pair”")
    editor = page.locator("#rules-text")
    text = editor.input_value().replace('"four-flush"', f'"{MARKUP}"')
    editor.fill(text)
    expect(page.locator("#rules-chart mark")).to_have_text(MARKUP)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert Path(download.value.path()).read_text() == text
    page.get_by_role("button", name="Use in Table").click()
    page.locator("#players-0").fill("Ah Kh 4h 3h 2c")
    page.locator("#players-1").fill("Qs Qc 9d 8d 7s")
    expect(page.locator("#verdict")).to_contain_text(f"Player 1 wins: {MARKUP}")
    expect(page.locator("main img")).to_have_count(0)


def test_a_rule_error_points_at_its_line_and_the_text_is_kept(page, expect):
    page.goto("/#rules")
    expect(page.locator("#rules-chart table")).to_be_visible()
    text = 'extends = "holdem"\n[deck]\njokres = 1\n'
    page.locator("#rules-text").fill(text)
    expect(page.locator("#rules-error")).to_contain_text("jokers")
    expect(page.locator("#rules-lines .wrong")).to_have_text("3")
    page.select_option("#rules-start", "three-card")
    expect(page.locator("#rules-summary")).to_contain_text("22,100 hands")
    page.get_by_role("button", name="Bring back my text").click()
    expect(page.locator("#rules-text")).to_have_value(text)


def test_holds_and_the_return_follow_the_hand_and_the_pays(page, expect):
    page.goto("/#draw")
    expect(page.locator("#return")).to_have_text("99.5439%")
    page.get_by_label("Pay for full house").fill("8")
    page.get_by_label("Pay for flush").fill("five")
    expect(page.locator("#pays")).to_contain_text("must be a number")
    page.get_by_label("Pay for flush").fill("5")
    page.locator("#hand").fill("2c 2d 5h 9s Kd")
    page.get_by_role("link", name="Table").click()
    page.get_by_role("link", name="Draw").click()
    expect(page.locator("#return")).to_have_text("97.2984%")
    expect(page.locator("#advice")).to_contain_text("Keep 2c 2d")


@pytest.mark.parametrize(
    ("view", "result"), [("table", ".equity"), ("rules", ".counts"), ("draw", "#holds li")]
)
def test_each_view_fits_a_phone_and_names_its_controls(page, expect, view, result):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"/#{view}")
    expect(page.locator(result).first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    unnamed = page.locator(":is(input, select, textarea, button):visible").evaluate_all(
        "all => all.filter(c => !c.ariaLabel && !c.labels.length && !c.innerText).length"
    )
    assert unnamed == 0
