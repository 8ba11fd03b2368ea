import subprocess
from dataclasses import replace

import numpy as np
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.formats.export.literals import c_string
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

pytestmark = pytest.mark.filterwarnings("ignore:the pattern of the category")  # of random rules

WARNINGS = ["-Wall", "-Wextra", "-pedantic", "-Wconversion", "-Wshadow", "-Wcast-qual", "-Werror"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
LANGUAGES = {"gcc": ["-std=c99"], "g++": ["-x", "c++", "-std=c++11"]}

# Each line of input is a game's place, a letter for what is asked, and its arguments.
CALLER = r"""
#include <stdio.h>
typedef int32_t Scorer(const uint8_t *, size_t, const uint8_t *, size_t);
static const struct Game {
    Scorer *score[2];
    int (*card)(const char *);
    const char *(*category)(int32_t);
    const char *(*describe)(int32_t);
} games[] = {GAMES};

static size_t read_bytes(uint8_t *bytes) {
    size_t count = 0;
    if (scanf("%zu", &count) != 1) return 0;
    for (size_t i = 0; i < count; i++)
        if (scanf("%hhu", bytes + i) != 1) return 0;
    return count;
}

int main(void) {
    size_t place;
    char asked;
    while (scanf("%zu %c", &place, &asked) == 2) {
        const struct Game *game = &games[place];
        uint8_t own[100] = {0}, board[100] = {0};
        char text[100] = {0};
        int score;
        if (asked == 'w' && scanf("%d", &score) == 1) {
            printf("%s|%s\n", game->category(score), game->describe(score));
        } else if (asked == 'c') {
            memcpy(text, own, read_bytes(own));
            printf("%d\n", game->card(text));
        } else {
            const size_t own_count = read_bytes(own), board_count = read_bytes(board);
            const uint8_t *shared = board_count ? board : NULL;
            printf("%d\n", game->score[asked == 'l'](own, own_count, shared, board_count));
        }
    }
    return 0;
}
"""


@pytest.fixture(
    params=[
        pytest.param("gcc", marks=needs("gcc")),
        pytest.param("g++", marks=[needs("g++"), pytest.mark.slow]),
    ]
)
def run_program(request, tmp_path, monkeypatch):
    """Compiles a program with warnings as errors and the sanitizers, and runs it."""
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")  # that cannot run in every container
    compiler = [request.param, *LANGUAGES[request.param], *SANITIZERS, "-o", "main", "main.c"]
    (tmp_path / "main.c").write_text("int main(void) { return 0; }\n")
    if subprocess.run(compiler, cwd=tmp_path, capture_output=True).returncode:
        pytest.skip(f"{request.param} has no sanitizers here")

    def run(source, stdin=b"", level="-O2"):
        (tmp_path / "main.c").write_text(source, "utf-8")
        run_tool(*compiler, *WARNINGS, level, folder=tmp_path)
        return run_tool(str(tmp_path / "main"), folder=tmp_path, stdin=stdin)

    return run


def counted(numbers):
    return " ".join(map(str, [len(numbers), *numbers]))


def cases_of(game):
    """Questions for the program above, and the lines that it must print."""
    evaluator, spelling = hr.Evaluator(game), catalog(game.deck).spelling
    for own, board in trial_deals(game):
        for letter, half in {"h": evaluator, "l": evaluator.low}.items():
            if half:
                score = outcome(half.score, own, board)
                yield f"{letter} {counted(own)} {counted(board)}", -1 if score is None else score
    top = evaluator._half.scale.top
    for score in [*range(1, top, 1 + top // 300), top]:
        category = evaluator.category_names[evaluator._half.scale.strength(score) - 1]
        yield f"w {score}", f"{category}|{evaluator.describe(score)}"
    for score in (-(2**31), -1, 0, top + 1, 2**31 - 1):
        yield f"w {score}", "|"
    for known in spelling.numbers:
        for text in (known, known.upper(), known[:-1], known + "h"):
            number = spelling.number_of(text)
            yield f"c {counted(text.encode())}", -1 if number is None else number


@pytest.mark.parametrize("games", GAME_SETS)
def test_the_header_answers_and_refuses_as_the_library_does(run_program, games, tmp_path):
    includes, entries, cases = ["#include <string.h>"], [], []
    for place, game in enumerate(games()):
        hr.export(game, tmp_path / f"game-{place}.h")
        includes += [f'#include "game-{place}.h"'] * 2
        name = f"game_{place}"
        low = f"{name}_low_score" if game.low else "NULL"
        entries.append(
            f"{{{{{name}_score, {low}}}, {name}_card, {name}_category, {name}_describe}}"
        )
        cases += [(f"{place} {asked}", str(answer)) for asked, answer in cases_of(game)]
    source = "\n".join(includes) + CALLER.replace("GAMES", ",\n".join(entries))
    printed = run_program(source, "\n".join(asked for asked, _ in cases).encode(), "-O0")
    for (asked, answer), line in zip(cases, printed.decode().splitlines(), strict=True):
        assert line == answer, asked


@pytest.mark.slow
def test_every_five_card_hand_has_the_librarys_score(run_program, tmp_path):
    hr.export("standard", tmp_path / "standard.h")
    source = """
    #include "standard.h"
    #include <stdio.h>
    int main(void) {
        uint8_t cards[5];
        while (fread(cards, 5, 1, stdin)) {
            const int32_t score = standard_score(cards, 5, NULL, 0);
            fwrite(&score, sizeof score, 1, stdout);
        }
        return 0;
    }
    """
    found = np.frombuffer(run_program(source, every_five_cards().tobytes()), np.int32)
    assert np.array_equal(found, hr.Evaluator().scores(every_five_cards()))


def test_null_pointers_and_huge_counts_are_refused(run_program, tmp_path):
    hr.export(awkward_game(), tmp_path / "game.h")
    source = """
    #include "game.h"
    #include <stdio.h>
    int main(void) {
        const uint8_t cards[3] = {0, 1, 2};
        printf("%d %d ", game_score(NULL, 2, cards, 1), game_score(cards, 2, NULL, 1));
        printf("%d %d ", game_score(cards, SIZE_MAX, cards, 4), game_card(NULL));
        printf("%d", game_score(cards, 2, cards + 2, 1) > 0);
        return 0;
    }
    """
    assert run_program(source) == b"-1 -1 -1 -1 1"


@needs("gcc")
def test_the_optimiser_finds_nothing_to_warn_of_where_the_counts_are_unknown(tmp_path):
    ranking = replace(hr.game("three-card").ranking, ties="left-to-right")
    hr.export(hr.Game("game", hr.Deck("JQKA"), ranking, hole=2, board=3), tmp_path / "game.h")
    (tmp_path / "main.c").write_text("""
    #include "game.h"
    int32_t call(uint8_t first, size_t count) {
        const uint8_t cards[13] = {first};
        return game_score(cards, count, cards + 1, count - 1);
    }
    """)
    assert run_tool("gcc", "-c", "-O3", *WARNINGS, "main.c", folder=tmp_path) == b""


def test_the_guides_program_prints_what_it_says(run_program, tmp_path):
    hr.export("holdem", tmp_path / "holdem.h")
    source = guide_block("c")
    assert f"// {run_program(source).decode()}" in source


def test_an_escape_does_not_run_into_the_digit_after_it():
    assert c_string('é1"?\\') == r'"\303\2511\042\077\134"'
