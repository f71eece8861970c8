import unittest

from bank import Account


class TestBank(unittest.TestCase):
    def setUp(self) -> None:
        self.account = Account()
        self.account.deposit(10)

    def test_deposit(self) -> None:
        self.account.deposit(5)
        self.assertEqual(self.account.balance, 15)

    def test_withdraw(self) -> None:
        self.account.withdraw(4)
        self.assertEqual(self.account.balance, 6)

    def test_no_debt(self) -> None:
        with self.assertRaises(ValueError):
            self.account.withdraw(11)
