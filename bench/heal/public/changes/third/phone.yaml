- name: tabs-reordered
  what: The tab Cart now stands before Favorite, and each opens its own page
  label: harmless
  kind: moved control
  cause: selector_drift
  flow: checkout-by-hand
  replace:
    - { from: 'B.vU,B.vT,new A.l5(o,o,"Cart")]', to: 'B.vU,new A.l5(o,o,"Cart"),B.vT]' }
    - { from: 'q=this.d,p=B.CG[q]', to: 'q=this.d,p=B.CG[[0,1,3,2][q]]' }
  repair: [{ from: Tab 4 of 4, to: Tab 3 of 4 }]

- name: adds-another-phone
  what: Add puts the next phone of the list in the cart
  label: bug
  kind: wrong value
  cause: app_bug
  flow: checkout-by-hand
  replace: [{ from: 's.b.push(this.a.c)', to: 's.b.push(s.a[s.a.indexOf(this.a.c)+1])' }]
