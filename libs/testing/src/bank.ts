import type { TestCase } from '@maestrosmith/contracts';

const WIDGETS_BY_FILE = {
  'login/login_screen.dart': ['Login', 'LoginAttempt', 'LoginHelp'],
  'login/otp_screen.dart': ['ResendOTP', 'Login_OTP'],
  'loans/loans_screen.dart': ['ApplyPersonalLoan'],
  'profile/profile_screen.dart': ['Logout', 'ChangeMobileNumber'],
};

/** A registry in the short form that existing CI jobs write. */
export const BANK_REGISTRY = {
  appId: 'com.example.bank',
  version: 'abc123def',
  widgets: Object.entries(WIDGETS_BY_FILE).flatMap(([file, names]) => names.map((eventName) => ({ eventName, file }))),
};

export const LOGIN_CASE: TestCase = {
  id: 'TC-1',
  title: 'User Login',
  steps: [
    { order: 1, action: 'Open app', expected: 'Login screen shown' },
    { order: 2, action: 'Enter mobile number 9876543210', expected: 'Number entered' },
    { order: 3, action: 'Tap Get OTP button', expected: 'OTP screen shown' },
    { order: 4, action: 'Enter OTP 1234', expected: 'OTP entered' },
    { order: 5, action: 'Tap Verify button', expected: 'Dashboard shown' },
  ],
};
