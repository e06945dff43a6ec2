name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binary:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, name: linux-x86_64, musl: x86_64-unknown-linux-musl, manylinux: "2014" }
          - { os: ubuntu-24.04-arm, name: linux-aarch64, musl: aarch64-unknown-linux-musl, manylinux: "2014" }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64, python: python }
    runs-on: ${{ matrix.os }}
    env:
      # `packgen init` writes this into the workflows of users.
      PACKGEN_RELEASE_REPOSITORY: ${{ github.repository }}
      MANYLINUX: ${{ matrix.manylinux }}
      PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v5
      - name: The tag names the version
        run: test "$GITHUB_REF_NAME" = "v$(scripts/describe-build.sh version)"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: matrix.musl
        run: rustup target add "$MUSL"
        env:
          MUSL: ${{ matrix.musl }}
      - run: scripts/package-release.sh command dist
      - run: scripts/package-release.sh library dist
      - name: The wheel, with the command that was just packaged
        run: |
          mkdir unpacked
          tar -xzf "dist/packgen-$SYSTEM.tar.gz" -C unpacked
          COMMAND=$(echo unpacked/packgen*) scripts/build-bindings.sh python dist
        env:
          SYSTEM: ${{ matrix.name }}
      - uses: actions/upload-artifact@v6
        with:
          name: asset-${{ matrix.name }}
          path: dist
          if-no-files-found: error

  npm:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: scripts/build-bindings.sh js dist
      - uses: actions/upload-artifact@v6
        with:
          name: asset-npm
          path: dist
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
    needs: [shard, npm]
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
      - run: ./packgen verify release
      # The packs have a SHA256SUMS of their own.
      - run: (cd assets && sha256sum -- *) >packgen-SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file CHANGELOG.md packgen-SHA256SUMS assets/* release/*
        env:
          GH_TOKEN: ${{ github.token }}
