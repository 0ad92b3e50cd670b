- name: icon-changed
  what: The nameless button that adds has a tick for its plus, and is wider
  label: harmless
  kind: changed icon
  cause: selector_drift
  flow: add
  replace:
    - { from: 'new A.pt(B.CV,', to: 'new A.pt(B.CW,' }
    - { from: 'B.Cr=new A.aQ(20,14,20,14)', to: 'B.Cr=new A.aQ(30,14,30,14)' }
  repair: [{ from: 'width: 58', to: 'width: 78' }]

- name: row-buttons-change-sides
  what: A task's bin is now on its left, and its tick on its right
  label: harmless
  kind: moved control
  cause: selector_drift
  flow: delete
  replace:
    - { from: 'new A.G2(l,', to: 'new A.G2(A.XT(q,q,B.D2,q,q,new A.ab7(o,b),q,q,q),' }
    - { from: 'A.XT(q,q,B.D2,q,q,new A.ab7(o,b),q,q,q),q),q)', to: 'l,q),q)' }
  # The flow as it is written presses the second, which is now the tick.
  mayPress: ['<button> \(1 of 2\) in Buy milk']
  repair: [{ from: 'index: 1', to: 'index: 0' }]

- name: deletes-the-first-task
  what: Every bin deletes the first task
  label: bug
  kind: wrong row
  cause: app_bug
  flow: delete-one
  replace: [{ from: 'this.a.YT(this.b)', to: 'this.a.YT(0)' }]
