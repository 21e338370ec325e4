# Regenerates the model catalog, and opens a pull request if it changed. See docs/models.md.
name: Model catalog

on:
  schedule:
    - cron: '41 4 * * 1,4'
  workflow_dispatch:

permissions:
  contents: read

concurrency: model-catalog

env:
  CATALOG: packages/models/assets/model-catalog.jsonl

jobs:
  # This job runs a downloaded package, so it has no write access.
  generate:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    container:
      image: node:26-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: npm run catalog
      - run: npm test -- --project default packages/models
      - uses: actions/upload-artifact@v7
        with:
          name: catalog
          path: ${{ env.CATALOG }}

  propose:
    needs: generate
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: catalog
          path: ${{ runner.temp }}/catalog
      - name: Open or update the pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cp "$RUNNER_TEMP/catalog/model-catalog.jsonl" "$CATALOG"
          if git diff --quiet; then exit 0; fi
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git switch --create model-catalog
          git commit --all --message 'Update the model catalog' --message "$(head -n 1 "$CATALOG")"
          git push --force origin model-catalog
          if [ -z "$(gh pr list --head model-catalog --json number --jq '.[].number')" ]; then
            gh pr create --head model-catalog --fill
          fi
