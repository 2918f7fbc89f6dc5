name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      site:
        description: Publish the site to GitHub Pages
        type: boolean

permissions:
  contents: read

defaults:
  run:
    shell: bash -el {0}

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, macos-15-intel, ubuntu-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      # conda-forge's Python runs on older systems than the runner's, and names its libraries' licences.
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: build
          create-args: --channel conda-forge python=3.11
      - run: python run.py build app
      - run: python run.py test -m download -k this_system tests/downloads
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.system }}
          path: dist/sawbones-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: app
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag sawbones-*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  site:
    if: inputs.site
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: python run.py build site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site
      - id: publish
        uses: actions/deploy-pages@v4
