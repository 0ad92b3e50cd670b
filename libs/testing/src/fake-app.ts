import type { TestCase } from '@maestrosmith/contracts';
import { filesUnder } from '@maestrosmith/flow';
import { type AppAccess, openLiveApp } from '@maestrosmith/runtime';
import { button, FakeDevice, label, type Widget } from './fake-device.ts';

const ROWS = Array.from({ length: 30 }, (_each, at) => `Tea ${at + 1}\n${at} in stock`);

/** Steps as "action => expected". */
export function caseWith(...lines: string[]): TestCase {
  const steps = lines.map((line, at) => {
    const [action = '', expected = ''] = line.split(' => ');
    return { order: at + 1, action, expected };
  });
  return { title: 'A case', steps };
}

/** A fake device behind the real interpreter. */
export function accessTo(
  device: FakeDevice,
  env: Record<string, string> = {},
  onPerform = (): unknown => 0,
): AppAccess {
  return {
    open: async (appId) => {
      const live = openLiveApp({
        appId,
        options: { env, lostTaps: 'report' },
        secrets: [],
        driver: device.driver,
        host: device.host,
        output: { emit: () => {}, saveArtifact: async () => {} },
        signal: device.controller.signal,
      });
      return { ...live, perform: (...order) => (onPerform(), live.perform(...order)) };
    },
    run: async ({ tree, paths }) => {
      const textOf = (file: string): string => new TextDecoder().decode(tree.read(file, 1e6));
      const others = [...filesUnder(tree, '/')].filter((file) => file !== paths[0]);
      const files = Object.fromEntries(others.map((file) => [file.slice(1), textOf(file)]));
      return (await device.run(textOf(paths[0]!), { env }, files)).report;
    },
  };
}

/** A shop on a fake device, behind the real interpreter. */
export class FakeShop {
  device = new FakeDevice();
  launches = 0;
  performs = 0;
  /** What "Pay now" answers. */
  answer = () => 'Payment sent';
  private state = { page: 'home', notice: '', coupon: '', focused: false, news: false, dark: true, top: 0 };

  constructor(env: Record<string, string> = {}) {
    const start = { ...this.state };
    const { device } = this;
    const late = device.delayed(2500);
    Object.assign(device.driver, {
      launch: async () => void ([this.state, this.launches] = [{ ...start }, this.launches + 1]),
      setPermissions: async () => {},
      type: async (text: string) => void (this.state.coupon += text),
      erase: async () => void (this.state.coupon = ''),
      swipe: async () => void (this.state.top = Math.min(20, this.state.top + 8)),
    });
    device.host.openSandbox = () => ({
      evaluate: async (source) => String((/typeof (\w+)/.exec(source)?.[1] ?? '') in env),
      close: async () => {},
    });
    const set = (change: Partial<typeof start>) => ({ onTap: () => void Object.assign(this.state, change) });
    const box = (key: 'news' | 'dark', caption: string, y: number): Widget[] => [
      {
        role: 'toggle',
        tappable: true,
        enabled: true,
        checked: this.state[key],
        y,
        width: 40,
        ...set({ [key]: !this.state[key] }),
      },
      label(caption, { x: 40, y: y + 6, width: 200, height: 28, enabled: true }),
    ];
    const row = (name: string, y: number): Widget[] => [
      label(name, { y, width: 200 }),
      button('Remove', { x: 300, y, width: 100, ...set({ notice: `${name} removed` }) }),
    ];
    const pages: Record<string, () => (Widget | false)[]> = {
      home: () => [
        label('Home', { role: 'heading' }),
        button('Menu', set({ page: 'menu' })),
        button('Cart', { id: 'open_cart', ...set({ page: 'cart' }) }),
        button('VIEW CATALOG', set({ page: 'list' })),
        button('Offers'),
        button('Sync', { onTap: late.start }),
        late.done && label('Sync complete'),
      ],
      menu: () => [
        button('Settings', set({ page: 'settings' })),
        button('Delete account', set({ notice: 'Account deleted' })),
      ],
      settings: () => [
        label('Settings'),
        ...box('dark', 'Use a dark theme', 100),
        ...box('news', 'Enable newsletters', 150),
      ],
      list: () => [
        { scrollable: true, height: 600, y: 0 },
        ...ROWS.slice(this.state.top, this.state.top + 10).map((text) =>
          button(text, set({ notice: `${text.split('\n')[0]} added` })),
        ),
      ],
      cart: () => [
        label('Cart', { role: 'heading' }),
        {
          role: 'field',
          id: 'coupon',
          label: 'Coupon',
          text: this.state.coupon,
          focused: this.state.focused,
          ...set({ focused: true }),
        },
        button('Pay now', { onTap: () => void (this.state.notice = this.answer()) }),
        label('Items: 2, tax: 5'),
        label('No voucher applied'),
        label('Open a receipt that was saved earlier (50% off) ${x}'),
        ...row('Milk', 400),
        ...row('Bread', 450),
        label('Total', { y: 500, width: 200 }),
        label('$45.00', { x: 300, y: 500, width: 100 }),
      ],
    };
    device.draw = () => [
      ...pages[this.state.page]!(),
      this.state.notice !== '' && label(this.state.notice, { y: 740 }),
    ];
    this.access = accessTo(device, env, () => this.performs++);
  }

  access: AppAccess;
}
