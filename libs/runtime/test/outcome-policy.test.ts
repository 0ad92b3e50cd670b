import { Catalog } from '@maestrosmith/registry';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { DriverError } from '../src/index.ts';

const OPEN = '- tapOn: Open settings\n- assertVisible: Preferences';

// Scenario 33, a worker that dies after a payment, is among the device-runner's system tests.
describe.each([
  ['is polled', false],
  ['signals changes', true],
])('on a device that %s', (_name, signals) => {
  /** A control that drops some taps, and after a delay opens the preferences. */
  function app({
    text = 'Open settings',
    drops = 0,
    delay = 0,
    control = (): Widget => ({}),
    beside = (): Widget[] => [],
  } = {}) {
    const device = new FakeDevice(signals);
    const opening = device.delayed(delay);
    const onTap = () => drops-- > 0 || opening.start();
    device.draw = () => [opening.done ? label('Preferences') : button(text, { onTap, ...control() }), ...beside()];
    return device;
  }
  const seconds = (device: FakeDevice) => 100_000 - Math.floor(device.time / 1000);

  it('1: a tap that works costs one touch, no sleep and two captures', async () => {
    const device = app();
    expect((await device.run(OPEN)).status).toBe('passed');
    expect(device).toMatchObject({ touches: ['Open settings'], slept: 0, captures: 2 });
  });

  it('2: a last tap is not settled', async () => {
    const device = app();
    expect((await device.run('- tapOn: Open settings')).events('settled')).toEqual([]);
    expect(device).toMatchObject({ touches: ['Open settings'], slept: 0, captures: 1 });
  });

  it('3: a dropped tap on a safe control is sent again', async () => {
    const device = app({ drops: 1 });
    const { status, events, time } = await device.run(OPEN);
    expect([status, device.touches.length]).toEqual(['passed', 2]);
    expect(events('no_change_retry')).toMatchObject([{ step: 1, attempts: 2, durationMs: expect.any(Number) }]);
    expect(time.retrying).toBeGreaterThan(0);
  });

  it.each([
    ['the run', OPEN, { lostTaps: 'report' as const }],
    ['the step', '- tapOn: {text: Open settings, retryTapIfNoChange: false}\n- assertVisible: Preferences', {}],
  ])('4: when %s opts out, the failure names the tap', async (_who, flow, options) => {
    const device = app({ drops: 1 });
    expect((await device.run(flow, options)).error).toMatch(/tap on "Open settings" \(step 1\) changed nothing/);
    expect(device.touches).toHaveLength(1);
  });

  it('5: a dead control gets two touches, in bounded time', async () => {
    const device = app({ drops: 99 });
    const { durationMs, error } = await device.run(OPEN);
    expect([device.touches.length, error]).toEqual([2, expect.stringContaining('sent twice')]);
    expect(durationMs).toBeLessThan(19_000);
  });

  it('6: a slow payment is charged once', async () => {
    const device = app({ text: 'Pay now', delay: 3000 });
    const { status, events } = await device.run('- tapOn: Pay now\n- assertVisible: Preferences');
    expect([status, device.touches]).toEqual(['passed', ['Pay now']]);
    expect(events('retry_withheld')).toMatchObject([{ reason: 'unsafe-control', attempts: 1 }]);
  });

  it('7: a control of unknown kind gets one touch, unless its author or the registry vouches for it', async () => {
    const widgets = [{ eventName: 'x7', file: '', kind: 'tab' }];
    const catalog = new Catalog({ appId: '', version: '', widgetCount: 1, widgets });
    const tries = [
      ['Frobnicate', {}],
      ['{text: Frobnicate, retryTapIfNoChange: true}', {}],
      ['Frobnicate', { catalog }],
    ] as const;
    const touches = [];
    for (const [selector, options] of tries) {
      const device = app({ text: 'Frobnicate', drops: 1, control: () => ({ id: 'x7' }) });
      await device.run(`- tapOn: ${selector}\n- assertVisible: Preferences`, options);
      touches.push(device.touches.length);
    }
    expect(touches).toEqual([1, 2, 2]);
  });

  it.each([
    ['8: a switch that changes only "checked"', 'toggle', 'checked'],
    ['10: a field that gains only focus', 'field', 'focused'],
  ] as const)('%s has changed', async (_title, role, state) => {
    const device = new FakeDevice(signals);
    device.draw = () => [{ id: 'it', role, [state]: device.touches.length > 0 }, button('Done')];
    const { events } = await device.run('- tapOn: {id: it, retryTapIfNoChange: true}\n- tapOn: Done');
    expect([device.touches, events('retry_withheld')]).toEqual([['it', 'Done'], []]);
  });

  it("a button's focus is no effect", async () => {
    const device: FakeDevice = app({ drops: 1, control: () => ({ focused: device.touches.length > 0 }) });
    expect((await device.run(OPEN)).status).toBe('passed');
  });

  it('9: a toggle with no state gets one touch', async () => {
    const device = app({ drops: 99, control: () => ({ role: 'toggle' }) });
    await device.run(OPEN);
    expect(device.touches).toHaveLength(1);
  });

  it('11: navigation within the grace period needs no second touch', async () => {
    const device = app({ delay: 900 });
    expect([(await device.run(OPEN)).status, device.touches.length]).toEqual(['passed', 1]);
  });

  it('12: navigation just after the verdict gets no second touch, whenever that is', async () => {
    for (let delay = 900; delay < 1400; delay += 10) {
      const device = new FakeDevice(signals);
      const moving = device.delayed(delay);
      device.draw = () =>
        moving.done ? [button('Delete all'), label('Preferences')] : [button('Open settings', { onTap: moving.start })];
      await device.run(OPEN);
      expect(device.touches).not.toContain('Delete all');
    }
  });

  it('13: the second touch goes to where the target is now', async () => {
    const device: FakeDevice = app({ drops: 1, control: () => ({ y: device.touches.length > 0 ? 300 : 0 }) });
    expect([(await device.run(OPEN)).status, device.touches]).toEqual(['passed', ['Open settings', 'Open settings']]);
  });

  it.each([
    ['a countdown', (device: FakeDevice) => label(`Expires in ${seconds(device)} s`)],
    ['a clock', (device: FakeDevice) => label(new Date(device.time).toISOString().slice(11, 19))],
    ['a fast counter', (device: FakeDevice) => label(`${Math.floor(device.time / 50)}`)],
    ['a banner', (device: FakeDevice) => label(['Sale', 'News', 'Tips'][seconds(device) % 3]!)],
    [
      'a clock that starts late',
      (device: FakeDevice): Widget =>
        device.touches.length > 0 ? { children: [label(`${seconds(device)}`)] } : { system: true },
    ],
    ['a spinner', (device: FakeDevice): Widget => ({ role: 'progress', width: 30 + (device.time % 170) })],
    ['the status bar', (device: FakeDevice) => label(device.touches.length > 0 ? 'Wi-Fi' : '4G', { system: true })],
  ])('14: %s does not hide a lost tap', async (_what, ticker) => {
    const device: FakeDevice = app({ drops: 1, beside: () => [ticker(device)] });
    expect([(await device.run(OPEN)).status, device.touches.length]).toEqual(['passed', 2]);
  });

  it('15: a countdown does not hold up a settle', async () => {
    const device: FakeDevice = app({
      beside: () => [label(`${Math.floor(device.time / 30)}`), { role: 'progress', x: device.time % 90 }],
    });
    const { events, durationMs } = await device.run('- tapOn: Open settings\n- back');
    expect([events('settled').length, events('settle_timeout')]).toEqual([1, []]);
    expect(durationMs).toBeLessThan(500);
  });

  it('16: a counter that the next step names is not masked', async () => {
    const device = new FakeDevice(signals);
    const started = device.time;
    const counted = () => Math.floor((device.time - started) / 500) + 100 * device.touches.length;
    device.draw = () => [button('View details'), label(`Count ${counted()}`)];
    // It has been seen to tick, so it would be masked.
    await device.run('- assertVisible: Count 4\n- tapOn: View details\n- assertNotVisible: Count .*');
    expect(device.touches).toHaveLength(1);
  });

  it('17: a layout that never rests times out once, and a still target is tapped', async () => {
    const device = new FakeDevice(signals);
    device.draw = () => [
      button('One'),
      button('Two'),
      label(`Tapped ${device.touches.join()}`),
      label('News', { x: device.time % 397 }),
    ];
    const { status, events } = await device.run('- tapOn: One\n- back\n- tapOn: Two\n- back');
    expect([status, device.touches]).toEqual(['passed', ['One', 'Two']]);
    expect(events('settle_timeout')).toMatchObject([
      { step: 1, attempts: expect.any(Number), durationMs: expect.any(Number) },
    ]);
  });

  it('a target that bobs is tapped where it always is, and one that flies about is not', async () => {
    const outcomes = [];
    for (const reach of [12, 700]) {
      const device = new FakeDevice(signals);
      device.draw = () => [button('Go on', { y: (device.captures * 5) % reach })];
      outcomes.push([(await device.run('- launchApp\n- tapOn: Go on')).error, device.touches]);
    }
    expect(outcomes).toEqual([
      [undefined, ['Go on']],
      [expect.stringContaining('never came to rest'), []],
    ]);
  });

  it('18: a spinner that never ends is named in the failure', async () => {
    const device = new FakeDevice(signals);
    device.draw = () => [button('Open settings'), device.touches.length > 0 && { role: 'progress', id: 'wheel' }];
    expect((await device.run(OPEN)).error).toMatch(/spinner.*wheel/);
    expect(device.touches).toHaveLength(1);
  });

  function list(offsetAfter: (ms: number) => number, staleMs = 0) {
    const device = new FakeDevice(signals);
    let swipedAt = Infinity;
    device.driver.swipe = async () => void (swipedAt = device.time);
    const rows = (offset: number) =>
      Array.from({ length: 12 }, (_, at) => button(`Row ${at}`, { y: 200 + at * 50 - offset }));
    device.draw = () => rows(device.time > swipedAt ? offsetAfter(device.time - swipedAt) : 0);
    device.distort = (screen) => {
      if (device.time - swipedAt >= staleMs) return screen;
      return {
        ...screen,
        nodes: screen.nodes.map((node, at) => ({ ...node, box: { ...node.box, y: 200 + at * 50 } })),
      };
    };
    return device;
  }

  it('19: a tap after a fling waits for the rows to rest', async () => {
    const device = list((ms) => Math.min(200, Math.floor(ms / 4)));
    const { steps } = await device.run('- scroll\n- tapOn: Row 6');
    expect(device.touches).toEqual(['Row 6']);
    expect(steps[1]?.durationMs).toBeGreaterThanOrEqual(800);
  });

  it.skipIf(signals)('20: stale bounds after a scroll are not used', async () => {
    const device = list(() => 200, 1000);
    await device.run('- scroll\n- tapOn: Row 6');
    expect(device.touches).toEqual(['Row 6']);
  });

  it('21: a scroll at the end of a list is reported as no movement', async () => {
    const { status, warnings, durationMs } = await list(() => 0).run('- scroll\n- tapOn: Row 6');
    expect([status, warnings]).toEqual(['passed', [expect.stringContaining('Step 1 moved nothing')]]);
    expect(durationMs).toBeLessThan(3000);
  });

  it.each([
    ['empty', { nodes: [] }],
    ['cut short', { partial: true }],
    ['failed', { partial: true, nodes: [] }],
    ['from another backend', { source: 'other' }],
  ])('22: a capture that is %s rules a second touch out', async (_how, fault) => {
    const device = app({ drops: 1 });
    device.distort = (screen) => (device.captures === 3 ? { ...screen, ...fault } : screen);
    const { events } = await device.run(OPEN);
    expect(device.touches).toHaveLength(1);
    expect(events('retry_withheld')).toMatchObject([{ reason: 'no-evidence' }]);
  });

  it('23: slow captures are still compared', async () => {
    const device = list((ms) => (ms < 4000 ? 100 : 200));
    device.captureMs = 3000;
    const { events } = await device.run('- scroll\n- tapOn: Row 6');
    expect(device.touches).toEqual(['Row 6']);
    expect(events('settled').at(-1)).toMatchObject({ step: 1, attempts: 3 });
  });

  it('24: bounds that jitter by a pixel are unchanged', async () => {
    const device: FakeDevice = app({ drops: 1, beside: () => [label('Home', { y: 100 + (device.captures % 2) })] });
    expect([(await device.run(OPEN)).status, device.touches.length]).toEqual(['passed', 2]);
  });

  it.each([{ enabled: false }, { coveredBy: 'a banner' }])('25: waits for a target that is %o', async (state) => {
    const freeAt = new FakeDevice().time + 3000;
    const device: FakeDevice = app({ control: () => (device.time < freeAt ? { ...state, onTap: undefined } : {}) });
    expect([(await device.run(OPEN)).status, device.touches.length]).toEqual(['passed', 1]);
    const stuck = app({ control: () => state });
    expect([(await stuck.run(OPEN)).error, stuck.touches]).toEqual([
      expect.stringMatching(/disabled|covered by a banner/),
      [],
    ]);
  });

  it('26: of two matches the tappable one is taken, with a warning', async () => {
    const device = new FakeDevice(signals);
    device.draw = () => [label('Save', { id: 'title' }), button('SAVE')];
    const { events } = await device.run('- tapOn: save');
    expect(device.touches).toEqual(['SAVE']);
    expect(events('warning')).toMatchObject([{ candidates: [{ text: 'SAVE' }, { id: 'title' }] }]);
  });

  it.each([
    ['27: after an error that may have let the touch out, it is not resent', 'device', 'failed', 1],
    ['28: a touch that surely never left is sent again', 'not-sent', 'passed', 2],
  ] as const)('%s', async (_title, fault, status, calls) => {
    const device = app();
    const { tap } = device.driver;
    let called = 0;
    device.driver.tap = (at) => (called++ === 0 ? Promise.reject(new DriverError(fault, 'The link broke.')) : tap(at));
    expect([(await device.run(OPEN)).status, called]).toEqual([status, calls]);
  });

  it('29: a tap during a transition waits, though the assertion before it did not', async () => {
    const device = new FakeDevice(signals);
    let openedAt = Infinity;
    const x = () => Math.max(0, 300 - (device.time - openedAt) / 2);
    let xAtTouch;
    device.draw = () =>
      device.time < openedAt
        ? [button('Open settings', { onTap: () => (openedAt = device.time) })]
        : [label('Preferences', { x: x() }), button('Privacy', { x: x(), width: 80, onTap: () => (xAtTouch = x()) })];
    const { steps, events } = await device.run(`${OPEN}\n- tapOn: Privacy`);
    expect(steps[1]?.durationMs).toBeLessThan(100);
    expect([xAtTouch, events('settled').length]).toEqual([0, 1]);
  });

  it('30: authored input is sent exactly', async () => {
    const device = app({ drops: 99 });
    const taps = [
      'doubleTapOn: Open settings',
      'tapOn: {text: Open settings, repeat: 3}',
      'longPressOn: Open settings',
    ];
    await device.run(
      [...taps, 'inputText: abc', 'assertVisible: Preferences'].map((command) => `- ${command}`).join('\n'),
    );
    expect(device.touches).toEqual([...Array(5).fill('Open settings'), 'Open settings held 3000']);
    expect(device.received).toEqual(['type abc']);
  });

  it.each(['cancelled', 'failed'])(
    '31: a run that is %s in mid-wait stops, and touches nothing more',
    async (status) => {
      const device = app({ drops: 1 });
      device.distort = (screen) => {
        if (device.captures < 3) return screen;
        if (status === 'failed') throw new DriverError('app-crashed', 'The app crashed.');
        device.controller.abort();
        return screen;
      };
      const report = await device.run(OPEN);
      expect([report.status, device.touches.length]).toEqual([status, 1]);
      expect(report.durationMs).toBeLessThan(600);
    },
  );

  it('32: a slow launch is charged to the launch', async () => {
    const device = new FakeDevice(signals);
    const starting = device.delayed(5000);
    device.driver.launch = async () => starting.start();
    device.draw = () => [starting.done ? button('Open settings') : label('Splash')];
    const { time, events } = await device.run('- launchApp\n- tapOn: Open settings');
    expect([time.launching, time.finding, time.settling]).toEqual([
      expect.toSatisfy((ms) => ms >= 5000),
      undefined,
      undefined,
    ]);
    expect(events('settled')).toMatchObject([{ step: 1 }]);
  });

  it('a request shows that a tap landed, and polling does not', async () => {
    const outcomes = [];
    for (const polls of [false, true]) {
      const device = app({ drops: 1 });
      device.distort = (screen) => ({
        ...screen,
        activity: { 'GET /api': polls ? Math.floor(device.time / 700) : device.touches.length },
      });
      const { events } = await device.run(OPEN);
      outcomes.push([device.touches.length, events('retry_withheld').length > 0 && !polls]);
    }
    expect(outcomes).toEqual([
      [1, true],
      [2, false],
    ]);
  });

  it('mends a lost tap when the next step is a tap, or waits for something to go', async () => {
    for (const next of [
      'tapOn: Other',
      'assertNotVisible: Open settings',
      'extendedWaitUntil: {visible: Preferences, timeout: 300}',
    ]) {
      const device = app({ drops: 1, beside: () => [button('Other')] });
      expect((await device.run(`- tapOn: Open settings\n- ${next}`)).status).toBe('passed');
      expect(device.touches.slice(0, 2)).toEqual(['Open settings', 'Open settings']);
    }
  });

  it('does not pass an assertion on the screen that a tap is about to replace', async () => {
    for (const check of ['assertVisible: Open settings', 'assertNotVisible: Preferences'])
      expect((await app({ delay: 300 }).run(`- tapOn: Open settings\n- ${check}`)).status).toBe('failed');
  });
});
