- name: difficulty-relabelled
  what: The dropdown Difficulty is now Choose a level
  label: harmless
  kind: relabelled field
  cause: selector_drift
  flow: difficulty
  replace: [{ from: '"Difficulty"', to: '"Choose a level"' }]
  mayPress: [Choose a level]
  repair: [{ from: '"Difficulty"', to: '"Choose a level"' }]

- name: fields-reordered
  what: Number of Questions now stands above Difficulty
  label: harmless
  kind: moved control
  cause: selector_drift
  flow: difficulty
  replace:
    - { from: ',A.ahZ(new A.Yw(),b.r,B.Pv,"Number of Questions",b.gQv(),b.d,s)', to: '' }
    - {
        from: 'A.ahZ(new A.Yv(),',
        to: 'A.ahZ(new A.Yw(),b.r,B.Pv,"Number of Questions",b.gQv(),b.d,s),A.ahZ(new A.Yv(),',
      }
  repair: [{ from: '"Number of Questions"', to: '"START QUIZ"' }]

- name: labels-swapped
  what: The dropdowns for the difficulty and the number of questions have each other's label
  label: bug
  kind: reversed pair
  cause: app_bug
  flow: difficulty
  replace:
    - { from: 'B.Px,"Difficulty"', to: 'B.Px,"Number of Questions"' }
    - { from: 'B.Pv,"Number of Questions"', to: 'B.Pv,"Difficulty"' }
