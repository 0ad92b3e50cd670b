home: [assertVisible: Daily Goals, assertVisible: Weekly Overview]
menu: [tapOn: Open navigation menu, assertVisible: Add a Meal, assertVisible: View History]
meal form: [tapOn: Open navigation menu, tapOn: Add a Meal, assertVisible: Log Meal]
empty meal: [tapOn: Open navigation menu, tapOn: Add a Meal, tapOn: Save Meal, assertVisible: Required]
exercise form: [tapOn: Open navigation menu, tapOn: Add Exercise, assertVisible: Save Exercise]
history:
  - tapOn: Open navigation menu
  - tapOn: View History
  - tapOn: Load History
  - assertVisible: No data found for this date.
profile: [tapOn: Open navigation menu, tapOn: Update User Info, assertVisible: 'BMI: .*']
home again:
  - tapOn: Open navigation menu
  - tapOn: Add a Meal
  - assertVisible: Log Meal
  - tapOn: Open navigation menu
  - tapOn: Home
  - assertVisible: Daily Goals
