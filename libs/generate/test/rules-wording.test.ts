import type { Catalog } from '@maestrosmith/registry';
import { BANK, CHAT, NOTES, SHOP, TRAVEL } from '@maestrosmith/testing/registries';
import { describe, expect, it } from 'vitest';
import { flowOf, sketch } from './sketch.ts';

type Row = [catalog: Catalog | undefined, steps: string, commands: string];

const TABLES: Record<string, Row[]> = {
  taps: [
    [SHOP, 'Click Sign-In', 'tap #signin_submit'],
    [undefined, 'Confirm by tapping "Yes, delete"', "tap 'Yes, delete'"],
    [SHOP, 'Confirm the order by clicking Checkout', 'tap #checkout'],
    [undefined, 'Take a screenshot home.png', 'takeScreenshot home'],
    [undefined, 'Take a screenshot "home"', 'takeScreenshot home'],
    [SHOP, 'Tap Login', 'tap #signin_submit'],
    [SHOP, "The user clicks on the 'Checkout' button.", 'tap #checkout'],
    [SHOP, 'Tap Pay $5.00 (today)', 'tap #pay'],
    [SHOP, 'Tap Save and close', 'tap #save_close'],
    [SHOP, 'Select the 2nd product from the list', 'tap #product_.* index=1'],
    [SHOP, 'Open the first product', 'tap #product_.* index=0'],
    [SHOP, 'Tap + twice', 'repeat times=2 commands=[tap #qty_plus]'],
    [SHOP, 'Check Remember me', 'tap #signin_remember'],
    [SHOP, 'Select "India" from the Country dropdown', "tap #country; tap 'India'"],
    [CHAT, 'Set last seen to Nobody', "tap #LastSeenDropdown; tap 'Nobody'"],
    [CHAT, 'Tap on the three dots menu', 'tap #MoreOptions'],
    [BANK, 'Clik on forgot pasword', 'tap #ForgotPassword'],
    [BANK, 'Tab on the bell icon', 'tap #Notifications'],
    [undefined, 'Tap "Pay (now)"', String.raw`tap 'Pay \(now\)'`],
  ],
  'several actions': [
    [BANK, 'Go to Profile > Change Password', 'tap #Profile; tap #ChangePassword'],
    [BANK, 'Input 1234 as OTP then hit verify', 'tap #Login_OTP; type 1234; tap #VerifyOTP'],
    [TRAVEL, '1. Tap Red 2. Tap Green 3. Tap Blue', 'tap #Red; tap #Green; tap #Blue'],
    [BANK, '1. Enter loan tenure 25. Tap Submit loan', 'tap #LoanTenure; type 25; tap #SubmitLoan'],
    [TRAVEL, 'Tap Red, Green and Blue', 'tap #Red; tap #Green; tap #Blue'],
    [CHAT, 'Type hello in the message box and send it', 'tap #MessageInput; type hello; tap #SendMessage'],
    [SHOP, 'Apply coupon SAVE10', 'tap #coupon_field; type SAVE10; tap #coupon_apply'],
  ],
  goals: [
    [BANK, 'Apply for a personal loan', 'tap #ApplyPersonalLoan'],
    [BANK, 'Sign out of the app', 'tap #Logout'],
    [CHAT, 'Make a video call', 'tap #VideoCall'],
    [SHOP, 'Proceed to checkout', 'tap #checkout'],
  ],
  values: [
    [BANK, 'Enter loan amount as 5,00,000', 'tap #LoanAmount; type 5,00,000'],
    [BANK, 'Enter account no. 0071', 'tap #AccountNumber; type 0071'],
    [BANK, 'Re-enter the account number 0071', 'tap #ConfirmAccountNumber; type 0071'],
    [BANK, "Enter beneficiary name as John D'Souza", "tap #BeneficiaryName; type John D'Souza"],
    [SHOP, 'Enter first name John, last name Doe', 'tap #first_name; type John; tap #last_name; type Doe'],
    [SHOP, 'Enter address 12, Baker Street, London', 'tap #address; type 12, Baker Street, London'],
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
    [TRAVEL, 'Tap Delete account and then Cancel', 'tap #DeleteAccount; tap #DeleteAccountCancel'],
  ],
  'the device': [
    [NOTES, 'Kill and relaunch the app', 'stopApp; launchApp'],
    [BANK, 'Scroll down to Logout', 'scrollUntilVisible element=#Logout direction=DOWN'],
    [BANK, 'Wait for OTP screen', 'extendedWaitUntil visible=#Login_OTP timeout=30000'],
    [BANK, 'Hide the keyboard and go back', 'hideKeyboard; back'],
  ],
  'expected results': [
    [SHOP, '=> User lands on Home page', 'see #home_title'],
    [SHOP, '=> No error is displayed', 'miss #signin_error'],
    [SHOP, '=> Validation error: Email is required', "see 'Email is required'"],
    [SHOP, "=> Toast 'Welcome, Bob!' appears and the Home screen opens", "see 'Welcome, Bob!'; see #home_title"],
    [SHOP, '=> Sign in button should be disabled', 'see #signin_submit enabled=false'],
    [SHOP, 'Untick "Remember me" => Checkbox is unchecked', 'tap #signin_remember; see #signin_remember checked=false'],
    [BANK, 'Verify Logout button is not visible', 'miss #Logout'],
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

describe('gives up, with the reason', () => {
  it.each<[string, RegExp, Catalog]>([
    ['Apply for home loan', /names no action on a widget/, BANK],
    ['Tap Apply', /fits ApplyPersonalLoan, ApplyCarLoan equally/, BANK],
    ['Enter name John', /fits first_name, last_name equally/, SHOP],
    ['Tap Delete', /fits DeleteChat, DeleteMessage equally/, CHAT],
    ['Tap Change password or Edit profile', /offers a choice/, BANK],
    ['Tap any product', /leaves the choice open/, SHOP],
    ['Tap everything except Red', /exception/, TRAVEL],
    ['Go to the pantry', /destination/, SHOP],
    ['Enter valid credentials', /which fields/, SHOP],
    ['Reinstall the app', /cannot install/, SHOP],
  ])('%s', async (step, reason, catalog) => {
    const flow = await flowOf(step, catalog);
    expect(sketch(flow)).toBe('UNRESOLVED');
    expect(flow.unresolved).toEqual([{ order: 1, text: step, reason: expect.stringMatching(reason) }]);
  });
});

describe('warns', () => {
  it.each<[string, RegExp, Catalog]>([
    ['Tap Cart => App should not crash', /cannot be checked/, SHOP],
    ['Search for shoes => Results for "shoes" are displayed', /cannot be checked/, SHOP],
    ['Tap Cart. Test data: Size: XL', /does not type this test data: Size/, SHOP],
    ['Tap Save', /on different screens/, SHOP],
    ['Tap forgot pasword', /misspelling of ForgotPassword/, BANK],
    ['Tap Loans | Enter name Bob', /BeneficiaryName, of another screen/, BANK],
  ])('%s', async (steps, warning, catalog) => {
    expect((await flowOf(steps, catalog)).warnings).toContainEqual(expect.stringMatching(warning));
  });
});
