import { CASE_LOOP } from './case-loop.ts';
import { PRINCIPLES } from './principles.ts';

export const SKILL_NAME = 'maestrosmith';

const DESCRIPTION =
  'Write, run, diagnose and heal end-to-end tests of a Flutter app, both Maestro YAML flows and Patrol Dart tests, with the maestrosmith command. Use when asked to list or run UI or integration tests, to turn a test case into a flow, to explain why a test failed, or to fix a test after the app changed.';

/** The text of SKILL.md. */
export function skillText(): string {
  return `---
name: ${SKILL_NAME}
description: ${JSON.stringify(DESCRIPTION)}
compatibility: "Needs Node 20.19 or later and the maestrosmith command. Web flows need Chromium, phones need adb, and Patrol tests need patrol_cli."
---

# Testing a Flutter app with MaestroSmith

Everything here but the work on a live case needs only the command line, so it works while the app or the gateway is down. Where \`maestrosmith\` is
not on the PATH, put \`npx\` before it. Work in the app's folder, and add \`--json\` to get one JSON object on standard
output. The exit status is 0 for success, 1 when the answer is no, and 2 for a wrong call.

${PRINCIPLES}
## Find the tests

\`\`\`sh
maestrosmith tests --json      # name, kind, tags and file of each
maestrosmith devices --json
maestrosmith doctor            # what this machine lacks
\`\`\`

## Write a Maestro flow

\`\`\`sh
maestrosmith extract . --out maestro_registry.json
maestrosmith generate --description "Enter mobile number 9876543210 and tap Get OTP" --registry maestro_registry.json --out .maestro --json
maestrosmith generate cases.xlsx --registry maestro_registry.json --out .maestro --json
maestrosmith edit .maestro/login.yaml "Wait for the OTP screen" --registry maestro_registry.json --write
maestrosmith validate .maestro --registry maestro_registry.json --json
\`\`\`

Extract again whenever the app's widgets have changed. If a web build is up, \`--verify URL\` makes \`generate\` try each
step on it. Where a widget has no id, \`maestrosmith audit .\` shows the change to propose to the user.

Each entry of \`unresolved\` has a marker that fails the flow, and makes \`generate\` exit with 1. Read its \`reason\`.

- A step: finish it on the live app, as below. With no app, reword it, or take its widget's \`eventName\` from the registry.
- An expected result: have it quote a text that the step brings onto the screen. Only the user may waive a check, so
  never just delete its marker or pass \`--no-assertions\`.
- A precondition: write its steps in the file that the reason names, such as \`subflows/logged_in.yaml\`, and generate again.

\`SUMMARY.md\` groups these by cause, most cases first. Teach a wording that several cases use once, as a sub-flow in the
workspace's \`steps/\` whose \`name\` is the wording, such as \`name: Sign in as \${USER}\`. For an expected result it holds
only assertions. Where testers have their own word for a control, add it to \`names\` in \`maestrosmith.json\`, as
\`{"basket": "Cart"}\`. Never take a control off its \`neverTouch\` list.

A flow whose \`verdict\` is \`mismatch\` is contradicted by the app: report the evidence in \`mismatches\`, and leave its
assertion. Call a flow verified only if its verdict says so, and you have not edited it since.

\`\`\`yaml
appId: com.example.bank
tags: [no-auth]
---
- launchApp
- tapOn:
    id: "LoginAttempt"
- inputText: \${PIN}
- assertVisible: "Enter OTP"
\`\`\`

End every flow with an assertion. \`text\` and \`id\` are regular expressions that match the whole value.
For the selector of anything on a screen, run \`maestrosmith inspect --url URL --after FLOW --json\`.

${CASE_LOOP}
These are tools of the MCP server, which \`maestrosmith mcp .\` starts. If you lack them, ask the user to add it, or to
finish the case with \`maestrosmith studio .maestro --url URL\`. With no case, \`inspect_screen\` opens the app, and
\`save_flow\` makes a verified flow of what you then do.

## Write a Patrol test

Write these by hand, as \`patrol_test/NAME_test.dart\`, or in \`integration_test/\` where the project has that. Take keys
and texts from \`lib/\`, and spell them as plain literals, which a heal can follow. A tag lets users run a group.

\`\`\`dart
import 'package:flutter_test/flutter_test.dart';
import 'package:patrol/patrol.dart';
import 'package:bank/main.dart';

void main() {
  patrolTest('opens the settings', tags: ['no-auth'], ($) async {
    await $.pumpWidgetAndSettle(const App());
    await $(#open_settings).tap();
    expect($('Settings'), findsOneWidget);
  });
}
\`\`\`

Read a credential with \`const String.fromEnvironment('PASSWORD')\`, and have the user set \`PATROL_DEFINE_PASSWORD\`.

## Run

\`\`\`sh
maestrosmith run .maestro/login.yaml --url http://127.0.0.1:8080 -e PIN="$PIN" --json
maestrosmith run .maestro --include-tags no-auth --device emulator-5554 --json
maestrosmith run patrol_test/settings_test.dart --device emulator-5554 --json
\`\`\`

Read \`status\`, and each flow's \`status\`, \`durationMs\` and \`error\`. With no server up, \`--url build/web\` opens a built app.
For the Patrol tests of a tag, pass their files from
the list. Flows and Patrol tests go in separate calls. Patrol builds the app first, which takes minutes: allow for that,
and start one run at a time.

## Diagnose

\`\`\`sh
maestrosmith diagnose .maestro/login.yaml --url http://127.0.0.1:8080 --registry maestro_registry.json --json
maestrosmith diagnose patrol_test/settings_test.dart --json
\`\`\`

It runs the test. Read \`cause\`, \`step\` and \`evidence\`, and look at the file that \`screenshot\` names.

## Heal

\`\`\`sh
maestrosmith heal .maestro/login.yaml --url http://127.0.0.1:8080 --registry maestro_registry.json --json
maestrosmith heal .maestro/login.yaml --url http://127.0.0.1:8080 --registry maestro_registry.json --approve APPROVAL --json
\`\`\`

The first call writes nothing. Show its \`diff\` to the user. After a yes, repeat the call with the \`approval\` that it
printed, which applies that diff and no other. Use \`--yes\` only if the user has said to fix without asking. Then run the
test again, and report that result.

When several flows fail, name their folder. \`groups\` then has one \`diff\` and \`approval\`, or one \`bugReport\`, for each cause.

A Patrol test heals the same way, but its fix is untried until it is approved, so the first call says \`unresolved\` and
has a \`diff\`. That needs \`ANTHROPIC_API_KEY\`. Without it, propose the rename that the diagnosis names
yourself, under the rules above.

With no app to run on, \`maestrosmith impact .maestro --from old_registry.json --to maestro_registry.json\` names the flows
that a change of the app breaks, with a diff for the plain renames.
`;
}
