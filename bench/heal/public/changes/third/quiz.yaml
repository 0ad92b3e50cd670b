- name: heading-reworded
  what: The heading Try your best is now Ready to play?
  label: harmless
  kind: relabelled title
  cause: selector_drift
  flow: difficulty
  replace: [{ from: '"Try your best"', to: '"Ready to play?"' }]
  repair: [{ from: '"Try your best"', to: '"Ready to play\\?"' }]

- name: level-off-by-one
  what: Choosing Easy sets Medium
  label: bug
  kind: wrong value
  cause: app_bug
  flow: difficulty
  replace: [{ from: 'QA(a){this.c=a', to: 'QA(a){this.c=this.f[this.f.indexOf(a)+1]' }]
