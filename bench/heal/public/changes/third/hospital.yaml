- name: alert-reworded
  what: The alert is now titled Missing information, asks in other words, and closes with Got it
  label: harmless
  kind: several at once
  cause: selector_drift
  flow: empty-form
  replace:
    - { from: 'A.dZ("Alert",', to: 'A.dZ("Missing information",' }
    - { from: '"Please select all options before getting results."', to: '"Select all options to get your results."' }
    - { from: 'A.dZ("OK",', to: 'A.dZ("Got it",' }
  mayPress: [Got it in Alert]
  repair:
    - { from: '"Alert"', to: '"Missing information"' }
    - { from: Please select all options before getting results, to: Select all options to get your results }
    - { from: '"OK"', to: '"Got it"' }

- name: ok-dead
  what: The alert's OK does nothing
  label: bug
  kind: dead button
  cause: app_bug
  flow: empty-form
  replace: [{ from: "A.afB.prototype={\n$0(){", to: "A.afB.prototype={\n$0(){return;" }]
