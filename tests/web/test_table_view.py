from time import sleep

import pytest

from tests.web.driving import PHONE, pick, press, shown, stalled, texts

pytestmark = pytest.mark.browser

FIGURES = ".equity .figure"


def test_it_opens_on_a_worked_example(page, expect):
    page.goto("/")
    expect(page.locator(FIGURES)).to_have_text(shown(["AhKh", "QsQc"], "Jh7h2c"))
    expect(page.locator("#seats")).to_contain_text("15 outs")


def test_picked_cards_finish_a_deal_that_survives_a_reload(page, expect):
    page.goto("/")
    press(page, "Pick for Board: jack of hearts, 7 of hearts, 2 of clubs")
    pick(page, "3h 9s")
    page.reload()
    expect(page.locator("#boards-0")).to_have_value("Jh 7h 2c 3h 9s")
    expect(page.locator("#verdict")).to_contain_text("Player 1 wins: flush")
    expect(page.locator("#table-boards .idle")).to_have_count(2)


def test_picks_run_on_from_a_full_hand_and_pass_over_a_range(page, expect):
    page.goto("/#table?player=&player=QQ&player=")
    expect(page.locator(".range")).to_be_visible()
    pick(page, "As Ks 2c 2d 9h")
    assert texts(page) == ["9h", "As Ks", "QQ", "2c 2d", ""]


def test_omaha_picks_fill_hands_of_four_and_a_larger_hand_is_told_of(page, expect):
    page.goto("/#table?game=omaha&player=&player=&board=2c 3c 9d")
    pick(page, "As Ks Qs Js Ah Kh Qh Jh")
    assert texts(page)[1:3] == ["As Ks Qs Js", "Ah Kh Qh Jh"]
    page.locator("#players-0").focus()
    pick(page, "4d")
    expect(page.locator("#table-warnings")).to_contain_text("Every player is dealt 5 cards")
    expect(page.locator(".card.back")).to_have_count(1)


def test_picks_and_strokes_take_effect_while_the_server_stalls(page, expect):
    page.goto("/#table?player=&player=&player=&board=2c 7d 8h")
    expect(page.locator(FIGURES)).to_have_count(3)
    with stalled(page):
        page.locator("#players-0").fill("as")
        pick(page, "Ks Qh Qd")
        assert texts(page)[1:3] == ["As Ks", "Qh Qd"]
        assert page.locator(FIGURES).count() == 0
        page.locator("#players-2").focus()
        press(page, "Range")
        for square in ("JJ", "TT", "99", "TT"):
            page.locator(f"[data-square='{square}']").click()
        assert page.locator(".grid [aria-pressed=true]").all_inner_texts() == ["JJ", "99"]
    expect(page.locator("#players-2")).to_have_value("JJ, 99")
    expect(page.locator(FIGURES)).to_have_text(shown(["AsKs", "QhQd", "JJ,99"], "2c7d8h"))


def test_undo_takes_back_a_pick_a_stroke_and_a_change_of_game(page, expect):
    page.goto("/#table?player=QQ%2B, AKs&player=2c 9d")
    expect(page.locator(".range")).to_be_visible()
    page.locator("[data-square=JJ]").click()
    expect(page.locator("#players-0")).to_have_value("JJ+, AKs")
    press(page, "Cards")
    pick(page, "As")
    page.select_option("#table-game", "short-deck")
    expect(page.locator("#players-1")).to_have_value("9d")
    for hands in (["As", "2c 9d"], ["JJ+, AKs", "2c 9d"], ["QQ+, AKs", "2c 9d"]):
        press(page, "Undo")
        assert texts(page)[1:3] == hands
    expect(page.locator("#table-game")).to_have_value("holdem")
    page.keyboard.press("Control+Shift+Z")
    expect(page.locator("#players-0")).to_have_value("JJ+, AKs")


def test_a_new_game_keeps_only_the_cards_that_it_has_and_says_so(page, expect):
    page.goto("/")
    page.select_option("#table-game", "short-deck")
    expect(page.locator("#table-warnings")).to_contain_text("no place for 2c")
    expect(page.locator(FIGURES)).to_have_count(2)
    page.select_option("#table-game", "digits")
    expect(page.locator("#players-0")).to_have_value("")
    expect(page.locator(FIGURES)).to_have_count(2)


def test_a_pick_does_not_wipe_out_a_mistyped_field(page, expect):
    page.goto("/#table?player=QQ%2B,AKz&player=")
    expect(page.locator("#table-picker")).to_contain_text("Correct what is typed")
    page.locator("[data-card=As]").click(force=True)
    assert page.input_value("#players-0") == "QQ+,AKz"


def test_a_warning_stays_as_long_as_its_cause(page, expect):
    page.goto("/#table?player=76s%2B&player=AsAc&board=2c 3d 9h")
    expect(page.locator("#table-warnings li")).to_contain_text(["76s+ is 76s alone"])
    page.locator("#players-0").fill("76s")
    expect(page.locator("#table-warnings")).to_be_hidden()


def test_cards_are_picked_by_keyboard(page, expect):
    page.goto("/#table?player=&player=QsQc")
    page.get_by_role("button", name="Pick for Player 1").focus()
    for key in ("Enter", "Enter", "ArrowDown", "ArrowRight", "Space", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("#players-0")).to_have_value("As Kh")
    expect(page.get_by_role("button", name="Pick for Player 1")).to_be_focused()


@pytest.mark.parametrize("steps", [1, 30])
def test_a_drag_paints_its_line_at_any_speed(page, expect, steps):
    page.goto("/")
    page.locator("#players-1").focus()
    press(page, "Range")
    start, end = (page.locator(f"[data-square='{it}']").bounding_box() for it in ("AA", "88"))
    page.mouse.move(start["x"] + 22, start["y"] + 13)  # off the centre, as a hand is
    page.mouse.down()
    page.mouse.move(end["x"] + 22, end["y"] + 13, steps=steps)
    page.mouse.up()
    expect(page.locator("#players-1")).to_have_value("88+")
    expect(page.locator("#seats")).to_contain_text("overpair")
    page.locator("[data-square=KK]").press("Enter")
    expect(page.locator("#players-1")).to_have_value("AA, QQ-88")


def test_a_phone_picks_from_a_sheet_and_dice_may_repeat(page, expect):
    page.set_viewport_size(PHONE)
    page.goto("/#table?game=dice&player=99TTA&player=AAAK9")
    page.get_by_role("button", name="Pick for Player 2").click()
    for name in ("Empty", "king", "king", "Done"):
        press(page, name)
    expect(page.locator("#players-1")).to_have_value("K K")
    expect(page.locator("#table-picker .picker")).to_be_hidden()


def test_there_are_two_to_ten_players(page, expect):
    page.goto("/#table?board=2c 3c 4c" + "&player=" * 9)
    press(page, "Add a player")
    expect(page.locator("#add-player")).to_be_hidden()
    press(page, "Deal at random")
    expect(page.locator("#players-9")).not_to_have_value("")
    expect(page.locator(".equity")).to_have_count(10)
    press(page, "Remove Player 3")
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
    expect(page.locator(FIGURES)).to_have_text(shown(["AhKh", "JsJc"], "Jh7h2c"))


def test_a_lost_answer_can_be_asked_for_again(page, expect):
    page.route("**/api/table", lambda route: route.abort(), times=1)
    page.goto("/")
    press(page, "Try again")
    expect(page.locator(FIGURES)).to_have_count(2)


def test_hi_lo_names_the_half_of_each_out_and_of_each_winner(page, expect):
    page.goto("/#table?game=omaha-hi-lo&player=Ah2hKsKd&player=QsQcJdJc&board=3c 4d Qh 9d")
    low_outs = page.locator(".line", has=page.get_by_text("low", exact=True))
    expect(low_outs.locator(".chip")).to_have_count(12)  # sixes, sevens and eights
    page.locator("#boards-0").fill("3c 4d Qh 9d 8s")
    verdict = page.locator("#verdict")
    expect(verdict).to_contain_text("Player 2 wins the high half, and player 1 the low")
    expect(verdict).to_contain_text("for low, eight-four low")


def test_a_second_board_may_share_the_firsts_start_and_is_settled_by_itself(page, expect):
    page.goto("/")
    press(page, "Add a second board")
    pick(page, "Jh 7h 2c Qd")
    boards = ["Jh 7h 2c", "Jh 7h 2c Qd"]
    assert texts(page)[:2] == boards
    expect(page.locator(FIGURES)).to_have_text(shown(["AhKh", "QsQc"], boards=boards))
    page.locator("#boards-0").fill("Jh 7h 2c 3h 4s")
    page.locator("#boards-1").fill("Jh 7h 2c Qd Ah")
    expect(page.locator("#boards-1-error")).to_contain_text("Ah appears twice")
    page.locator("#boards-1").fill("Jh 7h 2c Qd 5s")
    verdicts = ["On board 1, player 1 wins", "On board 2, player 2 wins"]
    expect(page.locator("#verdict strong")).to_have_text(verdicts)
    press(page, "Remove the second board")
    expect(page.locator(FIGURES)).to_have_text(["100.00%", "0.00%"])


def test_cards_whose_order_decides_stay_in_it(page, expect):
    page.goto("/#table?game=digits&player=32322&player=12345")
    expect(page.locator(".report .chips").first).to_have_text("32322")


def test_a_reload_loses_nothing_if_the_address_is_written_while_it_is_on_its_way(page, expect):
    page.goto("/")
    expect(page.locator(FIGURES)).to_have_count(2)
    page.route(page.url.partition("#")[0], lambda route: (sleep(1), route.continue_()))
    page.locator("#players-1").fill("Js Jc")
    page.reload()
    expect(page.locator("#players-1")).to_have_value("Js Jc")
