# For a student's repository, as .github/workflows/check.yml. `aval pack` makes assignment.zip, with no hidden tests.
name: Check my program

on: [push]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm install --global ./tools/aval-judge.tgz
      - run: aval check assignment.zip
