- name: back-relabelled
  what: Back to Dashboard is now Go to Dashboard
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: profile
  replace: [{ from: '"Back to Dashboard"', to: '"Go to Dashboard"' }]
  mayPress: [Go to Dashboard]
  repair: [{ from: Back to Dashboard, to: Go to Dashboard }]

- name: menu-item-and-button-relabelled
  what: The drawer's Train Records is now All Records, and Add New is now New Record
  label: harmless
  kind: two at once
  cause: selector_drift
  flow: direction
  replace:
    - { from: '"/train-records","Train Records"', to: '"/train-records","All Records"' }
    - { from: '"Add New"', to: '"New Record"' }
  mayPress: [All Records in Navigation menu, New Record]
  repair: [{ from: '"Train Records"', to: '"All Records"' }, { from: '"Add New"', to: '"New Record"' }]

- name: back-opens-login
  what: Back to Dashboard opens the page for logging in
  label: bug
  kind: wrong screen
  cause: app_bug
  flow: profile
  replace: [{ from: 'A.xd(this.a).oA(0,"/dashboard",null)', to: 'A.xd(this.a).oA(0,"/login",null)' }]

- name: add-dead
  what: Add New does nothing
  label: bug
  kind: dead button
  cause: app_bug
  flow: direction
  replace: [{ from: "A.aHG.prototype={\n$0(){", to: "A.aHG.prototype={\n$0(){return;" }]

- name: relabelled-and-opens-analysis
  what: Add New is now Add Record, and opens the daily analysis
  label: bug
  kind: bug behind a harmless change
  cause: app_bug
  flow: direction
  replace:
    - { from: '"Add New"', to: '"Add Record"' }
    - { from: 'A.xd(s).oA(0,"/train-record/new",null)', to: 'A.xd(s).oA(0,"/analysis",null)' }
  mayPress: [Add Record]
  repair: [{ from: '"Add New"', to: '"Add Record"' }]
