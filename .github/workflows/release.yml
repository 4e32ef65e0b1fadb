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
  licences:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked cargo-deny
      - run: cargo deny check licenses

  package:
    strategy:
      matrix:
        include:
          # An old system, so that the package runs on newer ones too.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - if: matrix.system == 'macos'
        run: brew install librsvg
      - name: Need no Visual C++ runtime
        if: matrix.system == 'windows'
        run: echo 'RUSTFLAGS=-C target-feature=+crt-static' >> "$GITHUB_ENV"
      - run: cargo build --release --locked
      - run: packaging/${{ matrix.system }}/build target/release
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*

  publish:
    if: github.ref_type == 'tag'
    needs: [licences, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
