- name: row-buttons-relabelled
  what: Each row's View Transactions is now See Activity
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: savings
  replace: [{ from: '"View\nTransactions"', to: '"See\nActivity"' }]
  mayPress: [See in Savings Account]
  repair: [{ from: 'View\\n?Transactions', to: 'See\\n?Activity' }]

- name: sign-reversed
  what: Interest of $10.00 shows as $-10.00
  label: bug
  kind: wrong value
  cause: app_bug
  flow: savings
  replace: [{ from: 'm=p.c,l=m<0', to: 'm=-p.c,l=m<0' }]
