- name: tab-relabelled
  what: The tab Cart is now Bag
  label: harmless
  kind: relabelled tab
  cause: selector_drift
  flow: empty-cart
  replace: [{ from: '"Cart"', to: '"Bag"' }]
  mayPress: [Bag]
  repair: [{ from: '"Cart\\n', to: '"Bag\\n' }]

- name: checkout-relabelled
  what: Checkout is now Place Order
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: checkout-by-hand
  replace: [{ from: '"Checkout"', to: '"Place Order"' }]
  mayPress: [Place Order]
  repair: [{ from: Checkout, to: Place Order }]

- name: add-relabelled
  what: Add is now Add to Cart
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: checkout-by-hand
  replace: [{ from: '"Add"', to: '"Add to Cart"' }]
  mayPress: [Add to Cart]
  repair: [{ from: 'tapOn: Add', to: 'tapOn: Add to Cart' }]

- name: cart-opens-favorites
  what: The tabs Cart and Favorite open each other's page
  label: bug
  kind: wrong screen
  cause: app_bug
  flow: empty-cart
  replace: [{ from: '[B.At,B.xh,B.Ah,B.xg]', to: '[B.At,B.xh,B.xg,B.Ah]' }]

- name: add-and-favorite-swapped
  what: Add marks a favourite, and Favorite adds to the cart
  label: bug
  kind: swapped handlers
  cause: app_bug
  flow: checkout-by-hand
  replace: [{ from: 'B.Lq,new A.WX(', to: 'B.Lq,new A.WY(' }, { from: 'B.Ln,new A.WY(', to: 'B.Ln,new A.WX(' }]

- name: payment-fails
  what: Checkout shows an error for four seconds
  label: bug
  kind: error
  cause: app_bug
  flow: checkout-by-hand
  replace: [{ from: '"Order Confirmed \ud83c\udf89"', to: '"Payment failed"' }]
