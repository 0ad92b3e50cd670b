- name: hint-reworded
  what: The field's hint "Add a new task..." is now "What needs doing?"
  label: harmless
  kind: relabelled field
  cause: selector_drift
  flow: add
  replace: [{ from: '"Add a new task..."', to: '"What needs doing?"' }]
  mayPress: ['What needs doing\?']
  repair: [{ from: 'Add a new task\\.\\.\\.', to: 'What needs doing\\?' }]
