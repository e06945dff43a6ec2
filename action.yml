name: Install packgen
description: Puts a pinned packgen on the path, from a release's binaries with a checksum, or else built with a cache.

inputs:
  version:
    description: >-
      The release to install, such as 0.2.0. The default is the tag that the action was taken from.
      If that is a branch or a commit, the default is to build exactly that source.
  repository:
    description: The OWNER/NAME that has the release. The default is the action's own repository.
  sha256:
    description: The checksum that the archive must have. The default is the one that the release lists.

runs:
  using: composite
  steps:
    - id: download
      shell: bash
      env:
        PACKGEN_VERSION: ${{ inputs.version }}
        PACKGEN_REF: ${{ github.action_ref }}
        PACKGEN_RELEASES: ${{ github.server_url }}/${{ inputs.repository || github.action_repository }}/releases/download
        PACKGEN_SHA256: ${{ inputs.sha256 }}
      run: |
        "$GITHUB_ACTION_PATH/scripts/install-packgen.sh" --no-build "$RUNNER_TEMP/packgen" >>"$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/packgen" >>"$GITHUB_PATH"

    - if: steps.download.outputs.cache-key != ''
      uses: actions/cache@v5
      with:
        path: ${{ runner.temp }}/packgen
        key: ${{ steps.download.outputs.cache-key }}

    - if: steps.download.outputs.cache-key != ''
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/scripts/install-packgen.sh" --no-download "$RUNNER_TEMP/packgen"
