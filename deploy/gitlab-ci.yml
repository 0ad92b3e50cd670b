# Copy these jobs into the app's .gitlab-ci.yml. docs/ci.md has the rest of the set-up.
# An earlier job of the pipeline has to keep the output of `flutter build web` as an artifact.
#
# CI/CD variables:
#   MAESTROSMITH_PACKAGE    where npm installs MaestroSmith from: the URL or path of an `npm pack` file
#   MAESTROSMITH_APP_DIR    the folder of the Flutter app, if it is not the repository's root
#   MAESTROSMITH_APP_ID     the app's id, if the Android or iOS build does not give it
#   MAESTROSMITH_FLOWS      the folder of the flows, if it is not "flows"
#   MAESTROSMITH_BUILD      the web build, if it is not the app's build/web
#   MAESTROSMITH_RUN_FLAGS  more flags for `run`, such as --screen-size 390x844
# Only to upload the registry to a gateway:
#   MAESTROSMITH_URL        the gateway, such as https://maestrosmith.example.com
#   MAESTROSMITH_PROJECT    the project's id there
#   MAESTROSMITH_KEY        masked and protected: from `maestrosmith keys create ci --project ID`
.maestrosmith:
  image: node:22-bookworm
  # The one late stage that is valid whatever `stages` lists. A job with `needs` does not wait for it.
  # GitLab starts no pipeline that has jobs here alone, and it comes after every deployment. So name a stage of your
  # own, after the web build, if a pipeline may have no other job, or if a failed flow is to stop a deployment.
  stage: .post
  # A Flutter pipeline's default before_script and cache do not suit this image.
  inherit:
    default: [tags]
  before_script:
    - tools="$(mktemp -d)"
    - npm install --prefix "$tools" --no-audit --no-fund "${MAESTROSMITH_PACKAGE:?is not set}"
    - export PATH="$tools/node_modules/.bin:$PATH"

extract-maestro-registry:
  extends: .maestrosmith
  needs: []
  script:
    - >-
      maestrosmith extract "${MAESTROSMITH_APP_DIR:-.}" --out maestro_registry.json
      ${MAESTROSMITH_APP_ID:+--app-id "$MAESTROSMITH_APP_ID"}
  artifacts:
    paths:
      - maestro_registry.json
    expire_in: never

upload-maestro-registry:
  extends: .maestrosmith
  needs: [extract-maestro-registry]
  rules:
    - if: $MAESTROSMITH_URL && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  before_script: []
  script:
    # curl takes a redirect for a success, so the status is checked as well.
    - |
      : "${MAESTROSMITH_PROJECT:?is not set}" "${MAESTROSMITH_KEY:?is not set}"
      reply="$(mktemp)"
      status="$(curl --silent --show-error --retry 3 --max-time 120 --upload-file maestro_registry.json \
        --header "Authorization: Bearer $MAESTROSMITH_KEY" --header 'Content-Type: application/json' \
        --url-query "projectId=$MAESTROSMITH_PROJECT" --output "$reply" --write-out '%{http_code}' \
        "${MAESTROSMITH_URL%/}/api/maestro/registry")"
      echo "$status $(cat "$reply")"
    - test "$status" = 200

# Fails if the change breaks a flow, and prints the diff that follows the plain renames.
maestro-impact:
  extends: .maestrosmith
  needs: [extract-maestro-registry]
  script:
    - base="${CI_MERGE_REQUEST_DIFF_BASE_SHA:-$CI_COMMIT_BEFORE_SHA}"
    # A new branch has no commit before.
    - case "$base" in *[!0]*) ;; *) base="$CI_DEFAULT_BRANCH" ;; esac
    - git fetch --depth=1 origin "$base"
    - before="$(mktemp -d)"
    - git archive FETCH_HEAD | tar -x -C "$before"
    - >-
      maestrosmith extract "$before/${MAESTROSMITH_APP_DIR:-.}" --out "$before/maestro_registry.json"
      ${MAESTROSMITH_APP_ID:+--app-id "$MAESTROSMITH_APP_ID"}
    - maestrosmith impact "${MAESTROSMITH_FLOWS:-flows}" --from "$before/maestro_registry.json" --to maestro_registry.json

# With no `needs`, it waits for the earlier stages and gets their artifacts, the web build among them.
maestro-run:
  extends: .maestrosmith
  parallel: 2
  variables:
    # It cannot start in a container.
    MAESTROSMITH_CHROMIUM_SANDBOX: 'false'
  script:
    - command -v chromium || { apt-get update && apt-get install -y --no-install-recommends chromium fonts-liberation; }
    - >-
      maestrosmith run "${MAESTROSMITH_FLOWS:-flows}" --url "${MAESTROSMITH_BUILD:-${MAESTROSMITH_APP_DIR:-.}/build/web}"
      --shard "${CI_NODE_INDEX:-1}/$CI_NODE_TOTAL" --retries 1 --out "maestro-shards/${CI_NODE_INDEX:-1}"
      $MAESTROSMITH_RUN_FLAGS
  artifacts:
    when: always
    paths:
      - maestro-shards
    expire_in: 1 day

# Fails unless every flow passed in exactly one shard.
maestro-report:
  extends: .maestrosmith
  needs: [maestro-run]
  when: always
  script:
    - maestrosmith merge maestro-shards --out maestro-report --junit maestro-report/junit.xml
  artifacts:
    when: always
    paths:
      - maestro-report
    reports:
      junit: maestro-report/junit.xml
    expire_in: 30 days
