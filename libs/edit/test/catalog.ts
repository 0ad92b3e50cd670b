import { shortForm } from '@maestrosmith/testing/registries';

export const CATALOG = shortForm({
  'login.dart': 'Login LoginAttempt',
  'otp.dart': 'Login_OTP VerifyOTP',
  'home.dart': 'Logout Profile',
});
