- name: add-relabelled
  what: Add Recipe is now Create a recipe, on the button and as the form's title
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: add-recipe
  replace: [{ from: '"Add Recipe"', to: '"Create a recipe"' }]
  mayPress: [Create a recipe]
  repair: [{ from: '"Add Recipe"', to: '"Create a recipe"' }]

- name: recipe-not-stored
  what: Saving returns to the list, which is still empty
  label: bug
  kind: lost data
  cause: app_bug
  flow: add-recipe
  replace: [{ from: 'i=B.by.QL(l,null)', to: 'i=m==null?"[]":m' }]
