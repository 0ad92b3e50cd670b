import type { Catalog } from '@maestrosmith/registry';
import { BANK, CHAT, NOTES, richForm, SHOP, TRAVEL } from '@maestrosmith/testing/registries';
import { describe, expect, it } from 'vitest';
import { commandsIn, flowOf, sketch } from './sketch.ts';

type Row = [catalog: Catalog | undefined, steps: string, commands: string];

const TABLES: Record<string, Row[]> = {
  taps: [
    [SHOP, 'Click Sign-In', 'tap #signin_submit'],
    [undefined, 'Confirm by tapping "Yes, delete"', "tap 'Yes, delete'"],
    [undefined, 'Take a screenshot home.png', 'takeScreenshot home'],
    [undefined, 'Take a screenshot "home"', 'takeScreenshot home'],
    [SHOP, 'Tap Login', 'tap #signin_submit'],
    [SHOP, "The user clicks on the 'Checkout' button.", 'tap #checkout'],
    [SHOP, 'Tap Pay $5.00 (today)', 'tap #pay'],
    [SHOP, 'Tap Save and close', 'tap #save_close'],
    [SHOP, 'Select the 2nd product from the list', 'tap #product_.* index=1'],
    [SHOP, 'Open the first product', 'tap #product_.* index=0'],
    [SHOP, 'Tap + twice', 'repeat times=2 commands=[tap #qty_plus]'],
    [SHOP, 'Select "India" from the Country dropdown', "tap #country; tap 'India'"],
    [CHAT, 'Set last seen to Nobody', "tap #LastSeenDropdown; tap 'Nobody'"],
    [
      undefined,
      'Tap "Search" in the bottom bar',
      `miss 'Search' index=1 label=Only one "Search" is on the screen; tap 'Search'`,
    ],
    [undefined, 'Tap "Pay (now)"', String.raw`tap 'Pay \(now\)'`],
  ],
  switches: [
    [
      SHOP,
      'Check Remember me',
      'see #signin_remember; runFlow when=notVisible=checked=true childOf=#signin_remember commands=[tap #signin_remember]; see checked=true childOf=#signin_remember',
    ],
    [
      SHOP,
      'Turn off dark mode',
      'see #dark_mode; runFlow when=visible=checked=true childOf=#dark_mode commands=[tap #dark_mode]; miss checked=true childOf=#dark_mode',
    ],
    [undefined, 'Turn off dark mode', "see 'dark mode' checked=true; tap 'dark mode'; miss 'dark mode' checked=true"],
  ],
  'words that belong to a name': [
    [undefined, 'Enter valid Member ID', "tap 'Member ID'; eraseText; type ${MEMBER_ID}"],
    [undefined, 'Enter valid phone format', "tap 'phone format'; eraseText; type ${PHONE_FORMAT}"],
    [undefined, 'Enter a nickname only', "tap 'nickname'; eraseText; type ${NICKNAME}"],
    [undefined, 'Enter the add plant button', "tap 'add plant'"],
    [undefined, 'Click in settings', "tap 'settings'"],
    [NOTES, 'Tap Export', 'tap #exportNotesButton'],
  ],
  'several actions': [
    [undefined, 'Open the app → Plants', "launchApp clearState=true; tap 'Plants'"],
    [undefined, 'Enter "71" in Notes and tap "71"', "tap 'Notes'; eraseText; type 71; tap '71'"],
    [undefined, 'Enter Amount as 500', "tap 'Amount'; eraseText; type 500"],
    [undefined, 'Tap Add => Edit and Share buttons are shown', "tap 'Add'; see 'Edit'; see 'Share'"],
    [undefined, 'Tap Add quickly', 'UNRESOLVED'],
    [undefined, 'Open "Plants" and "Tools"', "tap 'Plants'; tap 'Tools'"],
    [undefined, 'Tap the plant card and find "Remove plant"', "tap 'plant( card)?'; see 'Remove plant'"],
    [undefined, 'Fill in Item = Flour, Qty = 200', "tap 'Item'; eraseText; type Flour; tap 'Qty'; eraseText; type 200"],
    [BANK, 'Go to Profile > Change Password', 'tap #Profile; tap #ChangePassword'],
    [BANK, 'Input 1234 as OTP then hit verify', 'tap #Login_OTP; type 1234; tap #VerifyOTP'],
    [TRAVEL, '1. Tap Red 2. Tap Green 3. Tap Blue', 'tap #Red; tap #Green; tap #Blue'],
    [BANK, '1. Enter loan tenure 25. Tap Submit loan', 'tap #LoanTenure; type 25; tap #SubmitLoan'],
    [TRAVEL, 'Tap Red, Green and Blue', 'tap #Red; tap #Green; tap #Blue'],
    [CHAT, 'Type hello in the message box and send it', 'tap #MessageInput; type hello; tap #SendMessage'],
  ],
  goals: [
    [BANK, 'Apply for a personal loan', 'tap #ApplyPersonalLoan'],
    [BANK, 'Sign out of the app', 'tap #Logout'],
    [SHOP, 'Proceed to checkout', 'tap #checkout'],
  ],
  values: [
    [BANK, 'Enter loan amount as 5,00,000', 'tap #LoanAmount; type 5,00,000'],
    [BANK, 'Enter account no. 0071', 'tap #AccountNumber; type 0071'],
    [BANK, 'Re-enter the account number 0071', 'tap #ConfirmAccountNumber; type 0071'],
    [BANK, "Enter beneficiary name as John D'Souza", "tap #BeneficiaryName; type John D'Souza"],
    [SHOP, 'Enter first name John, last name Doe', 'tap #first_name; type John; tap #last_name; type Doe'],
    [SHOP, 'Tap the search bar | Type red shoes', 'tap #search_field; type red shoes'],
    [SHOP, 'Enter notes "a" | Enter notes "b"', 'tap #notes; type a; eraseText; type b'],
    [SHOP, 'Enter a valid email', 'tap #signin_email; type ${EMAIL}'],
    [NOTES, 'Enter title ${HOME}', 'tap #editor\\.title-input; type \\${HOME}'],
    [TRAVEL, 'Enter address line 2 Flat 4', 'tap #AddressLine2; type Flat 4'],
    [TRAVEL, 'Enter from date 01/02/2024', 'tap #FromDate; type 01/02/2024'],
    [TRAVEL, 'Enter 02/02/2024 in To date', 'tap #ToDate; type 02/02/2024'],
  ],
  'test data': [
    [BANK, 'Enter OTP [Data: 0071]', 'tap #Login_OTP; type 0071'],
    [
      SHOP,
      'Enter email and password. Test data: Password: p:s, w; Email: a@b.co',
      'tap #signin_email; type a@b.co; tap #signin_password; type p:s, w',
    ],
    [
      SHOP,
      'Enter valid credentials. Test data: Email: a@b.co, Password: x1',
      'tap #signin_email; type a@b.co; tap #signin_password; type x1',
    ],
    [
      SHOP,
      'Tap Cart. Test data: Password: abc | Enter a wrong password',
      'tap #nav_cart; tap #signin_password; type ${WRONG_PASSWORD}',
    ],
  ],
  'negations and conditions': [
    [BANK, 'Do not enter OTP and tap Resend OTP', 'tap #ResendOTP'],
    [BANK, 'Tap Resend OTP without entering OTP', 'tap #ResendOTP'],
    [TRAVEL, 'Never tap Red', ''],
    [TRAVEL, 'Tap Red, do not tap Blue', 'tap #Red'],
    [TRAVEL, 'Tap Red instead of Blue', 'tap #Red'],
    [TRAVEL, 'If "Skip" appears, tap it', "runFlow when=visible='Skip' commands=[tap 'Skip']"],
  ],
  'look-alikes': [
    [BANK, 'Tap Apply for home loan', "tap 'Apply for home loan'"],
    [BANK, 'Tap on Home Loan', "tap 'Home Loan'"],
    [BANK, 'Tap Password', "tap 'Password'"],
    [BANK, 'Tap Logout | Tap Confirm', "tap #Logout; tap 'Confirm'"],
    [SHOP, 'Tap Buy later', "tap 'Buy later'"],
    [SHOP, 'Go to Settings and tap Save', 'tap #nav_settings; tap #settings_save'],
    [CHAT, 'Tap Archive', "tap 'Archive'"],
    [TRAVEL, 'Tap Plan 3', "tap 'Plan 3'"],
    [TRAVEL, 'Tap Delete account and then Cancel', "tap #DeleteAccount; tap 'Cancel'"],
  ],
  'the device': [
    [NOTES, 'Kill and relaunch the app', 'stopApp; launchApp'],
    [BANK, 'Scroll down to Logout', 'scrollUntilVisible element=#Logout direction=DOWN'],
    [BANK, 'Wait for OTP screen', 'extendedWaitUntil visible=#Login_OTP timeout=30000'],
    [BANK, 'Hide the keyboard and go back', 'hideKeyboard; back'],
  ],
  'expected results': [
    [SHOP, '=> Sign in button should be disabled', 'see enabled=false childOf=#signin_submit'],
    [BANK, 'Verify Logout button is not visible', 'extendedWaitUntil notVisible=#Logout timeout=1000'],
    [undefined, 'Tap Done => "Hello, <name>"', "tap 'Done'; see 'Hello, .+'"],
    [undefined, '=> "Tea" is shown above "Milk"', "see 'Tea' above='Milk'"],
    [undefined, '=> "Tea" is shown only once', "see 'Tea'; miss 'Tea' index=1"],
    [
      richForm({ Receipt: ['status|text|Payment complete'] }),
      '=> "Payment complete" is shown',
      "see 'Payment complete'",
    ],
    [richForm({ Receipt: ['status|text|Payment complete'] }), '=> Payment complete is shown', "see 'Payment complete'"],
    [
      SHOP,
      'Enter "Tea" in Notes => "Tea" is shown',
      "tap #notes; type Tea; see 'Tea'; runFlow when=visible='Tea' childOf=#notes commands=[see 'Tea' index=1]",
    ],
    [SHOP, '=> User lands on Home page', 'see #home_title'],
    [SHOP, '=> Validation error: Email is required', "see 'Email is required'"],
    [SHOP, "=> Toast 'Welcome, Bob!' appears and the Home screen opens", "see 'Welcome, Bob!'; see #home_title"],
  ],
};

describe.each(Object.entries(TABLES))('%s', (_topic, rows) => {
  it.each(rows.map(([catalog, steps, commands]) => [steps, commands, catalog] as const))(
    '%s',
    async (steps, commands, catalog) => {
      expect(sketch(await flowOf(steps, catalog))).toBe(commands);
    },
  );
});

describe('gives up on an action', () => {
  it.each<[string, RegExp, Catalog?]>([
    ['Apply for home loan', /No widget is called/, BANK],
    ['Tap Apply', /fits ApplyPersonalLoan, ApplyCarLoan equally/, BANK],
    ['Enter name John', /fits first_name, last_name equally/, SHOP],
    ['Tap Delete', /fits DeleteChat, DeleteMessage equally/, CHAT],
    ['Tap Change password or Edit profile', /does not read as a label/, BANK],
    ['Tap any product', /does not read as a label/, SHOP],
    ['Tap everything except Red', /does not read as a label/, TRAVEL],
    ['Go to the pantry', /does not read as a label/, SHOP],
    ['Enter valid credentials', /which fields/, SHOP],
    ['Reinstall the app', /words are understood/, SHOP],
    ['Tap Delete in the dialog', /without the app/],
    ['Tap "Help" in the dialog', /without the app/],
    ['Tap Delete, but only if the list is empty', /./],
    ['Enter a postcode without "-"', /./],
    ['Fill garden data in the settings', /./],
    ['Select hours from 8 to 12', /./],
    ['Select the plant whose leaves have already fallen', /./],
    ['Check the Savings account', /what to check/],
  ])('%s', async (step, reason, catalog) => {
    const flow = await flowOf([step], catalog);
    expect(sketch(flow)).toBe('UNRESOLVED');
    expect(flow).toMatchObject({
      verdict: 'unproven',
      unresolved: [{ order: 1, text: step, reason: expect.stringMatching(reason) }],
    });
  });
});

describe('leaves an expected result to a marker at the end', () => {
  it.each<[string, Catalog?]>([
    ['App should not crash', SHOP],
    ['Results for "shoes" are displayed', SHOP],
    ['No error is displayed', SHOP],
    ['"Oolong" falls off the list'],
    ['"Oolong" ya no aparece'],
    ['"Oolong" is shown in red'],
    ['"Oolong" is shown at the top'],
    ['Only "Oolong" is shown'],
    ['"Oolong" is shown in the dialog'],
    ['"Oolong" is shown next to "Bread"'],
    ['"Required" is shown under Intensity'],
    ['Oolong disappears'],
    ['Calories shows 0'],
    ['User is returned to the app'],
    ['Cursor appears'],
    ['Password becomes visible'],
    ['Date picker opens'],
    ['The Reveal screen opens'],
  ])('%s', async (expected, catalog) => {
    const flow = await flowOf(`Tap Reveal => ${expected} | Tap Done`, catalog);
    expect(sketch(flow)).toBe("tap 'Reveal'; tap 'Done'");
    expect(flow).toMatchObject({ verdict: 'unproven', unresolved: [{ order: 1, text: expected }] });
    expect(commandsIn(flow.yaml).at(-1)).toEqual({ assertTrue: { condition: '${false}', label: expected } });
  });
});

it('keeps a tap beside a text to the row of that text', async () => {
  const commands = commandsIn((await flowOf('Tap "Remove" to the right of "Moss"')).yaml);
  const inRow = { text: 'Remove', childOf: { containsChild: { text: 'Moss' } }, rightOf: { text: 'Moss' } };
  expect(commands.slice(1)).toMatchObject([{ assertNotVisible: { ...inRow, index: 1 } }, { tapOn: inRow }]);
});

describe('warns', () => {
  it('of test data that it does not type', async () => {
    expect((await flowOf('Tap Cart. Test data: Size: XL', SHOP)).warnings).toContainEqual(
      expect.stringContaining('this test data: Size'),
    );
  });

  it('once of all the controls that have no identifier', async () => {
    const { warnings } = await flowOf('Tap A1 | Tap B1 | Tap C1 | Tap D1 | Tap E1 => "Done" is shown', SHOP);
    expect(warnings).toEqual([
      expect.stringMatching(/^Text-based selector used for 'A1', 'B1', 'C1' .* \(and 2 more\)$/),
    ]);
  });
});
