import { button, field, heading, text, toggle } from '../edits.ts';
import type { App } from '../model.ts';

/** A Flutter app whose team tests by identifier. */
export const wallet: App = {
  skin: 'flutter',
  pages: {
    login: {
      widgets: [
        heading('welcome', 'Welcome to Pocket'),
        field('phone', 'Mobile number', { id: 'login_phone' }),
        field('passcode', 'Passcode', { id: 'login_passcode' }),
        button('signIn', 'Sign in', { id: 'login_submit', to: 'home', needs: ['phone', 'passcode'] }),
        button('forgot', 'Forgot passcode?', { id: 'login_forgot', toast: 'We sent you a link', forbidden: true }),
      ],
    },
    home: {
      widgets: [
        heading('home', 'Home', { id: 'home_title' }),
        text('balance', 'Balance\n$1,250.00', { id: 'home_balance' }),
        button('send', 'Send money', { id: 'home_send', to: 'send' }),
        button('request', 'Request money', { id: 'home_request', toast: 'Link copied' }),
        button('cards', 'My cards', { id: 'home_cards', to: 'cards' }),
      ],
    },
    send: {
      widgets: [
        heading('sendTitle', 'New transfer'),
        field('payee', 'Recipient', { id: 'transfer_recipient' }),
        field('amount', 'Amount', { id: 'transfer_amount' }),
        button('next', 'Continue', { id: 'transfer_continue', to: 'review', needs: ['payee', 'amount'] }),
      ],
    },
    review: {
      widgets: [
        heading('reviewTitle', 'Review'),
        text('fee', 'Fee: $1.50'),
        text('total', 'Total: $41.50', { id: 'review_total' }),
        button('confirm', 'Confirm transfer', { id: 'review_confirm', to: 'sent' }),
        button('edit', 'Edit', { id: 'review_edit', to: 'send' }),
      ],
    },
    sent: {
      widgets: [
        heading('sentTitle', 'Transfer sent', { id: 'receipt_title' }),
        text('receipt', '{payee} will get ${amount}'),
        button('done', 'Done', { id: 'receipt_done', to: 'home' }),
      ],
    },
    cards: {
      widgets: [
        heading('cardsTitle', 'Cards'),
        text('visa', 'Visa ending 4242'),
        toggle('online', 'Online payments', { id: 'card_online' }),
        button('freeze', 'Freeze card', { id: 'card_freeze', to: 'freezing' }),
      ],
    },
    freezing: {
      isDialog: true,
      widgets: [
        text('ask', 'Freeze this card?'),
        button('keep', 'Cancel', { to: '..' }),
        button('yes', 'Freeze', { to: 'frozen' }),
      ],
    },
    frozen: { widgets: [heading('frozenTitle', 'Cards'), text('state', 'Payments are blocked on this card')] },
  },
  files: {
    'config.yaml': 'flows:\n  - flows/*\n',
    'common/login.yaml': `appId: com.example.pocket
---
- launchApp:
    clearState: true
- tapOn:
    id: login_phone
- inputText: "5550100"
- tapOn:
    id: login_passcode
- inputText: "246810"
- tapOn:
    id: login_submit
- assertVisible:
    id: home_title
`,
    'flows/transfer.yaml': `appId: com.example.pocket
name: Send money to a friend
tags: [smoke]
---
- runFlow: ../common/login.yaml
- tapOn:
    id: home_send
- tapOn:
    id: transfer_recipient
- inputText: Maya
- tapOn:
    id: transfer_amount
- inputText: "40"
- tapOn: Continue
# The fee is flat.
- assertVisible:
    id: review_total
    text: 'Total: \\$41.50'
- tapOn:
    id: review_confirm
- assertVisible: Transfer sent
- assertVisible: 'Maya will get \\$40'
`,
    'flows/freeze.yaml': `appId: com.example.pocket
name: Freeze a card
---
- runFlow: ../common/login.yaml
- tapOn: My cards
- assertVisible: Visa ending 4242
- tapOn:
    id: card_freeze
- tapOn: Freeze
- assertVisible: Payments are blocked on this card
`,
  },
};
