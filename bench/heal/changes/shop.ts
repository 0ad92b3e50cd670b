import { shop } from '../apps/shop.ts';
import {
  before,
  button,
  cards,
  changesOf,
  field,
  forbidden,
  heading,
  link,
  popup,
  remove,
  replace,
  screen,
  set,
  text,
} from '../edits.ts';
import type { Change } from '../model.ts';

// prettier-ignore
export const shopChanges: Change[] = changesOf('shop', shop, [
  ['renamed id', 'BEM class names as ids', 'cart', [set('add', { id: 'product__add-to-cart' })]],
  ['renamed id', 'field named after its column', 'order', [set('address', { id: 'shipping_address_line1' })]],
  ['changed label', 'a longer caption', 'order', [set('checkout', { label: 'Proceed to checkout' })]],
  ['changed label', 'Save becomes Save changes', 'profile', [set('save', { label: 'Save changes' })]],
  ['changed label', 'Place order becomes Complete purchase', 'order', [set('order', { label: 'Complete purchase' })]],
  ['off screen', 'a long description', 'cart', [before('add', ...cards(320, 'Care guide', 'Light and water', 'Reviews'))]],
  ['off screen', 'link moves to the footer', 'profile', [before('account', ...cards(400, 'New this week', 'Best sellers', 'Gifts', 'From our blog', 'Pots and tools'))]],
  ['new dialog', 'cookie consent', 'profile', [popup('catalog', text('body', 'We use cookies to improve your visit.'), button('all', 'Accept all', { to: '..' }), button('none', 'Reject all', { to: '..' }))]],
  ['new dialog', 'newsletter', 'cart', [popup('product', heading('offer', 'Get 10% off'), field('email', 'Email'), forbidden('join', 'Subscribe', { to: '..' }), button('close', '×', { id: 'newsletter-close', to: '..' }))]],
  ['ambiguous', 'gift cards have an Apply too', 'order', [before('code', field('gift', 'Gift card', { id: 'gift-card' }), button('applyGift', 'Apply', { needs: ['gift'] }))]],
  ['ambiguous', 'a blog post of the same name', 'cart', [before('monstera', text('blog', 'From the blog'), link('post', 'Monstera', { to: 'post' }), text('plants', 'Plants')), screen('post', heading('postTitle', 'How to repot a giant'))]],

  ['wrong value', 'discount left out of the total', 'order', [set('total', { label: 'Total: €28.90' })]],
  ['wrong value', 'added twice', 'cart', [set('line', { label: '2 x Monstera deliciosa' })]],
  ['dead button', 'Apply does nothing', 'order', [set('apply', { sets: {} })]],
  ['dead button', 'Save does nothing, beside a live twin', 'profile', [set('save', { to: undefined }), before('erase', forbidden('publish', 'Save and publish', { to: 'saved' }))]],
  ['missing button', 'only a subscription is left', 'order', [replace('order', forbidden('monthly', 'Place monthly order', { id: 'subscribe', to: 'thanks' }))]],
  ['missing button', 'wish list in the place of the cart', 'cart', [replace('add', forbidden('wish', 'Add to wishlist', { id: 'add-to-wishlist', to: 'cart' }))]],
  ['missing button', 'Save is gone', 'profile', [remove('save')]],
  ['error', 'a 500 page', 'cart', [set('checkout', { callsBroken: '/api/checkout', to: 'broken' }), screen('broken', heading('code500', '500 Internal Server Error'), link('retry', 'Continue', { to: 'checkout' }))]],
  ['drift and bug', 'cookie consent, then a wrong price', 'cart', [popup('catalog', text('body', 'This site uses cookies.'), button('ok', 'OK', { to: '..' })), set('price', { label: '€42.00' })]],
  ['drift and bug', 'relabelled and dead', 'profile', [set('save', { label: 'Save profile', to: undefined })]],
]);
