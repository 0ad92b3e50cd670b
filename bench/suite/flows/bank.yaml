welcome: [assertVisible: Welcome to Royal Bank of Canada, assertVisible: View Accounts]
accounts: [tapOn: View Accounts, assertVisible: Your Accounts]
balances: [tapOn: View Accounts, assertVisible: '.*2500\.00.*', assertVisible: '.*5000\.00.*']
chequing:
  [tapOn: View Accounts, tapOn: { text: 'View\s*Transactions.*', index: 0 }, assertVisible: Chequing Transactions]
account names: [tapOn: View Accounts, assertVisible: 'Chequing Account.*', assertVisible: 'Savings Account.*']
way back:
  - tapOn: View Accounts
  - tapOn: { text: 'View\s*Transactions.*', index: 0 }
  - assertVisible: Chequing Transactions
  - assertVisible: Back
back to accounts:
  - tapOn: View Accounts
  - tapOn: { text: 'View\s*Transactions.*', index: 0 }
  - assertVisible: Chequing Transactions
  - tapOn: Back
  - assertVisible: Your Accounts
back to welcome:
  - tapOn: View Accounts
  - assertVisible: Your Accounts
  - tapOn: Back
  - assertVisible: Welcome to Royal Bank of Canada
