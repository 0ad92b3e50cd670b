- name: lines-reordered
  what: The cart's line Delivery now stands above Price
  label: harmless
  kind: moved control
  cause: selector_drift
  flow: quantity
  replace: [{ from: 'B.kc,m,B.kb,l,B.kc', to: 'B.kc,l,B.kb,m,B.kc' }]
  repair:
    - { from: "above:\n      text: \"Delivery\"", to: "above:\n      text: \"Payment\"" }
    - { from: "below:\n      text: \"Price\"", to: "below:\n      text: \"Lunch Food\"" }

- name: plus-raises-other-row
  what: The breakfast's plus adds a lunch
  label: bug
  kind: wrong row
  cause: app_bug
  flow: quantity
  replace: [{ from: 's.d,new A.acd(s)', to: 's.d,new A.ace(s)' }]
