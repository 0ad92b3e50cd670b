- name: checkbox-relabelled
  what: The checkbox Remember me is now Keep me signed in
  label: harmless
  kind: relabelled field
  cause: selector_drift
  flow: complete-form
  replace: [{ from: '"Remember me"', to: '"Keep me signed in"' }]
  mayPress: [Keep me signed in]
  repair: [{ from: '"Remember me"', to: '"Keep me signed in"' }]

- name: genders-reversed
  what: Choosing Female is reported as MALE
  label: bug
  kind: reversed pair
  cause: app_bug
  flow: complete-form
  replace: [{ from: 'new A.r3(a.toLowerCase(),', to: 'new A.r3(a==="Male"?"female":"male",' }]

- name: valid-email-refused
  what: A valid email address is called invalid, and the form stays
  label: bug
  kind: error
  cause: app_bug
  flow: complete-form
  replace: [{ from: 'if(!B.d.m(a,"@"))', to: 'if(!/^\w+@\w+$/.test(a))' }]
