name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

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

  # The tests build the image on a base of their own. This builds it on its usual one, and runs it.
  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env
      - run: docker compose up --detach --wait
      - run: curl --fail --retry 10 --retry-all-errors http://127.0.0.1:8470/readyz
      - run: docker compose logs
        if: failure()
