# GitHub Classroom: save this as .github/workflows/classroom.yml in the assignment's template repository, with
#   .aval/aval-judge.tgz   from `npm pack` in aval's folder
#   .aval/suite/           from `aval pack SUITE --out .aval/suite`
# Students can read and change all of it, so it holds open tests only.
name: Autograding Tests
on: [push, workflow_dispatch, repository_dispatch]
permissions:
  checks: write
  actions: read
  contents: read
jobs:
  run-autograding-tests:
    runs-on: ubuntu-latest
    if: github.actor != 'github-classroom[bot]'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install --global ./.aval/aval-judge.tgz
      - name: Run the tests
        id: aval
        # If the suite has no `entry`, name the student's file after it. A judge error fails this step.
        run: |
          result=$(aval export classroom-results .aval/suite)
          echo "result=$result" >> "$GITHUB_OUTPUT"
      - name: Autograding Reporter
        uses: classroom-resources/autograding-grading-reporter@v1
        env:
          AVAL_RESULTS: ${{ steps.aval.outputs.result }}
        with:
          runners: aval
