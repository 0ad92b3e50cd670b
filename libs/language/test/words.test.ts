import { expect, it } from 'vitest';
import { baseForm, isActionWord, isDestructiveWord, sameWord, toWords } from '../src/index.ts';

it.each([
  ['ResendOTPButton', 'resend otp button'],
  ['sign_in.btn', 'login button'],
  ['Mobile No.', 'phone number'],
  ['SearchBar', 'search field'],
  ['Café addresses', 'cafe address'],
])('reads %s as "%s"', (text, words) => {
  expect(toWords(text).join(' ')).toBe(words);
});

it.each([
  [true, 'Photo=photos movie=Movies status=statuses remove=Delete qty=quantity colour=color +=+ Фото=фото'],
  [false, 'save=saved lock=unlock cancel=close contact=contract +=- 5=-5 new=news'],
])('knows which words are the same: %s', (same, pairs) => {
  expect(pairs.split(' ').filter((pair) => sameWord(...(pair.split('=') as [string, string])) !== same)).toEqual([]);
});

it.each(
  `add adds added adding|save saves Saved saving|tap tapped tapping|copy copies copied copying|delete deleted|open opened
  edit edited|update updating|close closed|enable enabled|create created|cancel cancelled canceled|fill filled|use used
  press presses pressed|change changed|share shared|clear cleared|enter entered|remove removed|type typed|select selected
  agree agreed|proceed|red|string|show showed|submit submitted|complete completed|load loaded|display displayed|go going`
    .split(/\||\n +/)
    .map((forms) => forms.split(' ')),
)('finds the base form "%s"', (...forms) => {
  expect(new Set(forms.map(baseForm))).toEqual(new Set([forms[0]]));
});

it('knows the verbs of controls, and those that pay, send or delete', () => {
  const words = ['Pay', 'sends', 'delete', 'signout', 'save', 'view', 'Settings', 'saved', 'photo', ''];
  expect(words.filter(isActionWord)).toEqual(['Pay', 'sends', 'delete', 'signout', 'save', 'view']);
  expect(words.filter(isDestructiveWord)).toEqual(['Pay', 'sends', 'delete', 'signout']);
});
