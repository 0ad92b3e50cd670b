- name: delete-relabelled
  what: The key Del, by which the flow finds the display, is now Erase
  label: harmless
  kind: relabelled anchor
  cause: selector_drift
  flow: clear
  replace: [{ from: 'A.ci("Del",', to: 'A.ci("Erase",' }]
  repair: [{ from: '"Del"', to: '"Erase"' }]

- name: digits-added-up
  what: Pressing 9 and then 5 shows 14
  label: bug
  kind: wrong value
  cause: app_bug
  flow: clear
  replace: [{ from: 'q=this.b,p=r*10', to: 'q=this.b,p=r' }]
