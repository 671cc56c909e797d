name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # The upgrade tests run earlier releases, which they take from the history.
      - uses: astral-sh/setup-uv@v6
      # The public data sets are not in the repository, so the tests that read them skip here.
      - run: .ci/run
        env:
          GPULEDGER_TEST_DATA: optional
