import gzip
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from shutil import which

import numpy as np
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from tests.formats.export.support import (
    GAME_SETS,
    awkward_game,
    every_five_cards,
    guide_block,
    needs,
    outcome,
    run_tool,
    trial_deals,
)
from tests.support import Reference

pytestmark = pytest.mark.filterwarnings("ignore:the pattern of the category")  # of random rules

CALLER = """
import { readFileSync } from "node:fs";
const answers = [];
for (const [file, name, ...given] of JSON.parse(readFileSync(0, "utf8"))) {
  const module = await import(`./${file}.js`);
  try {
    answers.push(module[name](...given));
  } catch (error) {
    if (error.constructor !== Error) throw error;
    answers.push({ error: error.message });
  }
}
console.log(JSON.stringify(answers));
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("javascript")
    (made / "package.json").write_text('{"type": "module"}')
    for name in ("standard", "holdem", "omaha-hi-lo"):
        hr.export(name, made / f"{name}.js")
    hr.export(awkward_game(), made / "awkward.js")
    return made


def node(folder, script, stdin=b""):
    (folder / "main.js").write_text(script, "utf-8")
    return run_tool("node", "main.js", folder=folder, stdin=stdin)


def answers(folder, calls):
    """Each call is a module, a function and its arguments."""
    return json.loads(node(folder, CALLER, json.dumps(calls).encode()))


def assert_agree(folder, cases):
    """Each case is a call and its answer, which is None for an error."""
    for (call, expected), found in zip(cases, answers(folder, [c for c, _ in cases]), strict=True):
        refused = isinstance(found, dict) and "error" in found
        assert (None if refused else found) == expected, (call, found)


def names(game, numbers):
    return [str(catalog(game.deck).card[number]) for number in numbers]


def hand_cases(file, game):
    evaluator = hr.Evaluator(game)
    for own, board in trial_deals(game):
        score = outcome(evaluator.score, own, board)
        yield [file, "score", own, board], score
        if evaluator.low:
            yield [file, "lowScore", own, board], outcome(evaluator.low.score, own, board)
        if score:
            yield [file, "score", " ".join(names(game, own)), names(game, board)], score


def showdown_cases(file, game):
    random, reference, cards = Random(file), Reference(game), catalog(game.deck)
    for turn in range(12):
        own = random.choice(game.hole) + (turn == 0)
        seats = 3 if cards.unlimited else min(3, (cards.size - game.board) // own)
        dealt = names(game, reference.deal(random, game.board + seats * own))
        board = dealt[: game.board]
        hands = [dealt[start : start + own] for start in range(game.board, len(dealt), own)]
        hands += {1: [None], 2: hands[:1], 3: [hands[0][1:]]}.get(turn, [])
        random.shuffle(hands)
        result = outcome(hr.showdown, hands, board, game=game)
        yield [file, "winners", hands, board], result and list(result.winners)
        if game.low:
            yield [file, "lowWinners", hands, board], result and list(result.low_winners)


@needs("node")
@pytest.mark.parametrize("games", GAME_SETS)
def test_the_module_answers_and_refuses_as_the_library_does(folder, games):
    cases, evaluations = [], []
    for place, game in enumerate(games()):
        file = f"game{place}"
        hr.export(game, folder / f"{file}.js")
        its_cases = list(hand_cases(file, game))
        cases += [*its_cases, *showdown_cases(file, game)]
        as_text = [call[2:] for call, _ in its_cases if isinstance(call[2], str)]
        for own, board in as_text[:: 1 + len(as_text) // 20]:
            evaluations.append(([file, "evaluate", own, board], hr.evaluate(own, board, game=game)))
    assert {expected is None for _, expected in cases} == {True, False}
    assert_agree(folder, cases)

    calls = [call for call, _ in evaluations]
    for (call, hand), found in zip(evaluations, answers(folder, calls), strict=True):
        played = found.pop("cards")
        words = {"category": hand.category.name, "description": hand.description}
        assert found == {"score": hand.score, **words}, call
        given = iter([*call[2].split(), *call[3]])
        assert all(card in given for card in played), "they are in the order given"
        # With `kickers = false` the library lists only those that make the category.
        assert all(played.count(str(card)) >= hand.cards.count(card) for card in hand.cards), call


@pytest.mark.slow
@needs("node")
def test_every_five_card_hand_has_the_librarys_score(folder):
    script = """
    import { readFileSync } from "node:fs";
    import { score } from "./standard.js";
    const cards = new Uint8Array(readFileSync(0));
    const scores = new Int16Array(cards.length / 5);
    for (let i = 0; i < scores.length; i++) scores[i] = score(cards.subarray(5 * i, 5 * i + 5));
    process.stdout.write(new Uint8Array(scores.buffer));
    """
    found = np.frombuffer(node(folder, script, every_five_cards().tobytes()), np.int16)
    assert np.array_equal(found, hr.Evaluator().scores(every_five_cards()))


@needs("node")
def test_text_is_read_as_the_library_reads_it(folder):
    random, evaluator = Random(1), hr.Evaluator("standard")
    spellings = list(catalog(evaluator.game.deck).spelling.numbers)
    between = ["", "", " ", " ", ", ", "\t", "\u00a0", "-", "] [", "\ufe0f", "\u200b", "1", "x"]
    cases = []
    for _ in range(500):
        cards = [random.choice([s, s.upper(), s.title()]) for s in random.sample(spellings, 5)]
        text = "".join(card + random.choice(between) for card in cards)
        for given in (text, cards, ["".join(cards[:2]), *cards[2:]]):
            cases.append((["standard", "score", given], outcome(evaluator.score, given)))
    assert_agree(folder, cases)


@needs("node")
def test_an_error_names_the_bad_card(folder):
    flop = "2c 7d 9h"
    cases = {
        '"Zz" is not a card': ["score", "Ah Zz", flop],
        '"1h" is not a card': ["evaluate", ["Ah", "1h"], flop],
        '"" is not a card': ["score", ["Ah", "Kh", ""], flop],
        '"constructor" is not a card': ["score", ["Ah", "constructor"], flop],
        "52 is not a card": ["score", [51, 52], flop],
        "-1 is not a card": ["score", [51, -1], flop],
        "1.5 is not a card": ["score", [51, 1.5], flop],
        "null is not a card": ["score", [51, None], flop],
        "true is not a card": ["score", [51, True], flop],
        "an array is not a card": ["score", [51, [50]], flop],
        "Ah appears twice": ["score", "Ah AH", flop],
        "2c appears twice": ["score", "Ah 2c", flop],
        "a hand of 2 is no deal of holdem": ["evaluate", "AhKh"],
        "a hand of 3 with a board of 3 is no deal": ["score", "AhKhQh", flop],
        "a hand of 100000 is no deal": ["score", "Ah" * 100_000],
        "a text or an array, not undefined": ["score"],
        "a text or an array, not an object": ["score", {"rank": "A"}],
        "seat 1: Ah appears twice": ["winners", ["AhKh", "AhQh"], flop],
        'seat 2: "Qx" is not a card': ["winners", ["AhKh", None, "Qx Qh"], flop],
        "seat 1: has 6 cards, not 5": ["winners", ["AhKhQh2c3c", "AsKsQs2d3d4d"]],
        "no hands to compare": ["winners", [None], flop],
        'hands as an array, not "AhKh"': ["winners", "AhKh", flop],
    }
    found = answers(folder, [["holdem", *call] for call in cases.values()])
    for words, answer in zip(cases, found, strict=True):
        assert words in answer["error"]


@needs("node")
def test_a_bad_board_is_not_blamed_on_a_seat(folder):
    found = answers(folder, [["holdem", "winners", ["AhKh", "QsQc"], "2c 2c 3d"]])
    assert found == [{"error": "2c appears twice"}]


@needs("node")
def test_any_array_like_is_read_and_no_other_value_passes_for_cards(folder):
    royal = hr.Evaluator("holdem").score("AhKhQhJhTh")
    cases = {
        "{ length: 3, 0: 'Qh', 1: 'Jh', 2: 'Th' }": str(royal),
        "new Float32Array([42, 38, 34])": str(royal),
        "[42, 38, NaN]": "NaN is not a card of this deck",
        "[42, , 38]": "undefined is not a card of this deck",
        "[42, 38, 34n]": "34n is not a card of this deck",
        "new Set([42, 38, 34])": "cards are a text or an array, not an object",
        "new DataView(new ArrayBuffer(3))": "cards are a text or an array, not an object",
        "() => [42, 38, 34]": "cards are a text or an array, not an object",
    }
    script = f"""
    import {{ score }} from "./holdem.js";
    for (const board of [{", ".join(cases)}]) {{
      try {{
        console.log(score("AhKh", board));
      }} catch (error) {{
        console.log(error.message);
      }}
    }}
    """
    assert node(folder, script).decode().splitlines() == list(cases.values())


@needs("node")
def test_only_a_hi_lo_module_has_a_low(folder):
    script = """
    for (const file of ["./holdem.js", "./omaha-hi-lo.js"]) {
      console.log(Object.keys(await import(file)).join(" "));
    }
    """
    assert node(folder, script).decode().splitlines() == [
        "evaluate score winners",
        "evaluate lowScore lowWinners score winners",
    ]


@needs("node")
def test_a_game_of_more_scores_than_fit_16_bits_keeps_them_all(folder):
    ranking = hr.Ranking([hr.Category("any")], size=4, ties="left-to-right")
    game = hr.Game("wide", hr.Deck("abcdefghijklmnopq", [], "unlimited"), ranking, hole=4)
    hr.export(game, folder / "wide.js")
    assert_agree(folder, [(["wide", "score", "qqqq"], 17**4), *hand_cases("wide", game)])


def test_holdem_is_small_when_compressed(folder):
    assert len(gzip.compress((folder / "holdem.js").read_bytes(), 6)) <= 150_000


def test_no_name_can_end_a_script_element(folder):
    text = (folder / "awkward.js").read_text("ascii")
    assert "</script" not in text
    assert "<!--" not in text


@needs("tsc")
def test_the_types_take_right_calls_and_refuse_wrong_ones(folder):
    (folder / "use.ts").write_text("""
    import { evaluate, score, winners, type Category, type Hand } from "./holdem.js";
    import { lowScore, lowWinners } from "./omaha-hi-lo.js";
    import * as awkward from "./awkward.js";
    // @ts-expect-error
    import { lowScore as absent } from "./holdem.js";
    const hand: Hand = evaluate(["Ah", 3], new Uint8Array([4, 5, 6]));
    const flush: Category = "flush";
    const numbers: number[] = [score("AhKh", null), lowScore("", ""), awkward.score([1, 2])];
    const seats: number[] = [...winners(["AhKh", null, [1, 2]], "2c"), ...lowWinners([], "")];
    const texts: string[] = [hand.category, hand.description, ...hand.cards];
    // @ts-expect-error
    const slip: Category = "flash";
    // @ts-expect-error
    score(5);
    // @ts-expect-error
    winners("AhKh");
    """)
    options = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2020"]
    assert run_tool("tsc", *options, "use.ts", folder=folder) == b""


@needs("node")
def test_the_guides_script_prints_what_it_says(folder):
    script = guide_block("js")
    shown = [line.partition("// ")[2] for line in script.splitlines() if "// " in line]
    assert node(folder, script).decode().splitlines() == shown


@pytest.mark.browser
@needs("chromium")
def test_the_guides_page_deals_in_a_browser(folder):
    from playwright.sync_api import expect, sync_playwright

    assert len(guide_block("html").splitlines()) <= 20
    (folder / "index.html").write_text(guide_block("html"), "utf-8")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as driver:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            flags = ["--disable-background-networking"]
            page = driver.chromium.launch(executable_path=which("chromium"), args=flags).new_page()
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            result = page.locator("#result")
            expect(result).to_contain_text("AhKh: royal flush - wins")
            expect(result).to_contain_text("QsQc: full house, queens over twos")
            page.fill("#board", "Qh Jh Zz")
            expect(result).to_have_text('"Zz" is not a card of this deck')
        finally:
            server.shutdown()
