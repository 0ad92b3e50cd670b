import { expect, it } from 'vitest';
import { Catalog, toRegistry } from '../src/index.ts';

it('finds widgets with the same name, then narrower ones, and none that conflict', () => {
  const widgets = [
    { eventName: 'delete_photo_album' },
    { eventName: 'delete_photos' },
    { eventName: 'w_1', label: 'Remove photo' },
    { eventName: 'share_photo' },
  ].map((widget) => ({ ...widget, file: 'a.dart' }));
  const catalog = new Catalog(toRegistry({ appId: 'app', widgets }, 'fixture'));
  expect(catalog.namedLike('Delete photo').map(({ eventName }) => eventName)).toEqual(['w_1', 'delete_photo_album']);
  expect(catalog.namedLike('')).toEqual([]);
});
