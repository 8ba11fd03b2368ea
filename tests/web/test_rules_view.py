from pathlib import Path
from urllib.parse import quote

import pytest

import handrank as hr
from tests.web.driving import MARKUP, drop, go_to, press, stalled

pytestmark = pytest.mark.browser

MINE = 'name = "mine"\nextends = "three-card"\n'
EDITED = MINE + "# edited\n"


@pytest.fixture
def editor(page):
    page.goto("/#rules")
    page.locator("#rules-text").fill(MINE)
    return page.locator("#rules-text")


def start_from(page, expect, game):
    page.select_option("#rules-start", game)
    expect(page.locator("#rules-name")).to_contain_text(game)


def test_rules_are_counted_downloaded_and_played(page, expect):
    page.goto("/#rules")
    expect(page.locator("#rules-warnings")).to_contain_text("“four-flush” is rarer than “two pair”")
    editor = page.locator("#rules-text")
    text = editor.input_value().replace('"four-flush"', f'"{MARKUP}"')
    editor.fill(text)
    expect(page.locator("#rules-chart mark")).to_have_text(MARKUP)
    with page.expect_download() as download:
        press(page, "Download")
    assert Path(download.value.path()).read_text() == text
    press(page, "Use in Table")
    page.locator("#players-0").fill("Ah Kh 4h 3h 2c")
    page.locator("#players-1").fill("Qs Qc 9d 8d 7s")
    expect(page.locator("#verdict")).to_contain_text(f"Player 1 wins: {MARKUP}")
    expect(page.locator("main img")).to_have_count(0)


def test_back_changes_the_view_and_loses_no_edit(page, expect, editor):
    press(page, "Use in Table")
    go_to(page, "Rules")
    editor.fill(EDITED)
    page.go_back()
    expect(page.locator("#table-view")).to_be_visible()
    page.reload()
    go_to(page, "Rules")
    expect(editor).to_have_value(EDITED)


def test_a_text_outlasts_other_games_and_a_reload(page, expect, editor):
    start_from(page, expect, "dice")
    start_from(page, expect, "badugi")
    page.reload()
    expect(page.locator("#rules-name")).to_have_text("badugi")
    expect(page.locator("#rules-kept option")).to_have_text(["choose one…", "mine"])
    page.select_option("#rules-kept", "mine")
    expect(editor).to_have_value(MINE)


def test_undo_is_idle_until_something_changes_and_then_brings_the_text_back(page, expect):
    page.goto("/#rules")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    editor = page.locator("#rules-text")
    with stalled(page):
        editor.fill(MINE)
        page.select_option("#rules-start", "dice")
        go_to(page, "Rules")  # it is drawn again while the game is awaited
    expect(page.locator("#rules-name")).to_have_text("dice")
    press(page, "Undo")
    expect(editor).to_have_value(MINE)


def test_a_link_brings_its_text_and_replaces_none(page, expect, editor):
    page.goto(f"/#rules?rules={quote(EDITED)}")
    expect(editor).to_have_value(EDITED)
    expect(page.locator("#rules-kept option")).to_have_text(["mine", "mine 2"])
    page.go_back()
    expect(editor).to_have_value(MINE)


def test_the_address_carries_the_work_to_another_browser(browser, page, expect, editor):
    press(page, "Use in Draw")
    page.locator("#hand").fill("Ah Kh Qh")
    page.wait_for_url("**hand=Ah+Kh+Qh&**")
    with browser.new_page() as other:
        other.goto(page.url)
        expect(other.locator("#advice")).to_contain_text("Keep Ah Kh Qh")
        expect(other.locator("#draw-game :checked")).to_have_text("my rules: mine")


def test_a_second_tab_opens_on_the_last_text_and_both_follow_it(page, expect, editor):
    other = page.context.new_page()
    other.goto("/#rules")
    expect(other.locator("#rules-text")).to_have_value(MINE)
    other.locator("#rules-text").fill(EDITED)
    expect(editor).to_have_value(EDITED)


def test_undo_outlasts_another_tabs_work_on_another_text(page, expect, editor):
    start_from(page, expect, "dice")
    page.select_option("#rules-kept", "mine")
    editor.fill("# a slip of the hand")
    other = page.context.new_page()
    other.goto("/#rules?rules=name='other'")
    expect(page.locator("#rules-kept option")).to_have_text(["mine", "other"])
    press(page, "Undo")
    expect(editor).to_have_value(MINE)


def test_a_text_is_renamed_and_deleted_only_after_a_question(page, expect, editor):
    page.locator("#rules-title").fill("better")
    page.keyboard.press("Enter")
    kept = page.locator("#rules-kept option")
    press(page, "Delete")  # with no listener, the question is declined
    expect(kept).to_have_text(["better"])
    page.once("dialog", lambda question: question.accept())
    press(page, "Delete")
    expect(kept).to_have_text(["none yet"])


def test_a_browser_that_stores_nothing_says_so_and_still_keeps_the_text_for_now(page, expect):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto("/#rules")
    page.locator("#rules-text").fill(MINE)
    expect(page.locator("#page-error")).to_contain_text("Download them")
    start_from(page, expect, "dice")
    page.select_option("#rules-kept", "mine")
    expect(page.locator("#rules-text")).to_have_value(MINE)


def test_a_file_is_opened_or_dropped_beside_the_other_texts(page, expect, editor, tmp_path):
    (path := tmp_path / "mine.toml").write_text(EDITED, encoding="utf-16", newline="\r\n")
    with page.expect_file_chooser() as chooser:
        press(page, "Open")
    chooser.value.set_files(path)
    expect(editor).to_have_value(EDITED)
    go_to(page, "Table")
    drop(page, "bones.toml", 'extends = "dice"\n')
    expect(page.locator("#rules-summary")).to_contain_text("7,776 hands")
    expect(page.locator("#rules-kept option")).to_have_text(["bones", "mine", "mine 2"])


def test_an_error_marks_its_line_and_no_counts_stay_beside_it(page, expect, editor):
    expect(page.locator("#rules-summary")).to_contain_text("22,100 hands")
    editor.fill(MINE + '[ranking]\ncategories = [\n"flush"\n"high card"]')
    expect(page.locator("#rules-error")).to_contain_text("a comma is missing")
    expect(page.locator("#rules-lines .wrong")).to_have_text("5")
    expect(page.locator(".counts")).to_have_count(0)
    expect(page.locator("#rules-table")).to_be_disabled()


def test_rules_that_take_too_long_to_count_can_still_be_played(page, expect, editor):
    too_long = '{"error": "this takes more than 60 seconds"}\n'
    page.route("**/api/rules", lambda route: route.fulfill(status=413, body=too_long))
    editor.fill(EDITED)
    expect(page.locator("#rules-count-error")).to_contain_text("60 seconds")
    expect(page.locator("#rules-table")).to_be_enabled()


def test_counts_leave_with_the_text_that_they_were_for(page, expect, editor):
    expect(page.locator("#rules-summary")).to_contain_text("22,100 hands")
    with stalled(page):
        editor.fill('extends = "standard"\n[low]\nqualifier = "8"')
        assert page.locator(".counts").count() == 0
    expect(page.locator("#rules-summary")).to_contain_text("the high half")


def test_an_export_is_the_librarys(page, editor, tmp_path):
    (rules := tmp_path / "mine.toml").write_text(MINE)
    buttons = {"C": "mine.h", "JSON": "mine.json", "JavaScript": "mine.js"}
    for name in buttons.values():
        hr.export(rules, tmp_path / name)
    for button, name in (buttons | {"mine.d.ts": "mine.d.ts"}).items():
        with page.expect_download() as download:
            press(page, button)
        assert download.value.suggested_filename == name
        assert Path(download.value.path()).read_bytes() == (tmp_path / name).read_bytes()


def test_an_export_that_was_stopped_starts_again_from_its_own_button(page, editor):
    page.route("**/api/export", lambda route: None, times=1)  # the first is never answered
    with page.expect_request("**/api/export"):
        press(page, "JSON")
    page.locator("#export-progress").get_by_role("button", name="Stop").click()
    with page.expect_download() as download:
        press(page, "JSON")
    assert download.value.suggested_filename == "mine.json"


def test_an_example_is_inserted_where_its_key_belongs(page, expect, editor):
    press(page, "Help with the keys")
    page.get_by_text("The deck", exact=True).click()
    press(page, "Insert jokers, of The deck")
    expect(editor).to_have_value(MINE + "\n[deck]\njokers = 1\n")
    press(page, "Counts")
    expect(page.locator("#rules-summary")).to_contain_text("23,426 hands")
    editor.press("Control+Z")
    expect(editor).to_have_value(MINE)


def test_every_example_leaves_sound_rules_however_they_are_laid_out(page, editor):
    script = """async () => {
      const { withExample } = await import("./views/insert.js");
      const { ask } = await import("./api.js");
      const groups = await (await fetch("views/keys.json")).json();
      const bases = [
        'extends = "standard"',
        'extends = "standard" # [\\n[ranking]\\ncategories = ["flush",\\n"one pair", "high card"]',
        (await ask("game", { game: "standard" })).text,
      ];
      const faults = [];
      for (const base of bases) {
        const { listed_categories } = await ask("game", { rules: base });
        for (const { section, keys } of groups) {
          for (const key of keys) {
            if (key.key === "categories" && base === bases[2]) continue; // it extends nothing
            const { text } = withExample(base, { section, ...key }, listed_categories, 0);
            const { error } = await ask("game", { rules: text });
            if (error || !text.includes(key.example)) faults.push([key.key, error, text]);
          }
        }
      }
      return faults;
    }"""
    assert page.evaluate(script) == []
