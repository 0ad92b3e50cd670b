- name: save-below-the-fold
  what: A hint and a gap push Save Exercise off the screen
  label: harmless
  kind: below the fold
  cause: off_screen
  flow: log-exercise
  replace:
    - from: B.hF,A.ev(A.xC(B.Uv,
      to: 'B.hF,A.by("Remember to stretch afterwards.",o,o,o,B.bq,o,o),new A.eN(o,800,o,o),A.ev(A.xC(B.Uv,'
  repair:
    - from: "- tapOn:\n    text: \"Save Exercise\""
      to: "- scrollUntilVisible:\n    element: Save Exercise\n- tapOn: Save Exercise"

- name: minutes-shown-as-hours
  what: Twenty minutes of exercise show as 20 / 30 hours
  label: bug
  kind: wrong unit
  cause: app_bug
  flow: log-exercise
  replace: [{ from: '" / "+b+" minutes"', to: '" / "+b+" hours"' }]
