import { readFileSync } from 'node:fs';
import type { EditedFlow } from '@maestrosmith/contracts';
import { validateFlow } from '@maestrosmith/flow';
import { shortForm } from '@maestrosmith/testing/registries';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editFlow } from '../src/edit.ts';
import { rulesEditor } from '../src/rules-editor.ts';
import { CATALOG } from './catalog.ts';

const FLOW = `appId: com.example.bank
name: Sign in
tags:
  - smoke
---
# Start clean
- launchApp:
    clearState: true
- tapOn: { id: Login }
- inputText: '9876543210' # test account
- tapOn:
    id: "LoginAttempt"
- tapOn: { id: Login_OTP }
- inputText: "1234"
- tapOn: Verify
- extendedWaitUntil:
    visible: Dashboard
    timeout: 5000
- swipe: { direction: LEFT }
- assertVisible: "Total: 20"
`;
const VERIFY = '- tapOn: Verify\n';
const TOTAL = '- assertVisible: "Total: 20"\n';
const OTP_FIELD = '- tapOn: { id: Login_OTP }\n';
const OTP = '- inputText: "1234"\n';

async function edit(instruction: string, yaml = FLOW, errorMessage?: string): Promise<EditedFlow> {
  const request = { yaml, instruction, ...(errorMessage && { failure: { errorMessage } }) };
  return (await editFlow(request, rulesEditor(), { catalog: CATALOG })).edit;
}

function waitFor(selector: string): string {
  return `- extendedWaitUntil:\n    visible:\n      ${selector}\n    timeout: 30000\n`;
}

/** An instruction, the text that it concerns, and what that becomes. `$&` is the old text. */
const EDITS: [string, string, string][] = [
  ['Change the OTP to 0071', '"1234"', '"0071"'],
  ['Use OTP 5678 instead', '1234', '5678'],
  ['Change the phone number to +919123456789', '9876543210', '+919123456789'],
  ['Change the total to 25', 'Total: 20', 'Total: 25'],
  ['Change "Dashboard" to "Home (beta)"', 'Dashboard', '"Home \\\\(beta\\\\)"'],
  ['The Verify button was renamed to Continue', VERIFY, '- tapOn: "Continue"\n'],
  ['Replace the text selector for Verify with its id', VERIFY, '- tapOn:\n    id: "VerifyOTP"\n'],
  ['Swipe right instead of left', 'LEFT', '"RIGHT"'],
  ['Make the total assertion a partial match', 'Total: 20', '.*Total: 20.*'],
  ['Add a wait before tapping Verify', VERIFY, `${waitFor('text: "Verify"')}$&`],
  ['Add a wait for "Enter code" before entering the OTP', OTP_FIELD, `${waitFor('text: "Enter code"')}$&`],
  ['The OTP field takes a while to appear. Wait for it before tapping.', OTP_FIELD, `${waitFor('id: "Login_OTP"')}$&`],
  ['Clear the field before entering the OTP', OTP, '- eraseText\n$&'],
  ['Hide the keyboard after the OTP is typed', OTP, '$&- hideKeyboard\n'],
  ['Hide the keyboard after entering the phone number', '# test account\n', '$&- hideKeyboard\n'],
  ['Take a screenshot at the end called "done"', TOTAL, '$&- takeScreenshot: "done"\n'],
  [
    'Add a screenshot before and after tapping Verify',
    VERIFY,
    '- takeScreenshot: "screenshot"\n$&- takeScreenshot: "screenshot_2"\n',
  ],
  ['Add a tap on Profile after Dashboard is shown', '5000\n', '$&- tapOn:\n    id: "Profile"\n'],
  ['Add a comment "fixed in staging" above the OTP step', OTP_FIELD, '# fixed in staging\n$&'],
  ['Remove the OTP steps', OTP_FIELD + OTP, ''],
  ['Remove all inputs except the first one', OTP, ''],
  ['Remove the timeout', '    timeout: 5000\n', ''],
  ['wait 5 seconds after launch', '    clearState: true\n', '$&- waitForAnimationToEnd:\n    timeout: 5000\n'],
  ['Increase the timeout to 10 seconds', '5000', '10000'],
  ['Wait for Dashboard for 15 seconds instead of 5', '5000', '15000'],
  [
    'Only run the Verify tap on Android',
    VERIFY,
    '- runFlow:\n    when:\n      platform: "Android"\n    commands:\n      $&',
  ],
  ["Don't clear the state on launch", 'clearState: true', 'clearState: false'],
  [
    'Deny location permission',
    'clearState: true\n',
    '$&    permissions:\n      all: "allow"\n      location: "deny"\n',
  ],
  ['Rename the flow to Login with OTP', 'Sign in', '"Login with OTP"'],
  ['Add tags regression and p0', '  - smoke\n', '$&  - "regression"\n  - "p0"\n'],
  ['Remove all tags', 'tags:\n  - smoke\n', ''],
  ['Change LoginAttempt to Logout', '"LoginAttempt"', '"Logout"'],
  ['Can you change the OTP to 9999?', '1234', '9999'],
  ['Change Login_OTP to 9999', '1234', '9999'],
  ['Replace step 6 with Enter OTP 9999', '1234', '9999'],
  ['Replace step 6 with "Enter OTP 9999"', '1234', '9999'],
  ['Replace steps 5 and 6 with type 9999', '1234', '9999'],
  ['Replace the Verify tap with Tap Profile', VERIFY, '- tapOn:\n    id: "Profile"\n'],
  ['Change the text of the last assertion to Enter your OTP', 'Total: 20', 'Enter your OTP'],
  ['Change the last assertion to check "Done"', 'Total: 20', 'Done'],
  ['Add an assertion for "Done" at the end', TOTAL, '$&- assertVisible:\n    text: "Done"\n'],
  ['Test fails because the keyboard covers the Verify button', VERIFY, '- hideKeyboard\n$&'],
];

describe('editing by rules', () => {
  it.each(EDITS)('%s', async (instruction, old, next) => {
    const expected = FLOW.replace(old, next);
    expect(expected).not.toBe(FLOW);
    expect(await edit(instruction)).toMatchObject({ yaml: expected, unresolved: [] });
    expect((await edit(instruction, FLOW.replaceAll('\n', '\r\n'))).yaml).toBe(expected.replaceAll('\n', '\r\n'));
  });

  it('keeps a typed value as the default of its variable', async () => {
    const { yaml } = await edit('Extract 1234 into a variable called OTP');
    expect(yaml).toBe(FLOW.replace('"1234"', '"${OTP}"').replace('---', `env:\n  OTP: "\${OTP || '1234'}"\n---`));
  });

  it('does not take an account number for a phone number', async () => {
    const yaml = FLOW.replace('id: Login }', 'id: AccountNumber }');
    expect(await edit('Change the phone number to 9123456789', yaml)).toMatchObject({
      yaml,
      unresolved: [{ order: 1 }],
    });
  });

  it('does not count a key press as a tap', async () => {
    const { yaml } = await edit('Remove the last tap', `${FLOW}- pressKey: Enter\n`);
    expect(yaml).toBe(`${FLOW.replace(VERIFY, '')}- pressKey: Enter\n`);
  });

  it('reads line numbers as the author saw them, through several orders', async () => {
    const { yaml } = await edit('Remove line 9. Change line 14 to 9999 and verify "Done" is shown');
    expect(yaml).toBe(
      `${FLOW.replace('- tapOn: { id: Login }\n', '').replace('1234', '9999')}- assertVisible:\n    text: "Done"\n`,
    );
  });

  it('carries out the orders that it understands, and lists the others', async () => {
    const { yaml, unresolved } = await edit('Change the OTP to 9999. Make it nicer.');
    expect(yaml).toBe(FLOW.replace('1234', '9999'));
    expect(unresolved).toMatchObject([{ order: 2, text: 'Make it nicer' }]);
  });

  it('says which check is gone', async () => {
    expect((await edit('Remove the last assertion')).warnings).toContain(
      'The flow no longer checks: "Total: 20" is visible.',
    );
  });

  it.each([
    ['Make the test better', /not understood/],
    ["Don't remove the Total assertion", /not understood/],
    ['Is the Dashboard visible?', /not understood/],
    ['Select the best selector', /not understood/],
    ['Change the Verify tap to Select country', /a step or a text/],
    ['Should I add a wait?', /not understood/],
    ['Remove the tap', /lines 9, 11, 13, 15/],
    ['Remove the screenshot', /No command/],
    ['Tap Verify twice', /already has/],
    ['Change the OTP to something else', /does not say the new value/],
    ['Change the OTP to 5678 if the first one fails', /does not say the new value/],
    ['Add a tap on id FooBar at the end', /no id "FooBar"/],
    ['Change LoginAttempt to LoginSubmit', /no id "LoginSubmit"/],
    ['Add tapOn: {id: made_up}', /no id "made_up"/],
    ['Fix it', /Nothing says what failed/],
    ['Assert "Milk" is shown at the top', /Where it is cannot be told/],
    ['Change the last assertion to Enter your OTP', /a step or a text/],
    ['Replace step 7 with Frobnicate the "OTP" twice', /does not say the new value/],
  ])('refuses "%s"', async (instruction, reason) => {
    expect(await edit(instruction)).toMatchObject({
      yaml: FLOW,
      changes: [],
      unresolved: [{ reason: expect.stringMatching(reason) }],
    });
  });

  it('refuses a flow that cannot be read', async () => {
    await expect(edit('Add a screenshot', 'not: [a flow')).rejects.toMatchObject({ code: 'VALIDATION_ERROR' });
  });
});

describe('the manual', () => {
  const manual = readFileSync(new URL('../../../docs/generate.md', import.meta.url), 'utf8');
  const table = manual.slice(manual.indexOf('| To | Say |'), manual.indexOf('### Two edits'));
  const examples = [...table.matchAll(/`([A-Z][^`]+)`/g)].map(([, instruction = '']) => instruction);
  const password = '- tapOn: Password\n- inputText: old\n- takeScreenshot: one\n- assertVisible: Balance\n';
  const yaml = FLOW.replace('tags:', 'env: { USER: ann }\ntags:').replace(VERIFY, VERIFY + password);

  it('shows only instructions that work', async () => {
    expect(examples.length).toBeGreaterThan(30);
    for (const instruction of examples) {
      const { unresolved, changes } = await edit(instruction, yaml);
      expect({ instruction, unresolved, changed: changes.length > 0 }).toEqual({
        instruction,
        unresolved: [],
        changed: true,
      });
    }
  });
});

describe('a generated flow', () => {
  const marker = (text: string) => `- assertTrue:\n    condition: "\${false}"\n    label: "${text}"\n`;
  const head =
    'appId: a.b\nname: Login\n---\n# Step 1: Open the app\n- launchApp\n\n# Step 2: Enter the code\n# Expected: It is accepted\n';
  const tail = `\n# Not checked. Put an assertion into its step, and remove the marker.\n${marker('It is accepted')}`;
  const typing = '- tapOn:\n    id: "Login_OTP"\n- inputText: "1234"\n';
  const unproven = head + marker('Enter the code') + tail;

  it('gets the commands of a step in the place of its marker, and keeps the other markers', async () => {
    const { yaml, warnings } = await edit('Replace step 2 with Enter OTP 1234', unproven);
    expect(yaml).toBe(head + typing + tail);
    expect(warnings).toContainEqual(expect.stringMatching(/"It is accepted" was never automated/));
  });

  it('never has a text written into a marker', async () => {
    for (const instruction of [
      'Change step 2 to Gibberish',
      'Replace step 2 with "Gibberish"',
      'Change "${false}" to true',
    ])
      expect(await edit(instruction, unproven)).toMatchObject({ yaml: unproven, unresolved: [{ order: 1 }] });
  });

  it("keeps a step's checks when what it does is replaced", async () => {
    const { yaml } = await edit('Replace step 2 with Enter OTP 1234', head + VERIFY + TOTAL);
    expect(yaml).toBe(head + typing + TOTAL);
  });

  it('adds at the end before the markers, where it still runs', async () => {
    expect((await edit('Go back at the end', head + typing + tail)).yaml).toBe(`${head}${typing}- back\n${tail}`);
  });
});

describe('a check that cannot fail', () => {
  it.each([
    'Add assertTrue: Paid',
    'Add assertTrue: ${1 == 1}',
    'Add assertTrue: ${output.paid || true}',
    'Add assertTrue: ${output.sum == output.sum}',
    'Add assertVisible: ".+"',
    'Add assertVisible: { enabled: true }',
    'Add assertNotVisible: "(?!)"',
    'Add assertScreenshot: { path: a.png, thresholdPercentage: 0 }',
    'Add runFlow: { when: { visible: Paid }, commands: [assertVisible: Paid] }',
    'Add an optional assertion that "Paid" is shown',
    'Assert "Paid" is shown if it appears',
    'Change the last assertion to "Paid|.*"',
    'Repeat the last assertion 0 times',
  ])('is not written for: %s', async (instruction) => {
    expect(await edit(instruction)).toMatchObject({ yaml: FLOW, unresolved: [{ order: 1 }] });
  });

  it('is told from one that can, and from one that the flow had', async () => {
    const { unresolved } = await edit('Add assertTrue: ${output.sum == 3 || false}', `${FLOW}- assertTrue: Paid\n`);
    expect(unresolved).toEqual([]);
  });

  it('is taken from no engine', async () => {
    const proposal = await rulesEditor().edit({ yaml: FLOW, instruction: 'Go back' }, {});
    const engine = {
      name: 'claude' as const,
      edit: async () => ({ ...proposal, yaml: `${FLOW}- assertTrue: Paid\n` }),
    };
    await expect(editFlow({ yaml: FLOW, instruction: 'Check it' }, engine)).rejects.toThrow(/could never fail/);
  });
});

describe('an edit of many places', () => {
  it('takes a block away with the last of its commands', async () => {
    const block = '- runFlow:\n    when: { visible: A }\n    commands: [takeScreenshot: a, takeScreenshot: b]\n';
    const inline = '- repeat: { times: 2, commands: [back, takeScreenshot: c, takeScreenshot: d] }\n';
    const { yaml } = await edit('Remove all screenshots', FLOW + block + inline);
    expect(yaml).toBe(`${FLOW}- repeat: { times: 2, commands: [back, ] }\n`);
  });

  it('leaves a valid flow and changes nothing when it refuses, whatever the words', async () => {
    const words = EDITS.flatMap(([instruction]) => instruction.split(' '));
    const verbs = EDITS.map(([instruction]) => instruction.split(' ')[0] ?? '');
    const order = fc.tuple(fc.constantFrom(...verbs), fc.array(fc.constantFrom(...words), { maxLength: 7 }));
    const holds = fc.asyncProperty(order, async ([verb, rest]) => {
      const { yaml, changes } = await edit([verb, ...rest].join(' '));
      expect(validateFlow(yaml).errors).toEqual([]);
      expect(yaml === FLOW).toBe(changes.length === 0);
    });
    await fc.assert(holds, { seed: 16, numRuns: 100 });
  });
});

describe('fixing by rules', () => {
  it.each([
    ['Element not found: Text matching regex: Verify', VERIFY, '- tapOn:\n    id: "VerifyOTP"\n'],
    ['Element not found: Id matching regex: Login_OTP', OTP_FIELD, `${waitFor('id: "Login_OTP"')}$&`],
    ['Assertion is false: "Dashboard" is visible', '5000', '30000'],
  ])('answers %s', async (error, old, next) => {
    expect((await edit('Fix this', FLOW, error)).yaml).toBe(FLOW.replace(old, next));
  });

  const flowTapping = (selector: string) => `appId: com.example.bank\n---\n- launchApp\n- tapOn: ${selector}\n`;
  const syncIds = async (id: string, known: string) => {
    const request = { yaml: flowTapping(`{ id: ${id} }`), instruction: 'Update the ids to match the registry' };
    const catalog = shortForm({ 'wallet_screen.dart': known });
    return (await editFlow(request, rulesEditor(), { catalog })).edit.yaml;
  };

  it.each([
    ['remove_card', 'DeleteCard'],
    ['top_up_btn', 'wallet_top_up'],
    ['ShowBalnce', 'ShowBalance'],
  ])('follows %s to %s', async (id, known) => {
    expect(await syncIds(id, known)).toContain(known);
  });

  it.each([
    ['usd_to_inr', 'inr_to_usd'],
    ['delete_photo', 'delete_photos'],
    ['offset_-5', 'offset_5'],
    ['delete', 'delete_all'],
    ['password', 'new_password'],
    ['lock_card', 'unlock_card'],
    ['otp', 'resend_otp'],
  ])('never follows %s to %s', async (id, known) => {
    expect(await syncIds(id, known)).toBe(flowTapping(`{ id: ${id} }`));
  });

  it.each([
    ['USD to INR', 'INR to USD'],
    ['Delete photo', 'Delete photos'],
    ['Delete', 'Delete all'],
    ['OTP', 'Resend OTP'],
  ])('does not take the tap on "%s" for one on "%s"', async (said, text) => {
    const { yaml, unresolved } = await edit(`Remove the tap on "${said}"`, flowTapping(text));
    expect(yaml).toBe(flowTapping(text));
    expect(unresolved[0]?.reason).toContain('No command of the flow matches');
  });

  it.each([
    ['USD to INR', 'inr_to_usd'],
    ['Delete photo', 'delete_photos'],
  ])('does not mend the tap on "%s" with the id %s', async (text, eventName) => {
    const catalog = shortForm({ 'wallet_screen.dart': eventName });
    const request = {
      yaml: flowTapping(text),
      instruction: 'Fix it',
      failure: { errorMessage: `Element not found: ${text}` },
    };
    expect((await editFlow(request, rulesEditor(), { catalog })).edit.yaml).not.toContain(eventName);
  });

  it('follows an id that was renamed', async () => {
    expect(
      (await edit('Update the ids to match the registry', FLOW.replace('LoginAttempt', 'login_attempt_btn'))).yaml,
    ).toBe(FLOW);
  });

  it('mends a misspelt command', async () => {
    expect((await edit('Fix the flow', FLOW.replace(VERIFY, '- tapon: Verify\n'))).yaml).toBe(FLOW);
  });
});
