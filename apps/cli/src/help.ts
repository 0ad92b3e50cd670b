/** What `--help` says of a command after its flags. It is Markdown too, as the reference is made from it. */
export const COMMAND_DETAILS: Readonly<Record<string, string>> = {
  extract: `The root is a project, its \`lib/\`, or a repository with several packages. Packages that it depends on by \`path:\` are read too. Each identifier of \`Semantics(identifier:)\` and \`Text(semanticsIdentifier:)\` is followed back through wrappers, constants, loops and interpolation. An \`eventName:\` on a widget, and \`analyticsEventData.eventName\`, are always listed. Labels are read through ARB files and the JSON of easy_localization and slang.

Tests, \`build/\`, generated files (\`.g\`, \`.freezed\`, \`.gr\`, \`.mocks\`), and hosted or git packages are skipped. To have such a package read, check it out under the root. Types are not inferred, and only a run shows whether an id reaches the device.

The output is the registry. Its \`version\` is CI_COMMIT_SHA or git's commit, and \`screens\` lists the controls that only open a screen. A widget has \`eventName\` (its identifier) and \`file\` (relative to \`lib/\`), and may have \`line\`, \`kind\`, \`label\`, \`hint\`, \`screen\`, \`prefilled\` (a field that starts with text), \`pattern\` (for an interpolated id) and \`reachesSemantics\` (false where Maestro may not find it).`,

  diff: `It exits with 0 whether or not they differ. A wrong rename is worse than a missed one, so a doubtful pair is listed as removed and added. A rename needs an old id that is wholly gone and a new one that is wholly new, each the other's only match on one screen, with kinds and labels that do not disagree. Names that differ in verb, subject, order, sign or number are never a rename. These rules were tested only on made-up changes.

--json gives \`{summary, added, removed, moved, renamed, relabelled}\`. A rename's \`evidence.name\` is \`same-words\`, \`respelt\`, \`screen-prefix\`, or \`different\` for two names that share a telling label within 40 lines of one file.`,

  impact: `It follows sub-flows, hooks and the constants of \`env\`. A rename is plain if neither the id nor the label changes its meaning. It exits with 1 while a flow is still broken.

--json gives \`{affected, renames, diff, warnings}\`. A break's \`cause\` is \`removed\`, \`renamed\`, \`unreachable\` (the id no longer reaches Semantics) or \`relabelled\`. Its \`effect\` is \`fails\`, \`cannot-fail\`, \`skipped\`, \`never-true\` or \`always-true\`.`,

  coverage: `It says what flows name, not what a run has reached. A text selector counts only where one widget has that text.

--json gives \`{flowCount, widgetCount, touchedCount, untouchedWidgets, untouchedScreens, screens, warnings}\`.`,

  audit: `A control in a loop counts once, and a reusable one at each use. The findings are:

- \`no-identifier\`: a control has none. \`proposed\` is the one that the patch gives it.
- \`dropped-event-name\`: a wrapper never passes its \`eventName\` to Semantics.
- \`swallowed-id\`: an id is under ExcludeSemantics, or shares a MergeSemantics with another.
- \`duplicate-id\`: one screen has an id twice.
- \`key-only\`: a name exists only as a Key, which Maestro cannot see.

The patch wraps each control in Semantics, with a name such as \`login_get_otp_button\`. Rows get their index or id appended, and \`isShared\` marks those that have neither. Your own reusable widgets may gain a \`semanticsIdentifier\` or \`semanticsPrefix\` parameter. A second patch is empty. It has two visible effects: an IconButton that leads an AppBar gets a larger ripple, and an extended FloatingActionButton enters with the plain one's animation.

A control that cannot be wrapped safely is left to you, and its finding has \`skipped\`:

- \`not-a-box\`: it may need a certain parent. Put it in a SizedBox.
- \`typed-slot\`, \`no-widget-part\`, \`type-tested\`, \`key\`: some code depends on its type or its key.
- \`constant\`: it is in a const variable or a default value.
- \`merged\`: a widget above it would swallow the identifier.
- \`not-text\`: the wrapper's \`eventName\` is not a String.
- \`name-taken\`: the file has a Semantics of its own.
- \`generated\`, \`not-parsed\`, \`not-editable\`: the file is generated, has a syntax error, is not UTF-8, is a link, or lies outside the root.

--json gives \`{controls, findings, patch, warnings}\`.`,

  validate: `Validate the folder rather than one sub-flow, so that the variables which its callers define are known. A folder is read at every depth, except \`node_modules\`, \`Pods\`, hidden folders other than \`.maestro\`, and other tools' YAML. One with a \`config.yaml\` is also planned as Maestro would plan it.

--fix applies only what has one reading, and changes no other byte. It leaves a selector that also works as a pattern, a key whose right spelling would change the flow, and a file in an 8-bit encoding.

A file may have 1 MB and 100 levels of nesting, and sub-flows may go 100 deep. At most 1,000 errors and 1,000 warnings are shown for a file. An id with look-around, a back-reference or a variable is not judged, nor is anything past two million comparisons with the registry.

Two things are errors only here: a command that is indented less than the first, where Maestro silently stops reading, and a list or mapping as the \`label\` of a \`swipe\`.

--json gives \`{results, workspaces}\`.`,

  cases: `For --column, FIELD is \`id\`, \`title\`, \`preconditions\`, \`number\`, \`steps\`, \`data\`, \`expected\`, \`tags\`, \`section\` or \`priority\`. HEADER is a column's header or letter, and an empty one leaves the field out. For a checklist that has only titles, name that column as \`steps\`. --sheet also reads a sheet that is hidden or looks like a list of bugs.

Columns such as \`Step 1\` or \`step_1_action\` and \`step_1_expected\` hold one step each. A cell of steps is split at numbers, bullets or line breaks, or is read as Gherkin. With a row for each step, a new id or title starts a case, and so do steps that count from 1 again.

A file may have 50 MB, or 10 MB as Markdown or Gherkin, and a workbook may unpack to 200 MB. It may hold 100,000 cases, 500,000 rows and 10 million cells, or 1 million lines of CSV. The first 500 columns are read. A case may have 500 steps, and 5,000 characters in each text.

--json gives \`{cases, warnings}\`. A file with no cases is an error.`,

  generate: `It exits with 1 if a flow is a mismatch or unproven, and with 2 if the app cannot be reached. A case that fails stops no other, unless the model or the app fails on ten before any has worked. With no app id and no registry, a flow takes the address of --verify as its \`url\`, or else \`-e APP_ID=...\`.

--estimate counts the prompts' characters, and assumes 400 output tokens for a case and 150 for a step. Requests that are under way when the budget runs out still end. One that stalls or breaks off counts with its prompt and what had arrived, which leaves out thinking that was not shown. With --half-price, an answer that has to be asked for again is at full price.

With --server the cases go as one batch, which Ctrl-C cancels, or one by one with --verify. There --overwrite replaces every edited or healed flow of those cases, and the gateway keeps the old versions. The app map is sent with each case that is verified there, and nothing is added to it. A step file that only the project has is copied into the workspace.

--json gives \`{flows, failed, conflicts, usage, warnings}\`. Each flow has the fields that POST /api/maestro/generate answers with, such as \`verdict\`, \`mismatches\`, \`unresolved\`, \`steps\`, \`cached\` and \`kept\`.`,

  suite: `A flow is given as its file, or with --server as its name. A removed flow is not made again, whatever the flags, and a flow that another calls cannot be removed.

After a pull, commit \`.maestrosmith-gateway.json\` too, which says which version each file came from. Where both sides have changed a flow, pull keeps yours and push merges. What is left is a \`conflict\`, with exit status 1.

--json gives \`{flows}\` for list, \`{changes}\` for pull and push, and else \`{name}\`.`,

  studio: `It listens only on 127.0.0.1, needs the token in the printed address, has one case open at a time, and runs until Ctrl-C. Undoing a tap, rewording and teaching start the app again and repeat the steps before.

On the page, the arrows or a name's first letter move among the app's elements. Enter is a click, Shift+Enter a right click, Ctrl+Enter goes on, and Ctrl+Z undoes.

--json gives \`{url, folder, verdicts}\`.`,

  edit: `An instruction may hold 50 orders. Name a command by its text, id or label (\`the Verify button\`), its kind (\`the swipe\`), its position (\`the second tap\`) or its number before the edit (\`line 14\`, \`step 3\`). A name that fits several commands is refused. A new step is worded as in a case, and goes at the end unless you say where. "Wait 3 seconds" becomes \`waitForAnimationToEnd\`, as Maestro has no sleep.

"Fix it", with --error-message and --failed-command, tries these in order: correcting a misspelt command, following a renamed id, hiding the keyboard or scrolling, replacing a text by an id, and waiting longer. It never drops a check. "Update the ids to match the registry" follows every plain rename.

If a part of the instruction was not carried out, nothing is written and it exits with 1. An edit sets the tag \`unresolved\` while the flow has a marker, and removes it with the last one. After replacing a marker in your own editor, remove the tag yourself.

--json gives \`{yaml, changes, explanation, warnings, unresolved, usage, merged}\`.`,

  run: `--url also takes the folder of a web build, unless MAESTROSMITH_ALLOWED_TARGETS is set. By default there is one browser for each core and each GB of memory, and at most eight. With --server, the flows and all that they refer to are sent to the gateway.

--retries may be up to 10, and does not apply to a flow that is invalid, unproven, unsupported or forbidden. --last-failed reads \`.maestrosmith/last-results\`, and with no paths takes those of that run. It exits with 0 if all had passed, and with 2 if it knows no run.

In JUnit, \`classname\` is the case's id unless the flow has the property \`junitClassname\`. A marker is a failure of the type \`unproven\`, retries are \`flakyFailure\` and \`rerunFailure\`, the suite counts \`flakes\`, and incidents are in \`system-err\`. The CSV has the columns Case ID, Title, Result, Failed step, Action, Expected, Actual, Not checked, Seconds, Started, Device, Flow and Attempts. Its Result is \`passed\`, \`flaky\`, \`failed\`, \`unproven\`, \`cancelled\`, \`skipped\`, \`stale\` or \`not checked\`.

--json gives \`{status, flows, events}\`, and --out gets the report as \`report.json\`. A flow has:

- \`status\`, \`attempts\`, \`flaky\`, \`stale\`, \`failedAttempts\`, \`warnings\` and \`properties\`, such as \`notChecked\`.
- \`caseSteps\`, each \`{order, action, expected, status, checks, shots}\`. The status is \`passed\`, \`failed\`, \`not_run\`, \`unproven\` or \`not_checked\`.
- \`failure\`, with its \`kind\`, such as \`assertion\`, \`unproven\`, \`no_focus\` or \`forbidden\`, and the \`glimpses\` of texts that came and went. A log line of a failed request has \`request.outcome\`: \`answered\` or \`no_answer\`.
- \`trace\` and \`lastGreen\` after a failure: what this run and the last passing one touched and saw.
- \`incidents\`, each \`{kind, step, atMs, text}\` with a \`stack\`, or an \`answer\` such as \`unanswered\`. The kind is \`exception\`, \`alert\`, \`confirm\`, \`prompt\`, \`beforeunload\` or \`file_chooser\`.

The events are \`flow_started\`, \`step_started\`, \`step_finished\`, \`warning\`, \`log\`, \`artifact\`, \`flow_finished\`, and four with \`attempts\` and \`durationMs\`: \`interaction_settled\`, \`interaction_settle_timeout\`, \`interaction_no_change_retry\` for a tap that was sent again, and \`interaction_retry_withheld\`. The \`reason\` of the last is \`not-requested\`, \`unsafe-control\`, \`unknown-control\`, \`app-activity\`, \`no-evidence\`, \`target-gone\` or \`already-repeated\`.`,

  merge: `It takes the shards' folders, a folder that holds them, or what \`run --json\` printed. It exits with 1 if a flow failed, a shard or flow is missing or doubled, or the shards had different flows. It exits with 2 if it finds no report.

--json gives \`{status, flows, events, faults}\`.`,

  inspect: `It lists up to 300 elements, and waits up to 15 s for a loading screen to go. A phone is read as it stands, unless --app-id is given. If the flow of --after fails, the screen where it stopped is listed, and it exits with 1.

--json gives \`{elements, screenshot}\`. An element has \`number\`, \`box\`, \`role\` and \`selector\`, and may have \`name\`, \`icon\`, \`id\`, \`value\`, \`row\` and \`states\`. The role is \`button\`, \`field\`, \`toggle\`, \`dropdown\`, \`slider\`, \`tab\`, \`title\` or \`text\`. An element with no label is named after its caption, icon or row. \`portable: false\` marks a selector that Maestro itself could not use.`,

  explore: `A restart of the app counts as three taps. With --after, or on a phone with no --app-id, the app is never restarted.

\`app-map.json\` is \`{version: 1, screens}\`. A screen has a \`name\` and \`controls\`, and may have \`first\`, a \`title\`, and the selector of its \`sign\`. A control has a \`name\` and a \`role\`, and may have the screen that it \`opens\` and the selector to \`tap\`. Secrets, typed text and dialogs are left out, and numbers are written as #. A screen that the app has lost stays until you delete it.

--json gives \`{screens, taps, complete, file}\`. \`complete\` is false if a safe control was left untried.`,

  diagnose: `--json gives \`{cause, step, summary, evidence, elements, logs, screenshot, tree, comparison, messages, key}\`. The cause of a test that passes is \`none\`. \`comparison\` has the \`green\` and the \`red\` screen where the two runs part, with their \`differences\`. \`messages\` are texts that came and went. \`key\` is equal in the flows that one change of the app breaks.`,

  heal: `It exits with 0 once every test passes with what was written. With no terminal and neither --yes nor --approve, it writes nothing. Diffs can be approved in any order.

--json gives \`{verdict, diff, approval, applied, attempts, explanation, changes, diagnosis, merged}\`, with secrets masked. For several flows it also has \`groups\`, one for each cause with its \`flows\`, and the flows that \`passed\` or were \`skipped\`. The verdict is then \`app_bug\` if any group has it, else \`unresolved\`, else \`healed\`.`,

  tests: `--json gives \`{tests}\`.`,

  devices: `--json gives \`{devices}\`.`,

  doctor: `It exits with 1 only if something that is asked for is broken. --json gives \`{ok, checks}\`.`,

  skill: `Install writes \`maestrosmith/SKILL.md\` into the folder of skills. A skill that was changed by hand is left as it is, with exit status 1.

--json gives \`{file, status, backup}\` for install, and \`{name, text}\` for show.`,

  keys: `Only a digest of each key is stored. --json gives the \`data\` of the gateway's answer, or \`{keys}\` for list.`,

  serve: `--json gives \`{url, dataDir, flows}\`.`,
};
