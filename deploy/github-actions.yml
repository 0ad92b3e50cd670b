# Copy this file to .github/workflows/maestro-registry.yml in the app's repository. docs/sync.md has the rest.
#
# Secrets:
#   MAESTROSMITH_PACKAGE  where npm installs MaestroSmith from: the URL or path of an `npm pack` file.
#                         A variable will do, if it holds no credential
#   MAESTROSMITH_TOKEN    the gateway's token
# Variables:
#   MAESTROSMITH_URL      the gateway, such as https://maestrosmith.example.com
#   MAESTROSMITH_PROJECT  the project's id there
#   MAESTROSMITH_APP_DIR  the folder of the Flutter app, if it is not the repository's root
#   MAESTROSMITH_APP_ID   the app's id, if the Android or iOS build does not give it
name: Maestro registry

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# The last upload wins, so an older commit's run must not outlast a newer one's.
concurrency:
  group: maestro-registry
  cancel-in-progress: true

jobs:
  extract-maestro-registry:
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
        run: npm install --prefix "$RUNNER_TEMP/maestrosmith" --no-audit --no-fund "${MAESTROSMITH_PACKAGE:?is not set}"
      - name: Extract the registry
        env:
          CI_COMMIT_SHA: ${{ github.sha }}
          MAESTROSMITH_APP_DIR: ${{ vars.MAESTROSMITH_APP_DIR }}
          MAESTROSMITH_APP_ID: ${{ vars.MAESTROSMITH_APP_ID }}
        run: |
          "$RUNNER_TEMP/maestrosmith/node_modules/.bin/maestrosmith" extract "${MAESTROSMITH_APP_DIR:-.}" \
            --out maestro_registry.json ${MAESTROSMITH_APP_ID:+--app-id "$MAESTROSMITH_APP_ID"}
      - name: Upload it
        env:
          MAESTROSMITH_URL: ${{ vars.MAESTROSMITH_URL }}
          MAESTROSMITH_PROJECT: ${{ vars.MAESTROSMITH_PROJECT }}
          MAESTROSMITH_TOKEN: ${{ secrets.MAESTROSMITH_TOKEN }}
        # curl takes a redirect for a success, so the status is checked as well.
        run: |
          : "${MAESTROSMITH_URL:?is not set}" "${MAESTROSMITH_PROJECT:?is not set}" "${MAESTROSMITH_TOKEN:?is not set}"
          status="$(curl --silent --show-error --retry 3 --max-time 120 --upload-file maestro_registry.json \
            --header "Authorization: Bearer $MAESTROSMITH_TOKEN" --header 'Content-Type: application/json' \
            --url-query "projectId=$MAESTROSMITH_PROJECT" --output "$RUNNER_TEMP/reply" --write-out '%{http_code}' \
            "${MAESTROSMITH_URL%/}/api/maestro/registry")"
          echo "$status $(cat "$RUNNER_TEMP/reply")"
          test "$status" = 200
