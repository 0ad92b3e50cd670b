- name: clear-relabelled
  what: CE is now AC
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: clear
  replace: [{ from: '"CE"', to: '"AC"' }]
  mayPress: [AC]
  repair: [{ from: '"CE"', to: '"AC"' }]

- name: clear-and-delete-swapped
  what: CE deletes a digit, and Del clears
  label: bug
  kind: swapped handlers
  cause: app_bug
  flow: clear
  replace: [{ from: 'B.Aq,new A.OM(s)', to: 'B.Aq,new A.ON(s)' }, { from: 'B.Ar,new A.ON(s)', to: 'B.Ar,new A.OM(s)' }]

- name: subtraction-reversed
  what: 3 - 8 is 5
  label: bug
  kind: reversed pair
  cause: app_bug
  flow: subtract
  replace: [{ from: 'case"-":return r.e-r.d', to: 'case"-":return r.d-r.e' }]
