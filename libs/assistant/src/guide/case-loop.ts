/** How an agent finishes a case with the tools, wherever they are served. */
export const CASE_LOOP = `## Take a case to verified

Write no YAML for a case. \`list_cases\` says which are not verified, and \`verify_case\` plays one on the app. Each result
has a \`phase\`, the \`screen\` with its elements numbered, and what to do \`next\`.

| Phase | Do this |
| --- | --- |
| \`action\` | Do what the step says with \`press\`, \`type_text\` and \`gesture\`, giving each element by its number. Then \`go_on\` |
| \`checks\` | For each of the \`questions\`, give \`check\` an assertion that says the same. Then \`go_on\` |
| \`mismatch\` | The app contradicts the case. Report its \`bugReport\`, and do not look for a way round it |
| \`done\` | Report the \`verdict\`. If \`lessons\` has a wording that frees other cases, \`teach_step\` it |

Numbers change with the screen, so take them from the last result. \`undo\` takes back a wrong move, and \`go_on\` with a
\`step\` starts again from there. A check of something easier than the case expects is a false pass: if none says the
same, \`save_flow\` keeps the flow as unproven, and the user decides. \`close_app\` gives the app back.
`;
