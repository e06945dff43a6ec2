name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  binary:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64, ending: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --locked --release
      - run: tar -czf "packgen-$NAME.tar.gz" LICENSE-* licenses -C target/release "packgen$ENDING"
        env:
          NAME: ${{ matrix.name }}
          ENDING: ${{ matrix.ending }}
      - uses: actions/upload-artifact@v6
        with:
          name: asset-${{ matrix.name }}
          path: packgen-*.tar.gz
          if-no-files-found: error

  bindings:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/build-bindings.sh js dist
      - run: scripts/build-bindings.sh python dist
      - uses: actions/upload-artifact@v6
        with:
          name: asset-bindings
          path: |
            dist/*.tgz
            dist/*.whl
          if-no-files-found: error

  shard:
    needs: binary
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: asset-linux-x86_64
      - run: tar -xzf packgen-linux-x86_64.tar.gz packgen
      - run: ./packgen build packs/release.toml --shard "$SHARD" --out-dir shards
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.shard }}
          path: shards/*.jsonl.zst
          if-no-files-found: error

  publish:
    needs: [shard, bindings]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          pattern: asset-*
          merge-multiple: true
          path: assets
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - run: tar -xzf assets/packgen-linux-x86_64.tar.gz packgen
      - run: ./packgen build packs/release.toml --from-shards shards --check --out-dir release
      - run: ./packgen verify release/*.jsonl.zst
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md assets/* release/*
        env:
          GH_TOKEN: ${{ github.token }}
