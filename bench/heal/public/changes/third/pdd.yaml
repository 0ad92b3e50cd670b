- name: profile-relabelled
  what: The drawer's Profile is now My Account, and so is its page
  label: harmless
  kind: two at once
  cause: selector_drift
  flow: profile
  replace:
    - { from: '"/profile","Profile"', to: '"/profile","My Account"' }
    - { from: 'A.pP("Profile",', to: 'A.pP("My Account",' }
  mayPress: [My Account in Navigation menu]
  repair: [{ from: 'Profile"', to: 'My Account"' }]

- name: second-add-new
  what: A line for saved filters, with an Add New of its own, stands above the records
  label: harmless
  kind: duplicate label
  cause: ambiguous_selector
  flow: direction
  replace:
    - from: A.b([m,s,q,A.c_(r,1)],p)
      to: 'A.b([m,s,A.bR(A.b([A.at("Saved filters: none  ",n,n,n,n,n,n,n),A.b2A(!1,A.at("Add New",n,n,n,n,n,n,n),n,n,n,n,n,n,{$0(){}},n,n)],p),B.p,B.cl,B.m,0,n),q,A.c_(r,1)],p)'
  # The flow as it is written presses the first.
  mayPress: ['Add New \([12] of 2\)']
  repair: [{ from: 'text: "Add New"', to: "text: Add New\n    index: 1" }]

- name: profile-opens-admin
  what: The drawer's Profile opens the admin panel
  label: bug
  kind: wrong screen
  cause: app_bug
  flow: profile
  replace: [{ from: '"/profile","Profile"', to: '"/settings","Profile"' }]
