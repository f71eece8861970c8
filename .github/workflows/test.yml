name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  full:
    # This image has Firefox from a .deb package. The browser tests cannot use Ubuntu's snap.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - run: firefox --version
      - run: bash .ci/run

  # What a student's laptop must be able to do.
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 22]
    runs-on: ${{ matrix.os }}
    env:
      AVAL_RUNNER: portable
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - run: npm start
      - run: node dist/aval.js doctor
      - run: node dist/aval.js verify fit mastermind examples/two-factors
      - run: npx vitest run --project quick test/core/judge test/core/text test/core/languages/languages.test.ts
