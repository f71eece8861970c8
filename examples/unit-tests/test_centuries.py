from leap import is_leap


def test_1900() -> None:
    assert is_leap(1900) is False


def test_2000() -> None:
    assert is_leap(2000) is True
