name: Try the newest dependencies

# GitHub switches a schedule off in a fork, and after 60 days without activity in a public repository.
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: newest

jobs:
  test:
    name: Tests without pins
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: bash .ci/run test test-browser CONSTRAINTS=

  exhaustive:
    name: Every mutant and every stock answer, by every route
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    permissions:
      contents: read
    env:
      EXHAUSTIVE: "1"
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: bash .ci/run .venv/dev.stamp
      - if: hashFiles('tests/lessons/test_mutations.py') != '' # An adapted course has deleted it.
        run: >-
          .venv/bin/pytest --numprocesses=auto tests/checker tests/lessons/test_mutations.py
          tests/lessons/test_routes.py tests/lessons/browser/test_exercises.py

  pytorch:
    name: Run the last lesson's PyTorch listing
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - if: hashFiles('tests/lessons/test_pytorch.py') != '' # An adapted course has deleted it.
        run: |
          make .venv/dev.stamp
          .venv/bin/python -m pip install torch==2.13.0
          .venv/bin/python -c "import torch" # Without it, the test would only be skipped.
          .venv/bin/pytest tests/lessons/test_pytorch.py

  properdocs:
    name: Build with ProperDocs in place of MkDocs
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: make .venv/site.stamp
      - run: .venv/bin/python -m pip install properdocs
      - run: .venv/bin/properdocs build --config-file mkdocs.yml

  pythons:
    name: Build on Python ${{ matrix.python }}, with the pins
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13", "3.14", "3.15"] # Every push tries the runner's 3.12.
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          python-version: ${{ matrix.python }}
      - run: uv venv
      - run: make build
