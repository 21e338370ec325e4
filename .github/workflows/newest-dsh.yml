# Says early what the next move of the dsh pin will break. It commits nothing. See docs/harness.md.
name: Newest dsh

on:
  schedule:
    - cron: '23 5 * * 1'
  workflow_dispatch:
    inputs:
      version:
        description: A version of dsh. The newest, if empty
        type: string

permissions:
  contents: read

jobs:
  harness:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container:
      image: node:26-bookworm
      options: --privileged --init
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/install-packages
      - id: move
        run: npm run move-dsh -- ${VERSION:+"$VERSION"}
        env:
          VERSION: ${{ inputs.version }}
      - run: node_modules/.bin/tsc
      - if: ${{ !cancelled() && steps.move.outcome == 'success' }}
        run: npm run test:harness
