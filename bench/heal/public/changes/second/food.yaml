- name: price-relabelled
  what: The cart's line Price is now Subtotal
  label: harmless
  kind: relabelled title
  cause: selector_drift
  flow: quantity
  replace: [{ from: 's.Il("Price",', to: 's.Il("Subtotal",' }]
  repair: [{ from: '"Price"', to: '"Subtotal"' }]

- name: plus-and-minus-swapped
  what: Plus lowers a quantity, and minus raises it
  label: bug
  kind: swapped handlers
  cause: app_bug
  flow: quantity
  replace:
    - { from: 'new A.ac1(f,e)', to: 'new A.ac2(e, f)' }
    - { from: 'new A.ac2(e,f)', to: 'new A.ac1(f,e)' }

- name: price-ignores-quantity
  what: A second breakfast adds nothing to the price
  label: bug
  kind: wrong value
  cause: app_bug
  flow: quantity
  replace: [{ from: 'return 50*this.d+50*this.e', to: 'return 50+50*this.e' }]

- name: retitled-and-wrong-fee
  what: YOUR CART is now YOUR BASKET, and it shows $200 for a delivery of $20
  label: bug
  kind: bug behind a harmless change
  cause: app_bug
  flow: quantity
  replace: [{ from: '"YOUR CART"', to: '"YOUR BASKET"' }, { from: '"$"+B.i.a3(20,0)', to: '"$"+B.i.a3(200,0)' }]
  repair: [{ from: '"YOUR CART"', to: '"YOUR BASKET"' }]
