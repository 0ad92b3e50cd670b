// The screens of ../lib, widget for widget.
import { open, popToFirst, runApp, tell } from './engine.js';

const field = (id, label) => ({ kind: 'field', id, label, value: '' });
const button = (id, label, onTap, quiet = false) => ({ kind: 'button', id, label, onTap, quiet });

const loginScreen = () => ({
  title: { label: 'Login' },
  widgets: [
    field('Login', 'Mobile number'),
    button('LoginAttempt', 'Get OTP', () => open(otpScreen())),
    button('LoginHelp', 'Need help?', () => tell('Call us on 1800 000 000'), true),
  ],
});

function otpScreen() {
  const otp = field('Login_OTP', 'OTP');
  return {
    widgets: [
      otp,
      button('VerifyOTP', 'Verify', () => (otp.value === '1234' ? open(dashboardScreen()) : tell('Incorrect OTP'))),
      button('ResendOTP', 'Resend OTP', () => tell('OTP sent again'), true),
    ],
  };
}

const dashboardScreen = () => ({
  title: { id: 'Dashboard', label: 'Dashboard' },
  widgets: [
    button('FundTransfer', 'Send money', () => open(transferScreen())),
    button('ViewLoans', 'Loans', () => open(loansScreen())),
    button('Logout', 'Log out', popToFirst, true),
  ],
});

const loansScreen = () => ({
  widgets: [button('ApplyPersonalLoan', 'Apply for personal loan', () => tell('Application received'))],
});

const transferScreen = () => ({
  widgets: [
    field('Transfer_Account', 'Account number'),
    field('Transfer_Amount', 'Amount'),
    button('TransferAttempt', 'Pay now', () => tell('Sent (ref. 0071)')),
  ],
});

runApp(loginScreen());
