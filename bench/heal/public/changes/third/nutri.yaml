- name: confirmation-reworded
  what: The snackbar "Meal saved!" now says "Your meal has been logged"
  label: harmless
  kind: reworded message
  cause: selector_drift
  flow: log-meal
  replace: [{ from: '"Meal saved!"', to: '"Your meal has been logged"' }]
  repair: [{ from: '"Meal saved!"', to: '"Your meal has been logged"' }]

- name: captions-reworded
  what: The captions Carbs (g) and Fats (g) are now Carbohydrates (g) and Fat (g)
  label: harmless
  kind: two at once
  cause: selector_drift
  flow: log-meal
  replace:
    - { from: 's.uL("Carbs (g)"', to: 's.uL("Carbohydrates (g)"' }
    - { from: 's.uL("Fats (g)"', to: 's.uL("Fat (g)"' }
  repair: [{ from: '"Carbs ', to: '"Carbohydrates ' }, { from: '"Fats ', to: '"Fat ' }]

- name: meal-item-missing
  what: The drawer has lost Add a Meal, and Add Exercise has moved up into its place
  label: bug
  kind: missing button
  cause: app_bug
  flow: log-meal
  replace: [{ from: 'A.yF(new A.XQ(a),B.TW),', to: '' }]

- name: save-throws
  what: Save Meal throws an exception, and shows nothing
  label: bug
  kind: error
  cause: app_bug
  flow: log-meal
  replace: [{ from: 'J.ib(j.Q,new A.pb(k,o,n,m,l,', to: 'J.ib(j.meals,new A.pb(k,o,n,m,l,' }]
