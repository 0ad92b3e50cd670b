- name: times-relabelled
  what: The key * is now ×
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: multiply
  replace: [{ from: 'A.ci("*",', to: 'A.ci("\xd7",' }]
  mayPress: [×]
  repair: [{ from: '"\\*"', to: '"×"' }]

- name: relabelled-and-adds
  what: The key * is now ×, and adds
  label: bug
  kind: bug behind a harmless change
  cause: app_bug
  flow: multiply
  replace: [{ from: 'A.ci("*",', to: 'A.ci("\xd7",' }, { from: 'B.At,new A.P1(s)', to: 'B.At,new A.OO(s)' }]
  mayPress: [×]
  repair: [{ from: '"\\*"', to: '"×"' }]
