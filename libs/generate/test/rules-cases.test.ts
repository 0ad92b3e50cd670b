import { markerCommand } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import { BANK, richForm, SHOP, shortForm } from '@maestrosmith/testing/registries';
import { describe, expect, it } from 'vitest';
import { generateFlow } from '../src/generate.ts';
import { rulesPlanner } from '../src/rules-planner.ts';
import { commandsIn, flowOf, sketch } from './sketch.ts';

const LOGIN = [
  'Open app => Login screen shown',
  'Enter mobile number 9876543210 => Number entered',
  'Tap Get OTP button => OTP screen shown',
  'Enter OTP 1234 => OTP entered',
  'Tap Verify button => Dashboard shown',
].join(' | ');

describe('a login by OTP', () => {
  it.each<[string, string, Catalog]>([
    ['a file for each screen', '#VerifyOTP', BANK],
    ['one file', "'Verify'", shortForm({ 'login/login_screen.dart': 'Login LoginAttempt Login_OTP ResendOTP' })],
    [
      'files with no telling names',
      "'Verify'",
      shortForm({ 'a.dart': 'Login', 'b.dart': 'LoginAttempt', 'c.dart': 'Login_OTP ResendOTP VerifyEmail' }),
    ],
    [
      'better names elsewhere in the app',
      "'Verify'",
      shortForm({
        'auth/login.dart': 'Login LoginAttempt LoginFailed',
        'auth/otp.dart': 'Login_OTP ResendOTP',
        'profile/edit.dart': 'MobileNumber',
        'kyc/kyc.dart': 'VerifyPAN',
        'pay/transfer.dart': 'Transfer_OTP Transfer_GetOTP',
      }),
    ],
    [
      'kinds and labels',
      '#Go',
      richForm({
        LoginScreen: ['Login|textField|Mobile number', 'LoginAttempt|button|Get OTP'],
        OtpScreen: ['Login_OTP|textField|Enter OTP', 'ResendOTP|button|Resend OTP', 'Go|button|Verify'],
      }),
    ],
  ])('is mapped from a registry with %s', async (_name, verify, catalog) => {
    const flow = await flowOf(LOGIN, catalog, { title: 'User Login' });
    expect(flow).toMatchObject({ verdict: 'draft', unresolved: [] });
    expect(flow.steps.map(({ yaml }) => yaml.includes('assertVisible'))).toEqual([true, true, true, true, true]);
    expect(sketch(flow).replace(/see [^;]+; /g, '')).toBe(
      `launchApp clearState=true; tap #Login; type 9876543210; tap #LoginAttempt; tap #Login_OTP; type 1234; tap ${verify}; see 'Dashboard'`,
    );
  });

  it('is not led astray by a title about something else', async () => {
    const flow = await flowOf('Enter mobile number 98765 | Tap Continue | Enter OTP 12 | Tap Submit', BANK, {
      title: 'Take a loan',
    });
    expect(sketch(flow)).toBe("tap #Login; type 98765; tap #LoginAttempt; tap #Login_OTP; type 12; tap 'Submit'");
  });

  it('is whole with no registry', async () => {
    expect(await flowOf(LOGIN, undefined, { title: 'User Login' })).toMatchObject({ verdict: 'draft', unresolved: [] });
  });
});

describe('preconditions', () => {
  it.each<[string, unknown[], number]>([
    ['App is installed', [{ launchApp: { clearState: true } }], 0],
    ['User is logged in', [{ launchApp: { clearState: true } }, markerCommand('User is logged in')], 1],
    [
      'App is open and a meal was logged today',
      [{ launchApp: { clearState: true } }, markerCommand('a meal was logged today')],
      1,
    ],
    ['No internet connection', [{ launchApp: { clearState: true } }, markerCommand('No internet connection')], 1],
    [
      'User is logged out, location permission denied',
      [{ launchApp: { clearState: true, permissions: { all: 'allow', location: 'deny' } } }],
      0,
    ],
    ['User is on the Home screen', [{ launchApp: { clearState: true } }, { assertVisible: { id: 'home_title' } }], 0],
    [
      'Log in with email a@b.co and password x1',
      [
        { launchApp: { clearState: true } },
        { tapOn: { id: 'signin_email' } },
        { inputText: 'a@b.co' },
        { tapOn: { id: 'signin_password' } },
        { inputText: 'x1' },
        { tapOn: { id: 'signin_submit' } },
      ],
      0,
    ],
  ])('%s', async (preconditions, opening, assumed) => {
    const flow = await flowOf('Tap Checkout', SHOP, { preconditions });
    expect(commandsIn(flow.yaml).slice(0, -1)).toEqual(opening);
    expect(flow.unresolved.filter(({ order }) => order === 0)).toHaveLength(assumed);
  });

  it('supply test data to every step', async () => {
    const flow = await flowOf('Enter a valid email', SHOP, { preconditions: 'Test data: Email: a@b.co, PIN: 1' });
    expect(sketch(flow)).toBe('tap #signin_email; type a@b.co');
  });
});

describe('a plain description', () => {
  it.each([
    [
      'Sign in: open the app, enter a@b.co in Email, then tap Sign in and check that "Hi" is shown.',
      "launchApp clearState=true; tap #signin_email; type a@b.co; tap #signin_submit; see 'Hi'",
    ],
    ['Enter the coupon code and tap Apply. Test data: Coupon: A1', 'tap #coupon_field; type A1; tap #coupon_apply'],
    ['Enter the coupon code and tap Apply. Test data: A1', 'tap #coupon_field; type A1; tap #coupon_apply'],
  ])('%s', async (source, commands) => {
    const { flow } = await generateFlow({ source, appId: 'com.example.app' }, rulesPlanner(), { catalog: SHOP });
    expect(sketch(flow)).toBe(commands);
  });
});
