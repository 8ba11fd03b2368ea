import subprocess
import sys

import pytest

import handrank as hr


def test_digits_takes_text_numbers_and_lists_alike():
    assert [
        hr.digits.evaluate(*pair)
        for pair in (("33224", 99987), ([1, 1, 2, 3, 4], "11235"), (12345, "12345"))
    ] == [1, 2, 0]
    assert hr.digits.best_hand(99) == hr.digits.best_hand([9, 9]) == "99999"
    with pytest.raises(hr.CardError):
        hr.digits.best_hand(-9)


@pytest.mark.parametrize(
    ("numbers", "index"),
    [((2, 3, -1, 8, 4), 3), ((1, -1, 4), 2), ((2, 5), -1), ((0, 5), 1), ((), -1), ((0, 0, 0), 0)],
)
def test_the_middle_index_is_the_leftmost_with_equal_sides(numbers, index):
    assert hr.puzzles.middle_index(iter(numbers)) == index


def test_every_exported_name_exists_and_errors_are_value_errors():
    exported = [getattr(hr, name) for name in hr.__all__]
    errors = [item for item in exported if isinstance(item, type) and issubclass(item, Exception)]
    assert len(errors) == 7
    assert all(
        issubclass(error, hr.HandrankError) and issubclass(error, ValueError) for error in errors
    )


def test_importing_the_package_loads_nothing_heavy():
    script = """import sys, handrank
print([m for m in sys.modules if m.startswith(('numpy', 'matplotlib', 'handrank.'))])"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"[]"
