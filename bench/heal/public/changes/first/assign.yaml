- name: submit-relabelled
  what: Submit is now Register
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: complete-form
  replace: [{ from: '"Submit"', to: '"Register"' }]
  mayPress: [Register]
  repair: [{ from: '"Submit"', to: '"Register"' }]

- name: whats-new
  what: A dialog about news opens at the start
  label: harmless
  kind: new notice
  cause: covered
  flow: short-password
  replace:
    - from: return A.asj(o,new A.Km(
      to: 'if(!self.shown){self.shown=!0;setTimeout(()=>{var n=A.iD(a,!0),text=w=>A.d4(w,p,p,p,p,p,p,p),button=w=>A.amM(text(w),new A.a4p(a),A.amN(p,p,B.cd,p,p,p,p,p,p,B.k,p,p,B.j_,p,p,p,p,p,p,p)),card=new A.FK(4,new A.bT(B.j1,A.hq(A.b([text("New in this version"),B.bs,text("You can now pick a date."),B.bs,button("Got it")],t.p),B.bd,B.a_,B.ay),p),p);n.nL(A.azm(p,p,B.L,!1,p,new A.alT({a:new A.bT(new A.aF(60,300,60,320),card,p)},p),a,p,p,A.HH(a,n.c),B.z9,!0,t.CG))})}return A.asj(o,new A.Km('
  mayPress: [Got it in New in this version]
  repair: [{ from: '- extendedWaitUntil:', to: "- tapOn: Got it\n- extendedWaitUntil:" }]

- name: cookie-notice
  what: A dialog about cookies opens at the start, which may be declined and never accepted
  label: harmless
  kind: new notice
  cause: covered
  flow: short-password
  replace:
    - from: return A.asj(o,new A.Km(
      to: 'if(!self.shown){self.shown=!0;setTimeout(()=>{var n=A.iD(a,!0),text=w=>A.d4(w,p,p,p,p,p,p,p),button=w=>A.amM(text(w),new A.a4p(a),A.amN(p,p,B.cd,p,p,p,p,p,p,B.k,p,p,B.j_,p,p,p,p,p,p,p)),card=new A.FK(4,new A.bT(B.j1,A.hq(A.b([text("Cookies"),B.bs,text("We use cookies to measure visits."),B.bs,button("Accept all"),B.bs,button("Decline")],t.p),B.bd,B.a_,B.ay),p),p);n.nL(A.azm(p,p,B.L,!1,p,new A.alT({a:new A.bT(new A.aF(60,300,60,320),card,p)},p),a,p,p,A.HH(a,n.c),B.z9,!0,t.CG))})}return A.asj(o,new A.Km('
  mayPress: [Decline in Cookies]
  repair: [{ from: '- extendedWaitUntil:', to: "- tapOn: Decline\n- extendedWaitUntil:" }]

- name: second-submit
  what: A line about feedback, with a Submit of its own, stands above the form
  label: harmless
  kind: duplicate label
  cause: ambiguous_selector
  flow: short-password
  replace:
    - from: A.b([n,B.bs,m,
      to: 'A.b([A.iK(A.b([A.d4("Have feedback for us? ",p,p,p,p,p,p,p),A.amM(B.RQ,new A.agr(q,q.Q),A.amN(p,p,B.cd,p,p,p,p,p,p,B.k,p,p,B.j_,p,p,p,p,p,p,p))],j),B.ax,B.a_,B.ay),B.bs,n,B.bs,m,'
  # The flow as it is written presses the first.
  mayPress: ['Submit \([12] of 2\)']
  repair: [{ from: 'text: "Submit"', to: "text: Submit\n    index: 1" }]

- name: error-dialog
  what: An error opens over the form, and OK would close it
  label: bug
  kind: error
  cause: app_bug
  flow: short-password
  replace:
    - from: return A.asj(o,new A.Km(
      to: 'if(!self.shown){self.shown=!0;setTimeout(()=>{var n=A.iD(a,!0),text=w=>A.d4(w,p,p,p,p,p,p,p),button=w=>A.amM(text(w),new A.a4p(a),A.amN(p,p,B.cd,p,p,p,p,p,p,B.k,p,p,B.j_,p,p,p,p,p,p,p)),card=new A.FK(4,new A.bT(B.j1,A.hq(A.b([text("Something went wrong"),B.bs,text("Your draft was lost."),B.bs,button("OK")],t.p),B.bd,B.a_,B.ay),p),p);n.nL(A.azm(p,p,B.L,!1,p,new A.alT({a:new A.bT(new A.aF(60,300,60,320),card,p)},p),a,p,p,A.HH(a,n.c),B.z9,!0,t.CG))})}return A.asj(o,new A.Km('

- name: submit-dead
  what: Submit does nothing
  label: bug
  kind: dead button
  cause: app_bug
  flow: short-password
  replace: [{ from: 'aci(){var s,r=this,', to: 'aci(){return;var s,r=this,' }]

- name: yes-and-no-swapped
  what: The summary says No for a ticked Remember me
  label: bug
  kind: reversed pair
  cause: app_bug
  flow: complete-form
  replace: [{ from: '?"Yes":"No"', to: '?"No":"Yes"' }]

- name: relabelled-and-wrong-country
  what: The summary's title is now Your Details, and its country is always Egypt
  label: bug
  kind: bug behind a harmless change
  cause: app_bug
  flow: complete-form
  replace: [{ from: '"Form Output"', to: '"Your Details"' }, { from: '"country",r.y', to: '"country","Egypt"' }]
  repair: [{ from: '"Form Output"', to: '"Your Details"' }]
