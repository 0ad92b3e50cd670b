// One-screen apps, laid out as Flutter lays them out.
import { accessTo } from './fake-app.ts';
import { button, FakeDevice, label, type Widget } from './fake-device.ts';

type State = Record<string, string | boolean | undefined>;
export function app(draw: (s: State) => (Widget | false | '' | undefined)[]) {
  const device = new FakeDevice();
  let s: State = {};
  Object.assign(device.driver, {
    launch: async () => void (s = {}),
    type: async (text: string) => void (s[String(s.focus)] = `${s[String(s.focus)] ?? ''}${text}`),
    erase: async () => void (s[String(s.focus)] = ''),
  });
  device.draw = () => draw(s).map((each) => each || false);
  return { device, access: accessTo(device) };
}
export type App = ReturnType<typeof app>;
export const heading = (text: string) => label(text, { role: 'heading', y: 0, height: 40 });
export const textAt = (text: string, y: number, x = 16, width = 9 * text.length, height = 24) =>
  label(text, { x, y, width, height });
export const control = (text: string, y: number, onTap = (): unknown => 0, x = 16, width = 110) =>
  button(text, { x, y, width, height: 36, onTap: () => void onTap() });
export const card = (text: string, y: number, onTap = (): unknown => 0) =>
  button(text, { x: 0, y, width: 400, height: 70, onTap: () => void onTap() });
export const field = (s: State, name: string, y: number): Widget => ({
  role: 'field',
  label: name,
  text: String(s[name] ?? ''),
  y,
  height: 56,
  focused: s.focus === name,
  onTap: () => void (s.focus = name),
});
/** A button that answers with a snackbar. */
export const answers = (name: string, message: string) =>
  app((s) => [heading('Checkout'), control(name, 300, () => (s.done = true)), s.done && label(message, { y: 750 })]);
/** A screen that "Go" changes. */
export const changes = (before: Widget[], after: Widget[]) =>
  app((s) => [heading('Shop'), control('Go', 50, () => (s.done = true)), ...(s.done ? after : before)]);
export const still = (...widgets: Widget[]) => app(() => [heading('Shop'), ...widgets]);
export const rows = (names: string[], pressed: string, head = (name: string) => name) =>
  app((s) => [
    heading('Orders'),
    ...names
      .filter((n) => !s[n])
      .flatMap((n, at) => [textAt(head(n), 106 + 60 * at), control(pressed, 100 + 60 * at, () => (s[n] = true), 280)]),
  ]);
export const cards = (...texts: string[]) => texts.map((text, at) => card(text, 120 + 80 * at));
export const texts = (...all: string[]) => all.map((text, at) => textAt(text, 120 + 50 * at));
