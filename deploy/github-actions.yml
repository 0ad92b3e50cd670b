# Copy this file to .github/workflows/maestro.yml in the app's repository. docs/ci.md has the rest.
#
# Secrets:
#   MAESTROSMITH_PACKAGE    where npm installs MaestroSmith from: the URL or path of an `npm pack` file.
#                           A variable will do, if it holds no credential
#   MAESTROSMITH_KEY        only to upload the registry: from `maestrosmith keys create ci --project ID`
# Variables:
#   MAESTROSMITH_APP_DIR    the folder of the Flutter app, if it is not the repository's root
#   MAESTROSMITH_APP_ID     the app's id, if the Android or iOS build does not give it
#   MAESTROSMITH_FLOWS      the folder of the flows, if it is not "flows"
#   MAESTROSMITH_RUN_FLAGS  more flags for `run`, such as --screen-size 390x844
#   MAESTROSMITH_URL        only to upload the registry: the gateway, such as https://maestrosmith.example.com
#   MAESTROSMITH_PROJECT    the project's id there
name: Maestro

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# The last upload wins, so an older commit's run must not outlast a newer one's.
concurrency:
  group: maestro-${{ github.ref }}
  cancel-in-progress: true

# Named, so that a failure in a pipe fails its step.
defaults:
  run:
    shell: bash

env:
  MAESTROSMITH_APP_DIR: ${{ vars.MAESTROSMITH_APP_DIR || '.' }}
  MAESTROSMITH_APP_ID: ${{ vars.MAESTROSMITH_APP_ID }}
  MAESTROSMITH_FLOWS: ${{ vars.MAESTROSMITH_FLOWS || 'flows' }}

jobs:
  extract-maestro-registry:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install MaestroSmith
        env:
          MAESTROSMITH_PACKAGE: ${{ secrets.MAESTROSMITH_PACKAGE || vars.MAESTROSMITH_PACKAGE }}
        run: |
          npm install --prefix "$RUNNER_TEMP/maestrosmith" --no-audit --no-fund "${MAESTROSMITH_PACKAGE:?is not set}"
          echo "$RUNNER_TEMP/maestrosmith/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Extract the registry
        env:
          CI_COMMIT_SHA: ${{ github.sha }}
        run: |
          maestrosmith extract "$MAESTROSMITH_APP_DIR" --out maestro_registry.json \
            ${MAESTROSMITH_APP_ID:+--app-id "$MAESTROSMITH_APP_ID"}
      - name: Upload it
        if: github.ref == 'refs/heads/main' && vars.MAESTROSMITH_URL != ''
        env:
          MAESTROSMITH_URL: ${{ vars.MAESTROSMITH_URL }}
          MAESTROSMITH_PROJECT: ${{ vars.MAESTROSMITH_PROJECT }}
          MAESTROSMITH_KEY: ${{ secrets.MAESTROSMITH_KEY }}
        # curl takes a redirect for a success, so the status is checked as well.
        run: |
          : "${MAESTROSMITH_PROJECT:?is not set}" "${MAESTROSMITH_KEY:?is not set}"
          status="$(curl --silent --show-error --retry 3 --max-time 120 --upload-file maestro_registry.json \
            --header "Authorization: Bearer $MAESTROSMITH_KEY" --header 'Content-Type: application/json' \
            --url-query "projectId=$MAESTROSMITH_PROJECT" --output "$RUNNER_TEMP/reply" --write-out '%{http_code}' \
            "${MAESTROSMITH_URL%/}/api/maestro/registry")"
          echo "$status $(cat "$RUNNER_TEMP/reply")"
          test "$status" = 200
      - name: Name the flows that the change breaks
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
        # A run by hand has no commit before, and a forced push has lost it.
        run: |
          git cat-file -e "$BASE^{commit}" 2>/dev/null || BASE=origin/main
          before="$(mktemp -d)"
          git archive "$BASE" | tar -x -C "$before"
          maestrosmith extract "$before/$MAESTROSMITH_APP_DIR" --out "$before/maestro_registry.json" \
            ${MAESTROSMITH_APP_ID:+--app-id "$MAESTROSMITH_APP_ID"}
          maestrosmith impact "$MAESTROSMITH_FLOWS" --from "$before/maestro_registry.json" --to maestro_registry.json

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: subosito/flutter-action@v2
      - run: flutter build web
        working-directory: ${{ env.MAESTROSMITH_APP_DIR }}
      - uses: actions/upload-artifact@v4
        with:
          name: web-build
          path: ${{ env.MAESTROSMITH_APP_DIR }}/build/web
          retention-days: 1

  maestro-run:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install MaestroSmith
        env:
          MAESTROSMITH_PACKAGE: ${{ secrets.MAESTROSMITH_PACKAGE || vars.MAESTROSMITH_PACKAGE }}
        run: |
          npm install --prefix "$RUNNER_TEMP/maestrosmith" --no-audit --no-fund "${MAESTROSMITH_PACKAGE:?is not set}"
          echo "$RUNNER_TEMP/maestrosmith/node_modules/.bin" >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v4
        with:
          name: web-build
          path: web-build
      - name: Run this shard's flows
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          MAESTROSMITH_RUN_FLAGS: ${{ vars.MAESTROSMITH_RUN_FLAGS }}
          # Ubuntu restricts the namespaces that it needs, and this machine is thrown away after the job.
          MAESTROSMITH_CHROMIUM_SANDBOX: 'false'
        run: |
          read -ra flags <<< "$MAESTROSMITH_RUN_FLAGS"
          maestrosmith run "$MAESTROSMITH_FLOWS" --url web-build --shard "$SHARD" --retries 1 --out maestro-shard "${flags[@]}"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: maestro-shard-${{ matrix.shard }}
          path: maestro-shard
          overwrite: true
          retention-days: 1

  # Fails unless every flow passed in exactly one shard. Make this the required check.
  maestro-report:
    needs: maestro-run
    # A job that is skipped would count as passed.
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install MaestroSmith
        env:
          MAESTROSMITH_PACKAGE: ${{ secrets.MAESTROSMITH_PACKAGE || vars.MAESTROSMITH_PACKAGE }}
        run: |
          npm install --prefix "$RUNNER_TEMP/maestrosmith" --no-audit --no-fund "${MAESTROSMITH_PACKAGE:?is not set}"
          echo "$RUNNER_TEMP/maestrosmith/node_modules/.bin" >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v4
        with:
          pattern: maestro-shard-*
          path: maestro-shards
      - name: Merge the reports
        run: maestrosmith merge maestro-shards --out maestro-report --junit maestro-report/junit.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: maestro-report
          path: maestro-report
          overwrite: true
