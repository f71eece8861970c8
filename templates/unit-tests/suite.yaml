title: A bank account
statement: statement.md
entry: bank.py # the file that the tests import
starter: [starter/bank.py]
reference: solutions/reference.py # aval finds the cases by running the tests on it
solutions: solutions # each program in a folder such as wrong-answer/ must get that verdict
points: 10

tests:
  # Each case in a file is one test. The file may use unittest or pytest.
  - unit: test_bank.py
  # Students do not get this file, and see only the verdict of each case.
  - unit: test_limits.py
    hidden: true
