# Later tests read what earlier ones left in the working folder. After a failure, the rest are skipped.
title: A balance that lasts between runs
reference: balance.py
solutions: solutions
groups:
  account: { folder: shared }
tests:
  - { name: first-deposit, input: 10, group: account }
  - { name: second-deposit, input: 5, group: account }
  - { name: withdrawal, input: -12, group: account, hidden: true }
  - { name: new-account, input: 7 }
