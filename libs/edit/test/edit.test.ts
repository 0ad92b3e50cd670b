import type { EditedFlow } from '@maestrosmith/contracts';
import { shortForm } from '@maestrosmith/testing/registries';
import { describe, expect, it } from 'vitest';
import { editFlow } from '../src/edit.ts';
import { rulesEditor } from '../src/rules/editor.ts';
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
    ['Assert "Milk" is shown at the top', /on the screen or in the flow/],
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
