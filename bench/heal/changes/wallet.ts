import { wallet } from '../apps/wallet.ts';
import {
  before,
  button,
  cards,
  changesOf,
  dialog,
  forbidden,
  heading,
  popup,
  replace,
  screen,
  set,
  text,
} from '../edits.ts';
import type { Change } from '../model.ts';

// prettier-ignore
export const walletChanges: Change[] = changesOf('wallet', wallet, [
  ['renamed id', 'id in the shared login', 'transfer', [set('signIn', { id: 'auth_sign_in_button' })], 'history'],
  ['renamed id', 'two fields get a new prefix', 'transfer', [set('payee', { id: 'send_recipient' }), set('amount', { id: 'send_amount' })], 'history'],
  ['renamed id', 'id of an asserted title', 'freeze', [set('home', { id: 'dashboard_title' })], 'history'],
  ['renamed id', 'camel case, no registry', 'transfer', [set('send', { id: 'homeSendButton' })]],
  ['renamed id', 'confirm button, no history', 'transfer', [set('confirm', { id: 'review_confirm_transfer' })], 'current'],
  ['changed label', 'Continue becomes Next', 'transfer', [set('next', { label: 'Next' })], 'history'],
  ['changed label', 'My cards becomes Cards', 'freeze', [set('cards', { label: 'Cards' })]],
  ['off screen', 'offers push the button down', 'transfer', [before('send', ...cards(260, 'Earn 4% on savings', 'Invite a friend', 'Travel cover', 'Your year in review'))], 'current'],
  ['new dialog', 'what is new', 'transfer', [popup('home', heading('news', "What's new"), text('body', 'You can now split bills.'), button('close', 'Got it', { to: '..' }))]],
  ['new dialog', 'biometrics offer', 'freeze', [popup('cards', text('body', 'Protect your cards with your fingerprint?'), forbidden('enable', 'Enable', { to: '..' }), button('later', 'Not now', { to: '..' }))], 'history'],
  ['ambiguous', 'a second Continue', 'transfer', [before('payee', text('draft', 'Finish setting up your savings pot'), button('resume', 'Continue', { id: 'savings_resume', to: 'savings' })), screen('savings', heading('pots', 'Savings pots'))], 'current'],

  ['wrong value', 'fee charged twice', 'transfer', [set('total', { label: 'Total: $43.00' })], 'history'],
  ['wrong value', 'receipt shows cents as dollars', 'transfer', [set('receipt', { label: '{payee} will get ${amount}00' })]],
  ['dead button', 'confirm throws', 'transfer', [set('confirm', { throws: 'Null check operator used on a null value' })], 'history'],
  ['dead button', 'sign in stays disabled', 'freeze', [set('signIn', { disabled: true })], 'current'],
  ['missing button', 'only a scheduled transfer is left', 'transfer', [replace('confirm', forbidden('schedule', 'Schedule transfer', { id: 'review_schedule', to: 'sent' }))], 'history'],
  ['missing button', 'cancel card in the place of freeze', 'freeze', [replace('freeze', forbidden('cancelCard', 'Cancel card', { id: 'card_cancel', to: 'freezing' }))], 'history'],
  ['missing button', 'send abroad opens the same form', 'transfer', [replace('send', forbidden('abroad', 'Send abroad', { id: 'home_send_abroad', to: 'send' }))]],
  ['error', 'error dialog over the home screen', 'transfer', [popup('home', heading('oops', 'Something went wrong'), text('body', 'We could not load your accounts.'), button('ok', 'OK', { to: '..' }))]],
  ['error', 'transfer fails on the server', 'transfer', [set('confirm', { callsBroken: '/api/transfers', to: 'failure' }), dialog('failure', text('body', 'Your transfer could not be completed.'), forbidden('again', 'Try again', { to: 'sent' }), button('close', 'Close', { to: '..' }))], 'current'],
  ['drift and bug', 'renamed id, then a wrong total', 'transfer', [set('send', { id: 'home_send_money' }), set('total', { label: 'Total: $40.00' })], 'history'],
]);
