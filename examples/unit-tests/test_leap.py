import pytest
from leap import is_leap


@pytest.mark.parametrize("year, expected", [(2024, True), (2023, False), (1, False)])
def test_year(year: int, expected: bool) -> None:
    assert is_leap(year) == expected


def test_year_zero() -> None:
    with pytest.raises(ValueError):
        is_leap(0)
