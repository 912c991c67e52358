name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    # .ci/run wants Debian, and root.
    container:
      image: debian:12
      # The tests kill servers, whose orphans need an init. PostgreSQL and Chromium share memory.
      options: --init --shm-size 1g
    env:
      LANG: C.UTF-8
    steps:
      # Without git, the checkout would be no repository, and a test installs from that.
      - run: |
          apt-get update --quiet=2
          apt-get install --yes --quiet=2 --no-install-recommends ca-certificates git
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/run
