- name: balance-reworded
  what: Each account's Balance is now its Current balance
  label: harmless
  kind: reworded message
  cause: selector_drift
  flow: balances
  replace: [{ from: '"Balance: $"', to: '"Current balance: $"' }]
  repair: [{ from: 'nBalance: ', to: 'nCurrent balance: ' }]

- name: savings-below-the-fold
  what: An offer between the accounts pushes Savings off the screen
  label: harmless
  kind: below the fold
  cause: off_screen
  flow: savings
  replace:
    - from: A.ad8(new A.a0H(this),r,B.kd)
      to: 'A.ad8({$2:(c,i)=>i===1?new A.fA(null,720,A.md("Plan for your first home with our advisors.",null),null):new A.a0H(this).$2(c,i&&i-1)},r+1,B.kd)'
  repair:
    - from: "- tapOn:\n    text: \"View\\\\n?Transactions\""
      to: "- scrollUntilVisible:\n    element: Savings Account\\n.*\n- tapOn:\n    text: \"View\\\\n?Transactions\""

- name: reworded-and-balances-swapped
  what: Balance is now Available, and each account shows the other's
  label: bug
  kind: bug behind a harmless change
  cause: app_bug
  flow: balances
  replace: [{ from: '"Balance: $"+B.c.P(q.c,2)', to: '"Available: $"+B.c.P(r.d[r.d.length-1-b].c,2)' }]
  repair: [{ from: 'nBalance: ', to: 'nAvailable: ' }]

- name: accounts-opens-transactions
  what: View Accounts opens an empty list of transactions
  label: bug
  kind: wrong screen
  cause: app_bug
  flow: balances
  replace: [{ from: '$1(a){return B.w3}', to: '$1(a){return new A.ox("Account",A.d([],t.PW),null)}' }]
