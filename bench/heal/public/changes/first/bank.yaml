- name: title-relabelled
  what: The title Your Accounts is now My Accounts
  label: harmless
  kind: relabelled title
  cause: selector_drift
  flow: balances
  replace: [{ from: '"Your Accounts"', to: '"My Accounts"' }]
  repair: [{ from: '"Your Accounts"', to: '"My Accounts"' }]

- name: rows-reordered
  what: Savings now stands above Chequing
  label: harmless
  kind: moved control
  cause: selector_drift
  flow: chequing-by-hand
  replace: [{ from: 'q=r.d[b],p=r.a37', to: 'q=r.d[r.d.length-1-b],p=r.a37' }]
  # The flow as it is written presses the first row.
  mayPress: [View in Savings Account]
  repair: [{ from: 'index: 0', to: 'index: 1' }]

- name: savings-opens-chequing
  what: The Savings row opens the transactions of Chequing
  label: bug
  kind: wrong screen
  cause: app_bug
  flow: savings
  replace: [{ from: 'new A.a0G(r,a,q)', to: 'new A.a0G(r,a,r.d[0])' }]

- name: savings-button-missing
  what: Only the Chequing row has its View Transactions
  label: bug
  kind: missing button
  cause: app_bug
  flow: savings
  replace: [{ from: 'A.d([A.ali(B.A7,', to: 'A.d([b>0?B.Hw:A.ali(B.A7,' }]
