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
    runs-on: ubuntu-22.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import gm_assistant; print(gm_assistant.__version__)')"
      - run: .ci/run

  build:
    strategy:
      fail-fast: false
      matrix:
        # An old Ubuntu, as the app needs a glibc no older than the one it was built with.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # pip clones this checkout
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build and test the desktop app and the wheel, on a virtual display
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb fonts-dejavu-core libegl1 libgl1 libdbus-1-3 libfontconfig1 \
            libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0 \
            libxcb-sync1 libxcb-xfixes0 libx11-xcb1
          xvfb-run --auto-servernum python run.py build
          xvfb-run --auto-servernum python run.py wheel
      - name: Build and test the desktop app
        if: runner.os != 'Linux'
        run: python run.py build
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.event_name == 'push'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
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
