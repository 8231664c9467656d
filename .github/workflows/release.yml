name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds and tests, but releases nothing

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
        include:
          # .ci/run installs Debian's browsers. Ubuntu has Chromium only as a snap.
          - os: ubuntu-24.04
            container: python:3.11-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - if: runner.os == 'Linux'
        run: git config --system --add safe.directory '*' # the checkout belongs to the runner's user
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # a test reads the last release from git
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import gm_assistant; print(gm_assistant.__version__)')"
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: python run.py test

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
        include:
          # An old system, as the app needs a glibc no older than the one it was built with.
          - os: ubuntu-24.04
            container: ubuntu:22.04
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - name: Install the tools and the libraries that the container lacks
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          apt-get install --yes git binutils ca-certificates libsqlite3-0 libreadline8 xvfb xauth \
            fonts-dejavu-core libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 \
            libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0 libxcb-sync1 \
            libxcb-xfixes0 libx11-xcb1
          git config --system --add safe.directory '*' # the checkout belongs to the runner's user
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # pip clones this checkout
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build and test the desktop app and the wheel, on a virtual display
        if: runner.os == 'Linux'
        env:
          LANG: C.UTF-8
        run: |
          xvfb-run --auto-servernum python run.py build
          xvfb-run --auto-servernum python run.py wheel
      - name: Build and test the desktop app
        if: runner.os != 'Linux'
        run: python run.py build
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum gm* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --generate-notes
