# Builds evc for Linux, macOS and Windows. A tag such as v0.1.0 also makes a draft release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old system, so that the program runs with an old C library too.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2022, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      NAME: evc-${{ matrix.target }}
      PROGRAM: evc${{ matrix.suffix }}
    steps:
      # The games are built in byte for byte, so their line ends must stay as they are.
      - run: git config --global core.autocrlf false

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Build
        run: |
          rustup toolchain install stable --profile minimal
          cargo +stable build --release --locked --bin evc

      - name: Check, simulate and export a new game
        run: |
          evc="$PWD/target/release/$PROGRAM"
          if [ "$GITHUB_REF_TYPE" = tag ]; then test "$("$evc" --version)" = "evc ${GITHUB_REF_NAME#v}"; fi
          cd "$RUNNER_TEMP"
          "$evc" new trial
          cd trial
          "$evc" check --deny warnings
          "$evc" test
          "$evc" sim
          "$evc" export pdf --out cards.pdf

      - name: Pack
        run: |
          mkdir -p "$NAME/completions" packed
          cp -r "target/release/$PROGRAM" README.md LICENSE-* docs "$NAME"
          for shell in bash zsh fish powershell; do
            "$NAME/$PROGRAM" completions "$shell" >"$NAME/completions/evc.$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$NAME.zip" "$NAME"
          else
            tar -czf "packed/$NAME.tar.gz" "$NAME"
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.NAME }}
          path: packed/*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true

      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum evc-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes evc-* SHA256SUMS
