url: http://app.test/
name: Chequing transactions and back
---
- launchApp:
    clearState: true
- tapOn: View Accounts
- tapOn:
    text: View.Transactions
    index: 0
- assertVisible: Chequing Transactions
- tapOn: Back
- assertVisible: Your Accounts
