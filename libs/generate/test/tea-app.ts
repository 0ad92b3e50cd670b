import { accessTo } from '@maestrosmith/testing/fake-app';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';

const SNACKBAR_MS = 4000;

/** The ways in which the app can be wrong. */
export interface Faults {
  deadAdd?: boolean;
  /** How many teas the list takes. */
  room?: number;
  keepsText?: boolean;
  newestFirst?: boolean;
  /** What "Save" answers in a snackbar. */
  answer?: string;
  calories?: string;
}

/** A list and a form, laid out as Flutter lays them out. It keeps nothing over a launch. */
export function teaApp(faults: Faults = {}) {
  const device = new FakeDevice();
  const start = () => ({
    page: 'list',
    items: [] as string[],
    values: {} as Record<string, string>,
    focus: '',
    checked: false,
    toast: '',
    toastUntil: 0,
    asking: '',
  });
  let state = start();
  const add = () => {
    if (faults.deadAdd || state.items.length === faults.room || !state.values.Tea) return;
    state.items[faults.newestFirst ? 'unshift' : 'push'](state.values.Tea);
    if (!faults.keepsText) state.values.Tea = '';
  };
  Object.assign(device.driver, {
    launch: async () => void (state = start()),
    type: async (text: string) => void (state.values[state.focus] = (state.values[state.focus] ?? '') + text),
    erase: async () => void (state.values[state.focus] = ''),
  });
  const field = (name: string, y: number, isRequired = false): Widget => {
    const text = state.values[name] ?? '';
    const children =
      isRequired && state.checked && text === '' ? [label('Required', { y: y + 44, height: 16, width: 80 })] : [];
    return {
      role: 'field',
      label: name,
      text,
      y,
      height: 60,
      focused: state.focus === name,
      onTap: () => void (state.focus = name),
      children,
    };
  };
  const go = (page: string) => ({ onTap: () => void (state.page = page) });
  const row = (name: string, value: string, y: number) => [
    label(name, { y, width: 100 }),
    label(value, { x: 200, y, width: 100 }),
  ];
  const save = () => {
    state.checked = true;
    if (state.values.Name && state.values.Age)
      Object.assign(state, {
        page: faults.answer ? 'profile' : 'list',
        toast: faults.answer ?? '',
        toastUntil: device.time + SNACKBAR_MS,
      });
  };
  const pages: Record<string, () => (Widget | false)[]> = {
    list: () => [
      label('Teas', { role: 'heading', y: 0 }),
      field('Tea', 50),
      button('Add', { y: 120, width: 100, onTap: add }),
      button('Profile', { x: 120, y: 120, width: 100, ...go('profile') }),
      button('Totals', { x: 240, y: 120, width: 100, ...go('totals') }),
      state.items.length === 0 && label('No teas yet! 🍵', { y: 200 }),
      ...state.items.flatMap((item, at) => [
        label(item, { y: 200 + 50 * at, width: 200 }),
        button('Delete', { x: 300, y: 200 + 50 * at, width: 100, onTap: () => void state.items.splice(at, 1) }),
      ]),
    ],
    profile: () => [
      label('Profile', { role: 'heading', y: 0 }),
      field('Name', 50, true),
      field('Nickname', 130),
      field('Age', 210, true),
      button('Save', { y: 300, onTap: save }),
      state.toast !== '' && device.time < state.toastUntil && label(state.toast, { y: 750 }),
    ],
    totals: () => [
      label('Your Totals', { role: 'heading', y: 0 }),
      ...row('Calories', faults.calories ?? '500', 100),
      ...row('Sugar', '0', 150),
      ...row('Cups', '500', 200),
    ],
  };
  device.draw = () => pages[state.page]!();
  return { device, access: accessTo(device) };
}
