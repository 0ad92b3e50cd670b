- name: second-add
  what: An offer of gift wrap, with an Add of its own, stands above the phone's buttons
  label: harmless
  kind: duplicate label
  cause: ambiguous_selector
  flow: checkout-by-hand
  replace:
    - from: r,B.H4,A.mc(
      to: 'r,A.mc(A.a([A.nM(A.ea("Gift wrap, free of charge",o,o,B.Jn,o,o),1),A.aeW(B.m0,B.Ln,{$0(){}},o)],p),B.aj,B.ao,B.aK),B.H4,A.mc('
  # The flow as it is written presses the first.
  mayPress: ['Add \([12] of 2\)']
  repair: [{ from: 'tapOn: Add', to: "tapOn:\n    text: Add\n    index: 1" }]
