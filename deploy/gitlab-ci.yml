# Copy this job into the app's .gitlab-ci.yml. docs/sync.md has the rest of the set-up.
#
# CI/CD variables:
#   MAESTROSMITH_PACKAGE  where npm installs MaestroSmith from: the URL or path of an `npm pack` file
#   MAESTROSMITH_APP_DIR  the folder of the Flutter app, if it is not the repository's root
#   MAESTROSMITH_APP_ID   the app's id, if the Android or iOS build does not give it
extract-maestro-registry:
  image: node:22-bookworm
  # A Flutter pipeline's default before_script and cache do not suit this image.
  inherit:
    default: [tags]
  needs: []
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - tools="$(mktemp -d)"
    - npm install --prefix "$tools" --no-audit --no-fund "${MAESTROSMITH_PACKAGE:?is not set}"
    - >-
      "$tools/node_modules/.bin/maestrosmith" extract "${MAESTROSMITH_APP_DIR:-.}" --out maestro_registry.json
      ${MAESTROSMITH_APP_ID:+--app-id "$MAESTROSMITH_APP_ID"}
  artifacts:
    paths:
      - maestro_registry.json
    expire_in: never
