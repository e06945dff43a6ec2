# Checks the levels on every pull request, and publishes them on a tag such as levels-1.
name: levels

on:
  pull_request:
  push:
    branches: [main, master]
    tags: ["levels-*"]

env:
  RECIPE: release.toml
  # The GitHub repository that packgen comes from, as OWNER/NAME.
  PACKGEN_REPOSITORY: %REPOSITORY%
  # Another version may make other levels. After raising it, build with that version and commit the lock.
  PACKGEN_VERSION: "%VERSION%"

permissions:
  contents: read

# A run for an older commit must not post its summary over that of a newer one.
concurrency:
  group: levels-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          # On a pull request, the commit before the merge is the base that the levels are compared with.
          fetch-depth: 2

      - name: Check the settings
        run: |
          if [ -z "$PACKGEN_REPOSITORY" ]; then
            echo "::error::Set PACKGEN_REPOSITORY to the OWNER/NAME of packgen, in this workflow or as a repository variable."
            exit 1
          fi

      - uses: actions/checkout@v5
        with:
          repository: ${{ env.PACKGEN_REPOSITORY }}
          ref: v${{ env.PACKGEN_VERSION }}
          path: .packgen
          persist-credentials: false

      - uses: ./.packgen
        with:
          repository: ${{ env.PACKGEN_REPOSITORY }}
          version: ${{ env.PACKGEN_VERSION }}

      - name: Build the levels, and hold them to the lock and the expectations
        id: build
        run: |
          packgen build "$RECIPE" --check --out-dir "$RUNNER_TEMP/levels" 2>&1 | tee "$RUNNER_TEMP/log"
          packgen verify "$RUNNER_TEMP/levels" 2>&1 | tee "$RUNNER_TEMP/log"

      - name: Compare with the base
        if: github.event_name == 'pull_request'
        run: |
          cd "$RUNNER_TEMP"
          git -C "$GITHUB_WORKSPACE" worktree add --quiet --detach "$PWD/base" HEAD^
          if [ ! -e "base/$RECIPE" ]; then
            echo "The base has no recipe, so all levels are new." >changes.md
          elif packgen build "base/$RECIPE" --check --out-dir base-levels; then
            packgen diff base-levels levels --markdown >changes.md
          else
            echo "The base does not build with this packgen, so there is no comparison. The job's log has the cause." >changes.md
          fi

      - name: Keep the published levels as they are
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd "$RUNNER_TEMP"
          tags=$(gh release list --repo "$GITHUB_REPOSITORY" --exclude-drafts --limit 1000 --json tagName --jq '.[].tagName')
          newest=$(sed -n '/^levels-/{p;q}' <<<"$tags")
          if [ -n "$newest" ]; then
            mkdir "$newest"
            gh release download "$newest" --repo "$GITHUB_REPOSITORY" --pattern levels.tar.gz --output - | tar -xz -C "$newest"
            packgen verify levels --against "$newest" 2>&1 | tee log
          fi

      - name: Gate on the report
        run: packgen report "$RUNNER_TEMP/levels" --strict --out "$RUNNER_TEMP/report.md" 2>&1 | tee "$RUNNER_TEMP/log"

      - name: Write the summary
        if: ${{ !cancelled() && steps.build.outcome != 'skipped' }}
        env:
          STATUS: ${{ job.status }}
        run: |
          cd "$RUNNER_TEMP"
          {
            if [ "$STATUS" != success ]; then
              # The indent makes a block of code, so that nothing in the log is read as Markdown.
              printf '## The levels fail their checks\n\nThe last command of packgen said:\n\n'
              tail -n 20 log | cut -c 1-240 | sed 's/^/    /'
            fi
            for part in changes.md report.md; do
              if [ -e $part ]; then echo && cat $part; fi
            done
          } | tee summary.md >>"$GITHUB_STEP_SUMMARY"

      # A pull request from a fork may not write comments. Its summary is on the job's page.
      - name: Post the summary
        if: ${{ !cancelled() && steps.build.outcome != 'skipped' && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          cd "$RUNNER_TEMP"
          # All workflows comment under one account, so a mark tells which comment is the earlier summary.
          printf '\n<!-- packgen -->\n' >>summary.md
          issues=repos/$GITHUB_REPOSITORY/issues
          earlier=$(gh api --paginate "$issues/$NUMBER/comments" \
            --jq '.[] | select(.user.type == "Bot" and (.body | contains("<!-- packgen -->"))) | .id')
          if [ -n "$earlier" ]; then
            gh api --silent --method PATCH "$issues/comments/${earlier%%$'\n'*}" --field body=@summary.md
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field body=@summary.md
          fi

      - uses: actions/upload-artifact@v6
        with:
          name: levels
          path: ${{ runner.temp }}/levels
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: levels
          path: ${{ runner.temp }}/levels

      - name: Publish the levels
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd "$RUNNER_TEMP"
          tar -czf levels.tar.gz -C levels .
          gh release create "$GITHUB_REF_NAME" levels.tar.gz --repo "$GITHUB_REPOSITORY" --verify-tag --latest=false --notes ""
