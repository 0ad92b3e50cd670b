- name: name-not-read
  what: Saving asks for a menu name although one was typed
  label: bug
  kind: error
  cause: app_bug
  flow: add-recipe
  replace: [{ from: 'A.A8(o.d,B.E0,', to: 'A.A8(n,B.E0,' }]
