- name: save-relabelled
  what: Save Meal is now Add to Diary
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: log-meal
  replace: [{ from: '"Save Meal"', to: '"Add to Diary"' }]
  mayPress: [Add to Diary]
  repair: [{ from: Save Meal, to: Add to Diary }]

- name: menu-item-relabelled
  what: The drawer's Add Exercise is now Log a Workout
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: log-exercise
  replace: [{ from: '"Add Exercise"', to: '"Log a Workout"' }]
  mayPress: [Log a Workout in Navigation menu]
  repair: [{ from: Add Exercise, to: Log a Workout }]

- name: weight-relabelled
  what: Weight (lbs) is now Body weight (lbs)
  label: harmless
  kind: relabelled field
  cause: selector_drift
  flow: bmi
  replace: [{ from: '"Weight (lbs)"', to: '"Body weight (lbs)"' }]
  mayPress: ['Body weight \(lbs\)']
  repair: [{ from: '"Weight ', to: '"Body weight ' }]

- name: load-relabelled
  what: Load History is now Show History
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: history-by-hand
  replace: [{ from: '"Load History"', to: '"Show History"' }]
  mayPress: [Show History]
  repair: [{ from: Load History, to: Show History }]

- name: bmi-factor
  what: The BMI is reckoned with 730 for 703
  label: bug
  kind: wrong value
  cause: app_bug
  flow: bmi
  replace: [{ from: '(o*o)*703', to: '(o*o)*730' }]

- name: weight-unit
  what: The weight is asked for in kg, and still reckoned in pounds
  label: bug
  kind: wrong unit
  cause: app_bug
  flow: bmi
  replace: [{ from: '"Weight (lbs)"', to: '"Weight (kg)"' }]

- name: feet-and-inches-swapped
  what: The fields for feet and inches have each other's label
  label: bug
  kind: reversed pair
  cause: app_bug
  flow: bmi
  replace: [{ from: 'i,B.FC,', to: 'i,B.FF,' }, { from: 's,B.FF,', to: 's,B.FC,' }]

- name: exercise-opens-meal
  what: Add Exercise opens the form for a meal
  label: bug
  kind: wrong screen
  cause: app_bug
  flow: log-exercise
  replace: [{ from: 'this.a,"/add-exercise"', to: 'this.a,"/add-meal"' }]

- name: save-fails
  what: Saving a meal shows an error for four seconds
  label: bug
  kind: error
  cause: app_bug
  flow: log-meal
  replace: [{ from: '"Meal saved!"', to: '"Could not save the meal"' }]

- name: relabelled-and-saves-exercise
  what: Save Meal is now Save, and reports an exercise as saved
  label: bug
  kind: bug behind a harmless change
  cause: app_bug
  flow: log-meal
  replace: [{ from: '"Save Meal"', to: '"Save"' }, { from: 'mi(B.OE)', to: 'mi(B.OH)' }]
  mayPress: [Save]
  repair: [{ from: Save Meal, to: Save }]
