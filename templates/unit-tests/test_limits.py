import unittest

from bank import Account


class TestLimits(unittest.TestCase):
    def test_whole_balance(self) -> None:
        account = Account()
        account.deposit(1)
        account.withdraw(1)
        self.assertEqual(account.balance, 0)

    def test_not_positive(self) -> None:
        for amount in (0, -1):
            with self.subTest(amount=amount):
                self.assertRaises(ValueError, Account().deposit, amount)
                self.assertRaises(ValueError, Account().withdraw, amount)
