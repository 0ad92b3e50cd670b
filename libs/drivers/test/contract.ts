import type { Point, Screen, ScreenNode } from '@maestrosmith/contracts';
import { type Driver, DriverError } from '@maestrosmith/runtime';
import { expect, it, onTestFinished } from 'vitest';

/** A device with the app that `PhoneApp` describes, on a screen of 400 by 800. */
export interface Harness {
  appId: string;
  open(signal: AbortSignal): Promise<Driver>;
  /** The taps that the app has had on `add`, told without the driver. */
  taps(): number;
  /** Takes the device away under an open driver. */
  kill(): Promise<void> | void;
}

const POLL = { timeout: 20_000 };

function named(screen: Screen, name: string): ScreenNode | undefined {
  return screen.nodes.findLast(({ id, text, label }) => [id, text, label].includes(name));
}

/** What every `Driver` does, whatever is behind it. `back: false` is for iOS, where it does nothing. */
export function driverContract(start: () => Promise<Harness>, { back = true } = {}): void {
  async function launched() {
    const harness = await start();
    const control = new AbortController();
    const driver = await harness.open(control.signal);
    onTestFinished(() => driver.close());
    const launch = () => driver.launch({ appId: harness.appId, stopFirst: true, arguments: {} });
    const find = async (name: string) => named(await driver.capture({}), name);
    const expectShown = (name: string) => expect.poll(() => find(name), POLL).toBeDefined();
    const centreOf = async (name: string): Promise<Point> => {
      const { box } = (await find(name))!;
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    };
    await launch();
    await expectShown('Taps: 0');
    return { harness, control, driver, launch, find, expectShown, centreOf };
  }

  it('captures the screen in tree order, with roles and with boxes inside it', async () => {
    const { driver } = await launched();
    const screen = await driver.capture({});
    expect(screen).toMatchObject({ width: 400, height: 800 });
    expect(screen.partial).toBeFalsy();
    expect(named(screen, 'add')).toMatchObject({ role: 'button', box: { x: 20, y: 80, width: 360, height: 40 } });
    expect(named(screen, 'name')?.role).toBe('field');
    expect(named(screen, 'Row 40')).toBeUndefined();
    for (const [index, { parent, box }] of screen.nodes.entries()) {
      expect(parent).toBeLessThan(index);
      expect(Math.min(box.x, box.y, 400 - box.x - box.width, 800 - box.y - box.height)).toBeGreaterThanOrEqual(0);
    }
  });

  it('sends one touch for a tap, and starts afresh on a launch', async () => {
    const { driver, launch, expectShown, centreOf } = await launched();
    await driver.tap(await centreOf('add'));
    await expectShown('Taps: 1');
    await launch();
    await expectShown('Taps: 0');
  });

  it('taps several times', async () => {
    const { driver, expectShown, centreOf } = await launched();
    const at = await centreOf('add');
    await (driver.multiTap?.(at, 2, 100) ?? driver.tap(at).then(() => driver.tap(at)));
    await expectShown('Taps: 2');
  });

  it('holds a long press', async () => {
    const { driver, expectShown, centreOf } = await launched();
    await driver.tap(await centreOf('add'), { holdMs: 900 });
    await expectShown('Held');
  });

  it('types text as it is, and erases from its end', async () => {
    const { driver, find, centreOf } = await launched();
    const text = `@e1 it's "100%s" $HOME; a&b|<c> \\ \`d\` *`;
    const expectValue = (value: string) => expect.poll(async () => (await find('name'))?.text ?? '', POLL).toBe(value);
    await driver.tap(await centreOf('name'));
    await driver.type(text);
    await expectValue(text);
    await driver.erase(3);
    await expectValue(text.slice(0, -3));
    await driver.pressKey('Backspace');
    await expectValue(text.slice(0, -4));
    await driver.erase(70);
    await expectValue('');
  });

  it("tells a toggle's state", async () => {
    const { driver, find, centreOf } = await launched();
    expect(await find('agree')).toMatchObject({ role: 'toggle', checked: false });
    await driver.tap(await centreOf('agree'));
    await expect.poll(() => find('agree'), POLL).toMatchObject({ checked: true });
  });

  it('scrolls a list with a swipe', async () => {
    const { driver, find, expectShown } = await launched();
    expect(await find('Row 15')).toBeUndefined();
    await driver.swipe({ x: 200, y: 750 }, { x: 200, y: 350 }, 1000);
    await expectShown('Row 15');
  });

  it('goes back, on a platform that can', async () => {
    const { driver, expectShown, centreOf } = await launched();
    await driver.tap(await centreOf('next'));
    await expectShown('Details');
    await driver.back();
    await expectShown(back ? 'add' : 'Details');
  });

  it('stays on the screen when there is no keyboard to hide', async () => {
    const { driver, find } = await launched();
    await driver.hideKeyboard();
    expect(await find('add')).toBeDefined();
  });

  it('takes a screenshot as a PNG', async () => {
    const { driver } = await launched();
    expect(Buffer.from(await driver.screenshot()).toString('hex', 0, 8)).toBe('89504e470d0a1a0a');
  });

  it('rejects every call after an abort, and sends nothing', async () => {
    const { harness, control, driver, launch, centreOf } = await launched();
    const at = await centreOf('add');
    await driver.tap(at);
    await expect.poll(() => harness.taps(), POLL).toBe(1);
    control.abort(new Error('cancelled'));
    const calls = {
      tap: driver.tap(at),
      swipe: driver.swipe(at, at, 50),
      type: driver.type('a'),
      erase: driver.erase(1),
      pressKey: driver.pressKey('Enter'),
      back: driver.back(),
      hideKeyboard: driver.hideKeyboard(),
      capture: driver.capture({}),
      screenshot: driver.screenshot(),
      launch: launch(),
    };
    const results = await Promise.allSettled(Object.values(calls));
    expect(Object.keys(calls).filter((_name, index) => results[index]?.status !== 'rejected')).toEqual([]);
    await driver.close();
    expect(harness.taps()).toBe(1);
  });

  it('gives a DriverError once the device is dead, and still closes', async () => {
    const { harness, driver } = await launched();
    await harness.kill();
    await expect(driver.capture({})).rejects.toBeInstanceOf(DriverError);
    await expect(driver.tap({ x: 1, y: 1 })).rejects.toBeInstanceOf(DriverError);
    await expect(driver.close()).resolves.toBeUndefined();
    await expect(driver.close()).resolves.toBeUndefined();
  });
}
