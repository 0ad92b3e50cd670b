- name: tooltip-relabelled
  what: The icon button Change Theme is now called Appearance
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: theme
  replace: [{ from: '"Change Theme"', to: '"Appearance"' }]
  mayPress: [Appearance]
  repair: [{ from: Change Theme, to: Appearance }]

- name: options-relabelled
  what: The themes Light and Dark are now Light mode and Dark mode
  label: harmless
  kind: two at once
  cause: selector_drift
  flow: theme
  replace:
    - { from: 'A.ds("Light"', to: 'A.ds("Light mode"' }
    - { from: 'A.ds("Dark"', to: 'A.ds("Dark mode"' }
  mayPress: [Dark mode in Alert]
  repair: [{ from: '"Light"', to: '"Light mode"' }, { from: '"Dark"', to: '"Dark mode"' }]

- name: dark-sets-light
  what: Choosing Dark sets the light theme
  label: bug
  kind: reversed pair
  cause: app_bug
  flow: theme
  replace:
    - from: "A.and.prototype={\n$1(a){if(a!=null){this.a.n4(a)"
      to: "A.and.prototype={\n$1(a){if(a!=null){this.a.n4(B.Ad)"

- name: dark-missing
  what: Only Light and System are offered
  label: bug
  kind: missing button
  cause: app_bug
  flow: theme
  replace: [{ from: 'A.ax_(r,new A.and(s,a),B.VQ,B.lL,q),', to: '' }]
