import { accessTo } from '@maestrosmith/testing/fake-app';
import { FakeDevice, type Widget } from '@maestrosmith/testing/fake-device';
import { expect, it } from 'vitest';
import { DriverError } from '../src/index.ts';

const ICON_BUTTON: Widget = { role: 'button', tappable: true, width: 40, height: 40 };

/** A device on which every place that is looked at shows one icon, in its middle. */
function deviceWith(...widgets: Widget[]) {
  const device = new FakeDevice();
  const seen = { icon: 'delete', fontReads: 0, pictures: 0 };
  device.draw = () => widgets;
  device.driver.assets = async () => ({ app: 'app', read: async () => undefined });
  device.host.openIconReader = async () => {
    seen.fontReads++;
    return async (_png, places) => {
      seen.pictures++;
      return places.map(({ box }) => ({
        name: seen.icon,
        centre: { x: box.x + box.width / 2, y: box.y + box.height / 2 },
      }));
    };
  };
  const opening = accessTo(device).open('app');
  const icons = async (commands = '') => (await (await opening).perform(commands)).screen.nodes.map(({ icon }) => icon);
  return { device, seen, icons };
}

it('looks at buttons with no name or a tooltip, and not at texts, fields, keys or initials', async () => {
  const { icons } = deviceWith(
    ICON_BUTTON,
    { ...ICON_BUTTON, text: 'Remove' },
    { ...ICON_BUTTON, text: 'Remove', width: 200 },
    { ...ICON_BUTTON, text: '×' },
    { ...ICON_BUTTON, text: 'O\nAccount' },
    { ...ICON_BUTTON, role: 'field' },
    { width: 40, height: 40 },
  );
  expect(await icons()).toEqual(['delete', 'delete', undefined, undefined, undefined, undefined, undefined]);
});

it('reads the fonts once, and the picture again after a command or a while', async () => {
  const { device, seen, icons } = deviceWith(ICON_BUTTON);
  await icons();
  await icons();
  expect(seen).toMatchObject({ fontReads: 1, pictures: 1 });

  seen.icon = 'favorite';
  expect(await icons('- hideKeyboard')).toEqual(['favorite']);
  seen.icon = 'star';
  device.time += 5000;
  expect(await icons()).toEqual(['star']);
  expect(seen.fontReads).toBe(1);
});

it('gives the screen without icons where screenshots are forbidden', async () => {
  const { device, icons } = deviceWith(ICON_BUTTON);
  device.driver.screenshot = () => Promise.reject(new DriverError('refused', 'Forbidden'));
  expect(await icons()).toEqual([undefined]);
});

it('costs a flow nothing', async () => {
  const { device, seen } = deviceWith({ ...ICON_BUTTON, text: 'Remove' });
  const { report } = await device.run('- assertVisible: Remove');
  expect(report.flows[0]?.status).toBe('passed');
  expect(seen).toMatchObject({ fontReads: 0, pictures: 0 });
});
