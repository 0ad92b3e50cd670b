- name: name-relabelled
  what: The field Menu Name is now Dish
  label: harmless
  kind: relabelled field
  cause: selector_drift
  flow: add-recipe
  replace: [{ from: '"Menu Name"', to: '"Dish"' }]
  mayPress: [Dish]
  repair: [{ from: '"Menu Name"', to: '"Dish"' }]

- name: save-below-the-fold
  what: Tips and a gap push Save Recipe off the screen
  label: harmless
  kind: below the fold
  cause: off_screen
  flow: add-recipe
  replace:
    - from: B.Ms,A.iC(
      to: 'B.Ms,A.eS("Tip: weigh everything before you start.",n,n,n,n,n,n),new A.fR(n,700,n,n),A.iC('
  repair:
    - from: "- tapOn:\n    text: \"Save Recipe\""
      to: "- scrollUntilVisible:\n    element: Save Recipe\n- tapOn: Save Recipe"

- name: discard-in-place-of-save
  what: Discard Recipe stands where Save Recipe was, and leaves without saving
  label: bug
  kind: missing button
  cause: app_bug
  flow: add-recipe
  replace:
    - { from: '"Save Recipe"', to: '"Discard Recipe"' }
    - { from: 'B.RK,o.ga9z()', to: 'B.RK,{$0(){A.y2(a).SZ(null)}}' }
