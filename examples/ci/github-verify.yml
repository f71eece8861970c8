# For the staff's repository, as .github/workflows/verify.yml.
name: Verify the suites

on: [push, pull_request]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm install --global ./tools/aval-judge.tgz
      - run: aval verify
