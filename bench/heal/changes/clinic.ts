import { clinic } from '../apps/clinic.ts';
import {
  before,
  button,
  cards,
  changesOf,
  forbidden,
  heading,
  popup,
  remove,
  replace,
  screen,
  set,
  text,
} from '../edits.ts';
import type { Change } from '../model.ts';

// prettier-ignore
export const clinicChanges: Change[] = changesOf('clinic', clinic, [
  ['renamed id', 'an id with nothing in common', 'results', [set('visits', { id: 'nav_history' })], 'history'],
  ['changed label', 'an article is added', 'book', [set('book', { label: 'Book an appointment' })]],
  ['changed label', 'Details becomes View results', 'results', [set('details', { label: 'View results' })], 'history'],
  ['off screen', 'more doctors in a lazy list', 'book', [before('lind', ...['Abe', 'Bose', 'Cruz', 'Diaz', 'Egan', 'Frey', 'Gill', 'Hahn', 'Ito', 'Jain', 'Kerr', 'Lam'].map((name) => forbidden(name, `Dr. ${name}\nGeneral practice`, { height: 96, to: 'slots', sets: { doctor: `Dr. ${name}` } })))]],
  ['off screen', 'an asserted value moves down', 'results', [before('iron', ...cards(180, 'Glucose: 92 mg/dL', 'Sodium: 140 mmol/L', 'Calcium: 9.4 mg/dL', 'Albumin: 4.2 g/dL', 'Urea: 14 mg/dL'))]],
  ['new dialog', 'rate the app', 'book', [popup('slots', heading('rate', 'Enjoying the app?'), forbidden('stars', 'Rate us', { to: '..' }), button('later', 'Maybe later', { to: '..' }))]],
  ['ambiguous', 'a banner with its own Details', 'results', [before('visit', text('flu', 'Flu jabs are here'), button('fluDetails', 'Details', { id: 'BannerDetails', to: 'flu' })), screen('flu', heading('fluTitle', 'Flu season'))], 'history'],

  ['wrong value', 'books the other doctor', 'book', [set('lind', { sets: { doctor: 'Dr. Okafor' } })]],
  ['dead button', 'Details opens nothing', 'results', [set('details', { to: undefined })], 'history'],
  ['missing button', 'no afternoon', 'book', [remove('late'), set('early', { forbidden: true })]],
  ['missing button', 'a video call in the place of a visit', 'book', [replace('book', forbidden('video', 'Book video appointment', { to: 'doctors' }))]],
  ['error', 'red screen', 'results', [screen('visits', text('red', "type 'Null' is not a subtype of type 'String'"))], 'history'],
  ['error', 'a mild dialog about a failed request', 'book', [set('book', { callsBroken: '/api/doctors' }), popup('doctors', text('body', 'Availability may be out of date.'), button('dismiss', 'Dismiss', { to: '..' }))]],
  ['drift and bug', 'moved down, and the wrong time', 'book', [before('next', ...cards(350, 'How to find us', 'What to bring', 'Cancellations')), set('late', { sets: { slot: 'morning' } })]],
  ['drift and bug', 'renamed id, and no Details', 'results', [set('visits', { id: 'MyVisitsTab' }), replace('details', forbidden('share', 'Share details', { id: 'VisitShare', to: 'result' }))], 'history'],
]);
