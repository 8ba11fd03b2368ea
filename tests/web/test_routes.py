import gzip
import io
import json
import zipfile

import pytest
from starlette.testclient import TestClient

import handrank as hr
from handrank.rules import keys
from handrank.rules.game_reader import built_in_names
from handrank.web import uploads, work
from handrank.web.app import create_app
from tests.formats.histories.samples import POKERSTARS

HOME = "http://127.0.0.1:8052"
DEAL = "4S 5S 6S 7S 8S KS KC KH 2S 3D\n"


@pytest.fixture(scope="module")
def client():
    with TestClient(create_app(), base_url=HOME) as made:
        yield made


@pytest.fixture
def ask(client):
    return lambda route, **fields: client.post(f"/api/{route}", json=fields).json()


@pytest.fixture
def drop(client):
    def send(data, name="deals.txt", **fields):
        head = json.dumps({"name": name, **fields}).encode()
        data = data.encode() if isinstance(data, str) else data
        return client.post("/api/file", content=head + b"\n" + data).json()

    return send


def test_the_page_may_load_nothing_from_outside(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.test"},
        {"host": "localhost.other.test:8052"},
        {"origin": "http://other.test"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(client, headers):
    assert client.post("/api/games", json={}, headers=headers).status_code == 403
    assert client.post("/api/games", json={}, headers={"origin": HOME}).status_code == 200


@pytest.mark.parametrize("name", built_in_names())
def test_every_game_is_described_and_dealt(ask, name):
    described, dealt = ask("game", game=name), ask("deal", game=name, players=2)
    assert ask("game", rules=described["text"]) == described
    read = [ask("read", game=name, text=hand) for hand in dealt["players"]]
    assert [len(hand["cards"]) for hand in read] == [described["hole"][0]] * 2


def test_equity_and_outs_are_the_librarys(ask):
    players, board = ["AhKh", "QsQc"], "Jh 7h 2c"
    found = ask("table", game="holdem", players=players, boards=[board])
    assert found["equity"] == list(hr.equity(players, board).equity)
    groups = hr.outs(players, board).by_category[0].items()
    assert found["runs"][0]["outs"][0]["groups"] == [[k, list(map(str, v))] for k, v in groups]


def test_a_full_deal_has_a_winner_and_a_reason(ask):
    found = ask("table", game="holdem", players=["AsKd", "AcQd"], boards=["Ah 9c 9d 4s 2h"])
    [found] = found["runs"]
    assert found["showdown"]["winners"] == [0]
    assert "king kicker" in found["showdown"]["explanation"]


def test_a_range_holds_only_what_the_known_cards_leave(ask):
    found = ask("table", game="holdem", players=["AhKh", "AA, 77"], boards=["Kd 7h 2c"])
    made = found["runs"][0]["holdings"][1]["made"]
    assert {name: part["combinations"] for name, part in made.items()} == {
        "three of a kind": 3,
        "one pair": 3,
    }


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"players": ["AhKh", "Zz"]}, "players-1"),
        ({"players": ["AhKh", "AhQd"]}, "players-1"),
        ({"boards": ["Ah 2c 3c"]}, "boards-0"),
        ({"boards": ["2c 3c 4c 5c 6c 7c"]}, "boards-0"),
        ({"boards": [5]}, "boards-0"),
        ({"dead": "what"}, "dead"),
        ({"dead": "2c" * 20_000}, "dead"),
        ({"game": "holdme"}, "game"),
    ],
)
def test_an_error_names_its_field(ask, fields, field):
    assert ask("table", **{"game": "holdem", "players": ["AhKh", ""]} | fields)["field"] == field


def test_painting_keeps_the_weights_of_other_squares(ask):
    found = ask("paint", game="holdem", player="KK, AKs:0.5", strokes=[{"squares": ["AA", "QQ"]}])
    assert found["text"] == "QQ+, AKs:0.5"
    assert found["reading"]["grid"] == {"AA": 1, "KK": 1, "QQ": 1, "AKs": 0.5}
    erasing = [{"squares": ["AA"], "erase": True}] * 2
    assert ask("paint", game="holdem", player="AA", strokes=erasing)["text"] == ""


def test_a_deal_is_fitted_to_a_new_game(ask):
    hands = [{"text": text, "size": 2, "takes_range": True} for text in ("AhKh Qs", "QQ+", "2c 9d")]
    boards = [{"text": "Jh Ah 7h", "size": 5}, {"text": "Jh 8c 7h", "size": 5, "follows": True}]
    found = ask("fit", game="short-deck", places=hands + boards)
    assert found["texts"] == ["Ah Kh", "QQ+", "9d", "Jh 7h", "Jh 8c"]
    assert found["left_out"] == ["Qs", "2c", "Ah", "7h"]


def test_draw_offers_only_games_whose_holds_have_room(ask):
    offered = [game["name"] for game in ask("games")["games"] if "draw" in game["views"]]
    assert {"standard", "badugi", "dice", "jacks-or-better"} <= {*offered}
    assert not any(hr.game(name).board or hr.game(name).hole[0] > 5 for name in offered)


def test_a_house_pay_that_is_too_large_is_told_the_limit(ask):
    refusal = ask("edge", game="three-card-poker", pays={"ante/win": "9" * 20})
    assert refusal["field"] == "pays-ante/win"
    assert "within ±1,000,000,000,000" in refusal["error"]


def test_the_help_explains_every_key(client):
    groups = client.get("/views/keys.json").json()
    explained = {(group["section"], key["key"]) for group in groups for key in group["keys"]}
    sections = {part: keys.SECTIONS[part] for part in ("deck", "deal", "ranking")} | {
        "category": keys.PATTERN_KEYS,
        "wagers.ante": [*keys.WAGER_KEYS, *(f"dealer.{key}" for key in keys.DEALER_KEYS)],
        "rounds": [*keys.ROUND_KEYS, *keys.CHOICE_KEYS],
    }
    wanted = {(part, key) for part, names in sections.items() for key in names}
    assert wanted - explained == {("ranking", "qualifier")}  # which is for [low]


@pytest.mark.parametrize(
    ("items", "line"),
    [
        ('"2"\n"3"]', 3),
        ('"2" # a, b\n\n# c\n"3"\n"4"]', 3),
        ('"2",\n"3" "4"]', 4),
        ('"2"\n[deal]', 4),
    ],
)
def test_a_missing_comma_marks_the_line_that_lacks_it(ask, items, line):
    assert ask("game", rules=f"[deck]\nranks = [\n{items}\n")["line"] == line


def test_a_game_is_never_a_path(ask, tmp_path):
    (path := tmp_path / "mine.toml").write_text('extends = "holdem"')
    for fields in ({"game": str(path)}, {"rules": f"extends = '{path}'"}):
        assert "is not a built-in game" in ask("game", **fields)["error"]


def test_a_rule_error_has_its_line(ask):
    assert ask("rules", rules='extends = "standard"\n\n[deck]\njokers = -1\n')["line"] == 4


def test_a_rarer_hand_that_ranks_lower_is_warned_of(ask):
    assert ask("rules", game="standard")["oddities"] == []
    assert ask("rules", game="deuce-to-seven")["oddities"] == []
    found = ask("rules", game="standard", cards=7)
    assert found["total"] == "133,784,560"
    assert [warning["category"] for warning in found["oddities"]] == ["high card"]


def test_holds_and_the_return_follow_the_pays(ask):
    asked = {"game": "jacks-or-better", "pays": {"full house": "8", "flush": "5", "straight": ""}}
    assert round(ask("payback", **asked)["mean"], 6) == 0.972984
    assert ask("holds", hand="Ah Kh Qh Jh 9h", **asked)["holds"][0]["discard"] == ["9h"]
    assert ask("holds", hand="Ah", **asked)["field"] == "hand"
    assert ask("payback", game="jacks-or-better", pays={"flush": "x"})["field"] == "pays-flush"


def test_the_return_assumes_the_draw_that_the_holds_do(ask):
    pays = {"three of a kind": "30"}
    silent = ask("payback", game="three-card", pays=pays)
    stated = ask("payback", rules='extends = "three-card"\n[deal]\ndraws = 1', pays=pays)
    assert silent["mean"] == stated["mean"]
    dealt = hr.payback(game="three-card", pays=pays).mean
    assert f"with none, it returns {float(dealt):.4%}" in silent["summary"]
    assert "with none" not in stated["summary"]


def test_outs_on_one_board_leave_out_the_cards_of_the_other(ask):
    found = ask("table", game="holdem", players=["AhAd", "KsKc"], boards=["2c 7d 9s", "Kh 3c 4c"])
    assert found["runs"][0]["outs"][1]["groups"] == [["three of a kind", ["Kd"]]]


def test_an_edge_and_a_choice_follow_the_pays(ask):
    asked = {"game": "three-card-poker", "pays": {"ante/bonus/straight": "3/2", "play/win": " "}}
    edited = hr.game("three-card-poker").with_rules(wagers={"ante": {"bonus": {"straight": 1.5}}})
    found = ask("edge", **asked)
    assert found["exact_mean"] == str(hr.edge(edited).mean)
    assert sum(row["net"] * row["chance"] for row in found["results"]) == pytest.approx(
        found["mean"]
    )
    best = hr.choices("9h 8c 7c", game=edited)[0]
    assert ask("choices", own="9h 8c 7c", **asked)["choices"][0]["value"] == float(best.value)
    assert ask("edge", game="three-card-poker", pays={"play/win": "x"})["field"] == "pays-play/win"
    assert ask("choices", game="casino-holdem", own="AhKh", shared="Ah2c3c")["field"] == "shared"


def test_a_file_lists_its_winners_and_its_bad_lines(drop):
    found = drop(DEAL + "nonsense here\n" + DEAL * 600)
    assert (found["deals"], len(found["rows"])) == (601, uploads.MAX_ROWS)
    assert found["rows"][0]["winners"][0]["category"] == "straight flush"
    assert "deals.txt:2" in found["notes"][0]


def test_a_table_names_its_winners(drop):
    found = drop("Ann,Bob,board\nAhKh,QsQc,Qh Jh Th 2c 2d\n", "deals.csv")
    assert found["wins"] == [["Ann", 1]]


def test_a_workbooks_rows_name_their_sheet(drop):
    book = pytest.importorskip("openpyxl").Workbook()
    for title in ("Monday", "Friday"):
        book.create_sheet(title).append([DEAL[:14], DEAL[15:-1]])
    book.save(saved := io.BytesIO())
    rows = drop(saved.getvalue(), "week.xlsx")["rows"]
    assert [row["place"] for row in rows] == ["Monday, line 1", "Friday, line 1"]


def test_messages_name_the_pages_controls_and_those_work(drop):
    assert "give “Read as”" in drop("99TTA AAAK9\n")["notes"][0]
    table = "Ann,Bob,Cy\n" + DEAL[:14] + "," + DEAL[15:-1] + ",Ah Kh Qh Jh Th\n"
    assert drop(table, "a.csv", columns="Ann, Bob")["wins"] == [["Ann", 1]]
    assert "“Hand columns”" in drop(table, "a.csv", columns="Di")["notes"][0]
    assert "“Hand size”" in drop(DEAL, hand_size="five")["error"]


def test_reading_stops_after_many_errors(drop):
    assert "stopped" in drop(DEAL + "4S 5S zz\n" * 100)["notes"][-1]


def _zipped(data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("log.txt", data)
    return buffer.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, _zipped])
def test_a_log_charts_its_heros_luck(drop, pack):
    luck = drop(pack(POKERSTARS.encode()), "log")["luck"]
    assert luck["player"] == "Ann"
    assert luck["series"][0]["points"][-1][:2] == [1, 19.4]


def test_uploads_and_work_have_limits(client, drop, ask, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD", 10)
    assert "limit" in drop(DEAL)["error"]
    assert client.post("/api/table", content=b" " * 1_000_001).status_code == 413
    assert client.post("/api/table", content=b"[").status_code == 400
    monkeypatch.setattr(work, "MAX_SECONDS", 0)
    assert "limit" in ask("table", game="holdem", players=["any"] * 6)["error"]
