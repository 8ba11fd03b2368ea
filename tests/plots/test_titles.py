import pytest

from tests.support_cli import run


@pytest.mark.parametrize("command", ["payback", "census"])
def test_dollar_signs_in_a_name_stay_text(command, tmp_path):
    rules, picture = tmp_path / "bonus.toml", tmp_path / "bonus.svg"
    rules.write_text('name = "Big $$ bonus"\nextends = "dice"\npays.straight = 2\n')
    assert run(command, "-g", rules, "--plot", picture).status == 0
    assert "Big $$ bonus" in picture.read_text("utf-8")
