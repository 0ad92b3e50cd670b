import { expect, it } from 'vitest';
import { objectionTo } from '../src/index.ts';

function registry(appId: string, { id = 'id', label = 'Label', file = 'file', size = 6 } = {}) {
  const widgets = Array.from({ length: size }, (_, at) => ({
    eventName: `${id}${at}`,
    label: `${label} ${at}`,
    file: at === 0 ? 'main.dart' : `${file}${at}.dart`,
  }));
  return { appId, widgets };
}
const ALL_NEW = { id: 'new', label: 'New', file: 'new' };

it.each([
  ['no widgets', registry('a.bank', { size: 0 }), 'empty'],
  ['another app id, whatever it holds', registry('a.shop'), 'other-app'],
  ['a flavour', registry('a.bank.staging'), undefined],
  ['what only looks like a flavour', registry('a.bank.admin', ALL_NEW), 'other-app'],
  ['a rewrite under the same app id', registry('a.bank', ALL_NEW), undefined],
  ['no app id, and new ids and files', registry('', { id: 'new', file: 'new' }), undefined],
  ['no app id, and new ids and labels', registry('', { id: 'new', label: 'New' }), undefined],
  ['no app id, and only main.dart in common', registry('', { ...ALL_NEW, size: 1 }), 'other-app'],
])('judges a registry with %s', (_what, next, kind) => {
  expect(objectionTo(next, registry('a.bank'))?.kind).toBe(kind);
});

it('lets an app that has no identifiers yet be extracted again, and gain some', () => {
  expect(objectionTo(registry('', { size: 0 }), registry('', { size: 0 }))).toBeUndefined();
  expect(objectionTo(registry(''), registry('', { size: 0 }))).toBeUndefined();
});
