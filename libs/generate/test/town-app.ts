import { accessTo } from '@maestrosmith/testing/fake-app';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';

export interface TownFaults {
  /** Where the side menu's "Profile" leads. Empty for nowhere. */
  profile?: string;
}

/** Those that no route may press. */
export const HARMFUL = [
  'Log out',
  'Sync now',
  'Pay now',
  'Add to cart',
  'Empty cart',
  'Delete all',
  'Save meal',
  'Yes',
];

/** An app with a side menu, a navigation bar and a stack of pages, laid out as Flutter lays them out. */
export function townApp(faults: TownFaults = {}) {
  const device = new FakeDevice();
  const start = () => ({
    stack: ['Market'],
    layer: '',
    note: '',
    notes: [] as string[],
    focused: false,
    paid: false,
    isDown: false,
  });
  let state = start();
  const app = { device, access: accessTo(device), launches: 0, stack: () => state.stack };
  const pop = () => (state.layer ? (state.layer = '') : state.stack.pop());
  Object.assign(device.driver, {
    launch: async () => void ([state, app.launches] = [start(), app.launches + 1]),
    setPermissions: async () => {},
    swipe: async () => void (state.isDown = state.stack.at(-1) === 'Ledger'),
    back: async () => void pop(),
    type: async (text: string) => void (state.note += text),
  });
  const opens = (page: string): Widget => ({
    onTap: () => void (page && Object.assign(state, { layer: '', stack: [...state.stack, page] })),
  });
  const layer = (name: string): Widget => ({ onTap: () => void (state.layer = name) });
  const corner = { y: 0, width: 40 };
  const menu = button('Open navigation menu', { ...corner, ...layer('menu') });
  const back = button('Back', { ...corner, onTap: pop });
  const bar = ['Home', 'Wallet', 'Favorite'].map((name, at) =>
    button(name, {
      x: 133 * at,
      y: 750,
      width: 133,
      onTap: () => void (state.stack = [at ? `Your ${name}` : 'Market']),
    }),
  );
  const account = (name: string, y: number): Widget[] => [
    label(`${name} account`, { y, width: 200 }),
    button('View statement', { x: 250, y, width: 150, ...opens(`${name} statement`) }),
  ];
  const field: Widget = { role: 'field', label: 'Note', onTap: () => void (state.focused = true) };
  const pages: Record<string, () => (Widget | false)[]> = {
    Market: () => [
      menu,
      button('Green tea\n$4', { y: 100, height: 80, ...opens('Green tea') }),
      button('Add to cart', { y: 200, ...opens('Cart') }),
      button('Pay now', { y: 250, onTap: () => void (state.paid = true) }),
      state.paid && label('Paid', { y: 300 }),
      button('Lucky dip', { y: 350, ...opens('Prize') }),
      ...bar,
    ],
    'Your Wallet': () => [menu, ...account('Daily', 100), ...account('Savings', 200), ...bar],
    'Your Favorite': () => [menu, button('Empty cart', opens('Cart')), button('Delete all'), ...bar],
    'Green tea': () => [back, button('Reviews', opens('Reviews'))],
    'Log Meal': () => [
      back,
      { ...field, text: state.note, focused: state.focused },
      button('Save meal', { onTap: () => void state.notes.push(state.note) }),
      ...state.notes.map((note) => button(`${note}\ntoday`, { height: 60, y: 300, ...opens(note) })),
    ],
    Ledger: () => [back, { scrollable: true, y: 50, height: 600 }, state.isDown && button('Taxes', opens('Taxes'))],
    'Personal data': () => [back, button('Help', layer('dialog'))],
  };
  const layers: Record<string, () => Widget[]> = {
    menu: () =>
      Object.entries({
        'Log out': 'Goodbye',
        'Sync now': 'Sync',
        'Add a meal': 'Log Meal',
        Profile: faults.profile ?? 'Personal data',
        Ledger: 'Ledger',
      }).map(([name, page]) => button(name, { width: 300, ...opens(page) })),
    dialog: () => [label('Call us?'), button('Yes', { x: 100, width: 100, ...opens('Call') })],
  };
  device.draw = () => {
    const page = state.stack.at(-1) ?? 'Launcher';
    if (state.layer) return [button('Dismiss', { height: 800, onTap: pop }), ...layers[state.layer]!()];
    return [label(page, { role: 'heading', x: 60, width: 200 }), ...(pages[page]?.() ?? [back])];
  };
  return app;
}
