import pytest

import handrank as hr


@pytest.fixture
def saved(tmp_path):
    def save(text, name="log.txt"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


@pytest.fixture
def read(saved):
    return lambda text: list(hr.histories(saved(text)))
