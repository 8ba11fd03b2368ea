import pytest

from tests.formats.histories.samples import POKERSTARS
from tests.web.driving import MARKUP, PHONE, drop, press

pytestmark = pytest.mark.browser

DEAL = "4S 5S 6S 7S 8S KS KC KH 2S 3D\n"


def choose(page, path):
    page.locator("#seats").wait_for()
    with page.expect_file_chooser() as chooser:
        press(page, "Choose a file")
    chooser.value.set_files(path)


def test_a_dropped_file_lists_its_winners(page, expect):
    page.goto("/#draw")
    drop(page, "deals.txt", DEAL)
    expect(page.get_by_role("cell", name="straight flush")).to_be_visible()


def test_a_file_that_has_changed_is_read_anew_when_chosen_again(page, expect, tmp_path):
    page.goto("/")
    for count, heading in ((1, "1 deal"), (2, "2 deals")):
        (path := tmp_path / "deals.txt").write_text(DEAL * count)
        choose(page, path)
        expect(page.locator("#file-results h3")).to_have_text(f"deals.txt: {heading}")


def test_a_log_is_charted_as_it_was_when_chosen_and_its_names_stay_text(page, expect, tmp_path):
    page.set_viewport_size(PHONE)
    page.goto("/")
    (path := tmp_path / "log.txt").write_text(POKERSTARS.replace("Ann", MARKUP), "utf-8")
    choose(page, path)
    expect(page.locator("figcaption")).to_contain_text("net 19.40 USD")
    expect(page.locator("#file-results h3")).to_have_text("log.txt: 1 showdown")
    expect(page.locator("#file-results")).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)
    cut_off = "all => all.filter(it => it.scrollWidth > it.clientWidth).length"
    assert page.locator(".scrolling").evaluate_all(cut_off) == 0
    path.write_text("something else")
    names = page.locator("#luck-player option").all_inner_texts()
    assert len(names) > 2
    page.select_option("#luck-player", names[0])
    for name in names[1:]:
        page.locator("#luck-player").press("ArrowDown")
        expect(page.locator(".luck")).to_have_accessible_name(
            f"{name}: net and expected net over 1 hand"
        )
        expect(page.locator("#luck-player")).to_be_focused()


def test_a_dropped_folder_is_called_one(page, expect, tmp_path):
    page.goto("/")
    expect(page.locator("#seats")).to_be_visible()
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 20, "y": 90, "data": data})
    expect(page.locator("#file-error")).to_contain_text("A folder cannot be read")


def test_a_message_names_a_control_that_does_what_it_asks(page, expect):
    page.goto("/")
    drop(page, "hands.txt", "4S 5S 6S 7S 8S\nKS KC KH 2S 3D\n")
    expect(page.locator("#file-results")).to_contain_text("“Whole file as one deal”")
    page.get_by_text("More options").click()
    page.get_by_label("Whole file as one deal").check()
    expect(page.locator("#file-results h3")).to_have_text("hands.txt: 1 deal")
