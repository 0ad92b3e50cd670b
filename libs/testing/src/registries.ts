import { Catalog, toRegistry, type Widget } from '@maestrosmith/registry';

export function catalogOf(widgets: Widget[]): Catalog {
  return new Catalog(toRegistry({ appId: 'com.example.app', widgets }, 'fixture'));
}

/** A registry with only names and files. Each file lists its names, separated by spaces. */
export function shortForm(files: Record<string, string>): Catalog {
  return catalogOf(
    Object.entries(files).flatMap(([file, names]) => names.split(' ').map((eventName) => ({ eventName, file }))),
  );
}

/** A full registry. Each screen lists its widgets as `id|kind|label|hint`. */
export function richForm(screens: Record<string, string[]>): Catalog {
  return catalogOf(
    Object.entries(screens).flatMap(([screen, rows]) =>
      rows.map((row): Widget => {
        const [eventName = '', kind, label, hint] = row.split('|').map((cell) => cell || undefined);
        const pattern = eventName.includes('$') ? eventName.replace(/\$\{.*?\}/g, '.*') : undefined;
        return { eventName, file: `${screen.toLowerCase()}.dart`, screen, kind, label, hint, pattern };
      }),
    ),
  );
}

export const BANK = shortForm({
  'login/login_screen.dart': 'Login LoginAttempt LoginHelp LoginWithBiometrics ForgotPassword TermsAndConditions',
  'login/otp_screen.dart': 'Login_OTP ResendOTP VerifyOTP ChangeMobileNumber',
  'home/dashboard_screen.dart': 'ViewBalance Notifications Profile FundTransfer PayBills Loans Cards',
  'loans/loans_screen.dart': 'ApplyPersonalLoan ApplyCarLoan HomeLoanCalculator LoanAmount LoanTenure SubmitLoan',
  'transfer/transfer_screen.dart':
    'Transfer_Amount Transfer_Remarks Transfer_Confirm Transfer_Cancel AddBeneficiary DeleteBeneficiary',
  'transfer/beneficiary_screen.dart': 'BeneficiaryName AccountNumber ConfirmAccountNumber IFSCCode SaveBeneficiary',
  'cards/cards_screen.dart': 'BlockCard UnblockCard CreditCardTab DebitCardTab',
  'profile/profile_screen.dart': 'Logout EditProfile ChangePassword DarkModeToggle',
});

export const SHOP = richForm({
  SignInScreen: [
    'signin_email|textField|Email|you@example.com',
    'signin_password|textField|Password',
    'signin_submit|button|Sign in',
    'signin_forgot|button|Forgot password?',
    'signin_remember|checkbox|Remember me',
    'signin_error|text',
  ],
  HomeScreen: [
    'home_title|text|Home',
    'search_field|textField||Search products',
    'product_${index}|button',
    'nav_cart|tab|Cart',
    'nav_settings|tab|Settings',
    'nav_orders|tab|Orders',
  ],
  ProductScreen: ['add_to_cart|button|Add to cart', 'buy_now|button|Buy now', 'qty_plus|button|+', 'share|button'],
  CartScreen: [
    'cart_total|text',
    'coupon_field|textField|Coupon code',
    'coupon_apply|button|Apply',
    'checkout|button|Checkout',
    'cart_clear|button|Clear cart',
  ],
  CheckoutScreen: [
    'first_name|textField|First name',
    'last_name|textField|Last name',
    'address|textField|Address',
    'notes|textField|Notes',
    'country|dropdown|Country',
    'terms|checkbox|I agree to the terms and conditions',
    'pay|button|Pay $5.00 (today)',
    'checkout_save|button|Save',
    'save_close|button|Save and close',
  ],
  SettingsScreen: ['dark_mode|switch|Dark mode', 'settings_save|button|Save', 'logout|button|Log out'],
});

export const NOTES = shortForm({
  'pages/note_list_page.dart': 'notes.list.add-button notes.list.search-input notes.list.sort notes.list.menu-button',
  'pages/editor_page.dart':
    'editor.title-input editor.body-input editor.save-button editor.delete-button editor.pin-toggle backButton',
  'pages/settings_page.dart': 'settingsButton syncSwitch exportNotesButton deleteAllNotesButton',
  'pages/sign_up_page.dart': 'signUpEmailField signUpPasswordField signUpConfirmPasswordField signUpButton',
});

export const CHAT = shortForm({
  'chats/chat_list_screen.dart': 'NewChatTapped NewGroupTapped SearchChats ArchivedChats ChatsTab CallsTab StatusTab',
  'chats/conversation_screen.dart':
    'MessageInput SendMessage AttachFile VoiceCall VideoCall MuteChat UnmuteChat DeleteChat DeleteMessage MoreOptions',
  'groups/new_group_screen.dart': 'GroupName AddMember RemoveMember CreateGroup',
  'groups/leave_group_dialog.dart': 'LeaveGroupConfirm LeaveGroupCancel',
  'settings/privacy_screen.dart': 'ReadReceiptsSwitch LastSeenDropdown BlockedContacts',
});

export const TRAVEL = shortForm({
  'account/account_screen.dart': 'DeleteAccount DeleteAccountConfirm DeleteAccountCancel AddressLine1 AddressLine2',
  'ride/ride_screen.dart': 'PickupLocation DropLocation BookRide CancelRide FromDate ToDate Plan1 Plan2 Red Green Blue',
});
