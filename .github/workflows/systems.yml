# What a user does on each system: test, install the tools, and build. The whole suite is scripts/test.
name: systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo test --locked --no-fail-fast
      - run: cargo run --locked -- doctor --install
      - run: cargo run --locked -- build simon
      - name: Run the verilog engine
        if: runner.os == 'macOS'
        run: |
          brew install verilator
          echo show | cargo run --locked -- run simon - --board lp384 --engine verilog
