import pytest

import handrank as hr


@pytest.fixture
def load(tmp_path):
    def write(text, name="mine.toml", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return hr.game(tmp_path / name)

    return write
