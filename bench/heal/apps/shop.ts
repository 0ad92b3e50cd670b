import { button, field, heading, link, text, toggle } from '../edits.ts';
import type { App } from '../model.ts';

/** Plain HTML, tested by a mix of ids and texts. */
export const shop: App = {
  skin: 'html',
  pages: {
    catalog: {
      widgets: [
        heading('title', 'Fern & Pot'),
        link('monstera', 'Monstera', { to: 'product' }),
        link('cactus', 'Cactus', { toast: 'Sold out' }),
        link('account', 'My account', { id: 'nav-account', to: 'account' }),
      ],
    },
    product: {
      widgets: [
        heading('name', 'Monstera deliciosa'),
        text('price', '€24.00', { id: 'price' }),
        button('add', 'Add to cart', { id: 'add-to-cart', to: 'cart' }),
      ],
    },
    cart: {
      widgets: [
        heading('cartTitle', 'Your cart'),
        text('line', '1 x Monstera deliciosa'),
        field('code', 'Discount code', { id: 'discount-code' }),
        button('apply', 'Apply', { needs: ['code'], sets: { discount: 'Discount: €2.40' } }),
        text('discountLine', '{discount}'),
        button('checkout', 'Checkout', { id: 'checkout', to: 'checkout' }),
      ],
    },
    checkout: {
      widgets: [
        heading('checkoutTitle', 'Delivery and payment'),
        field('address', 'Address', { id: 'address' }),
        toggle('terms', 'I accept the terms', { id: 'terms' }),
        text('total', 'Total: €26.50', { id: 'total' }),
        button('order', 'Place order', { id: 'place-order', to: 'thanks', needs: ['address', 'terms'] }),
      ],
    },
    thanks: { widgets: [heading('thanks', 'Thank you for your order'), text('delivery', 'Delivering to {address}')] },
    account: {
      widgets: [
        heading('accountTitle', 'Account'),
        field('nickname', 'Display name', { id: 'display-name' }),
        button('save', 'Save', { to: 'saved', needs: ['nickname'] }),
        button('erase', 'Delete account', { id: 'delete-account', to: 'catalog', forbidden: true }),
      ],
    },
    saved: { widgets: [heading('savedTitle', 'Account'), text('hello', 'Hello, {nickname}')] },
  },
  files: {
    'config.yaml': 'flows:\n  - flows/*\n',
    'common/fill-cart.yaml': `appId: shop
---
- launchApp
- tapOn: Monstera
- assertVisible: €24.00
- tapOn:
    id: add-to-cart
- assertVisible: 1 x Monstera deliciosa
`,
    'flows/order.yaml': `appId: shop
name: Order with a discount
---
- runFlow: ../common/fill-cart.yaml
- tapOn:
    id: discount-code
- inputText: SPRING10
- tapOn: Apply
- assertVisible: "Discount: €2.40"
- tapOn: Checkout
- tapOn:
    id: address
- inputText: 12 Elm Road
- tapOn:
    id: terms
- assertVisible: "Total: €26.50" # with delivery
- tapOn: Place order
- assertVisible: Thank you for your order
- assertVisible: Delivering to 12 Elm Road
`,
    'flows/cart.yaml': `appId: shop
name: The cart leads to the checkout
---
- runFlow: ../common/fill-cart.yaml
- tapOn:
    id: checkout
- assertVisible: Delivery and payment
`,
    'flows/profile.yaml': `appId: shop
name: Change the display name
---
- launchApp
- tapOn: { id: nav-account }
- tapOn: { id: display-name }
- inputText: Robin
- tapOn: "Save"
- assertVisible: Hello, Robin
`,
  },
};
