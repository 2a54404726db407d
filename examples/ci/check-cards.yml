# Checks a game's cards and their text in every pull request, and marks each finding on its line.
#
# This file belongs in .github/workflows/ at the top of your repository. Set two variables there
# (Settings, Secrets and variables, Actions): EVC_REPOSITORY, the Git URL of evc, and EVC_COMMIT, the
# commit to use. A call of evc that names no folder takes the game at the top, or the only one below.
name: Check cards

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      EVC_REPOSITORY: ${{ vars.EVC_REPOSITORY }}
      EVC_COMMIT: ${{ vars.EVC_COMMIT }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/evc
          key: evc-${{ runner.os }}-${{ vars.EVC_COMMIT }}

      - name: Install evc, without its windows
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup update stable
          cargo install --locked --no-default-features evc \
            --git "${EVC_REPOSITORY:?set this variable}" --rev "${EVC_COMMIT:?set this variable}"

      # For texts in a spreadsheet, name the game's folder and the CSV file: evc check . texts.csv
      # To accept old findings, add: --baseline evc-baseline.json
      - name: Check the cards and their text
        run: evc check --deny warnings --format github

      - name: Check the layout of the sources
        if: ${{ !cancelled() }}
        run: evc fmt --check

      - name: Run the cards' tests
        if: ${{ !cancelled() }}
        run: evc test
