import type { AppRequest, FlowRecord } from '@maestrosmith/contracts';
import { Catalog, type SourceScreen } from '@maestrosmith/registry';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { type Deeds, parseRecord, printRecord, recordOf, recordToKeep } from '../src/index.ts';

const ORDER: AppRequest = { method: 'POST', url: '/orders', kind: 'data', outcome: 'answered', status: 201 };
const title = (text: string): Widget => label(text, { role: 'heading' });

interface Shop {
  control?: string;
  /** What a tap on it does out of sight. */
  does?: Partial<Deeds>;
  staysPut?: boolean;
  losesFirstTap?: boolean;
  /** The driver sees neither requests nor writes. */
  isPhone?: boolean;
  home?: string;
  extra?: Widget[];
}

function shop({ control = 'Basket', does, staysPut, losesFirstTap, isPhone, home = 'Shop', extra = [] }: Shop = {}) {
  const device = new FakeDevice(true);
  let deeds: Deeds = { requests: [], writes: [] };
  let isOpen = false;
  if (!isPhone)
    device.driver.takeDeeds = () => {
      const taken = deeds;
      deeds = { requests: [], writes: [] };
      return taken;
    };
  function onTap(): void {
    if (losesFirstTap && device.touches.length === 1) return;
    isOpen = true;
    deeds = { ...deeds, ...does };
  }
  device.draw = () =>
    isOpen && !staysPut
      ? [title('Your things'), label('Two teas')]
      : [
          title(home),
          label('Tea', { width: 200 }),
          button(control, { onTap, x: 300, y: 50, width: 100 }),
          isOpen && label('Two teas'),
          ...extra,
        ];
  return device;
}

const flowOf = (control = 'Basket'): string => `- launchApp\n- tapOn: ${control}\n- assertVisible: Two teas`;

async function greenOf(app: Shop = {}, flow = flowOf(app.control)): Promise<FlowRecord> {
  const record = recordOf(await shop(app).run(flow));
  if (!record) throw new Error('The flow did not pass.');
  return record;
}

describe('the record of a run', () => {
  it('has what a tap touched, the screens around it, and its effect', async () => {
    const { commands, screens } = await greenOf({ does: { requests: [ORDER], writes: ['localStorage basket'] } });
    const [, tap, check] = commands;
    expect(tap).toMatchObject({
      target: { role: 'button', names: ['Basket'], row: 'Tea', neighbours: { above: 'Shop', left: 'Tea' } },
      effect: { requests: [ORDER], writes: ['localStorage basket'], errors: [] },
    });
    expect([tap?.screen, tap?.after].map((at = -1) => screens[at]?.title)).toEqual(['Shop', 'Your things']);
    expect(check).toMatchObject({ target: { role: 'text', names: ['Two teas'] }, screen: tap?.after });
  });

  it('outlives edits elsewhere, and is stale for a command whose text changed', async () => {
    const device = shop();
    device.lastGreen = await greenOf();
    const edited = '- launchApp\n- assertVisible: Shop\n- runFlow: open.yaml\n- assertVisible: Three teas';
    const sub = 'appId: app\n---\n- tapOn: { text: "Basket", label: Open it }';
    const { trace, lastGreen } = await device.run(edited, {}, { 'open.yaml': sub });
    expect(trace?.commands.map(({ green }) => green)).toEqual([0, undefined, 1, undefined]);
    expect(trace?.commands.at(-1)).toMatchObject({ step: 5, failed: true });
    expect(lastGreen).toBe(device.lastGreen);
  });

  it('is stale for a selector whose variable has another value', async () => {
    const device = shop({ control: 'Bag' });
    device.host.openSandbox = () => ({
      evaluate: async (name, { variables }) => `${variables[name]}`,
      async close() {},
    });
    const flow = '- tapOn: ${NAME}';
    device.lastGreen = recordOf(await device.run(flow, { env: { NAME: 'Bag' } }));
    const greenWith = async (NAME: string) => (await device.run(flow, { env: { NAME } })).trace?.commands[0]?.green;
    expect({ same: await greenWith('Bag'), other: await greenWith('Tea') }).toEqual({ same: 0, other: undefined });
  });

  it.each<[string, Widget]>([
    ['a field that hides it', { label: 'Word', secure: true }],
    ['a field that shows it', { label: 'Password' }],
  ])('holds nothing of a password typed into %s', async (_, field) => {
    const keptWith = async (password: string): Promise<string> => {
      const device = new FakeDevice();
      const typed = (): string | undefined => (device.received.length > 0 ? password : undefined);
      device.draw = () => [{ role: 'field', focused: true, text: typed(), ...field }, label(`Not ${typed()}`)];
      return printRecord(recordOf(await device.run(`- inputText: ${password}\n- assertVisible: Not .*`))!);
    };
    const kept = await keptWith('walnut');
    expect(kept).toContain('Not •••');
    expect(kept).toBe(await keptWith('almond'));
  });

  it.each<[string, Shop, boolean]>([
    ['another time of day', { extra: [label('At 10:42')] }, false],
    ['a text that is missing', {}, false],
    ['a new text', { extra: [label('At 9:15'), label('Offline')] }, true],
    ['a new control', { extra: [label('At 9:15'), button('Help')] }, true],
    ['a new request', { extra: [label('At 9:15')], does: { requests: [ORDER] } }, true],
    ['a font that fails', { does: { requests: [{ ...ORDER, kind: 'asset', status: 404 }] } }, true],
  ])('for %s', async (_, app, isRewritten) => {
    const old = await greenOf({ extra: [label('At 9:15')] });
    expect((await recordToKeep(await shop(app).run(flowOf()), () => old)) !== undefined).toBe(isRewritten);
  });

  it('reads back as it was printed, and any cut of it is refused by name', async () => {
    const record = await greenOf({ does: { requests: [ORDER] } });
    const text = printRecord(record);
    expect(parseRecord(text, 'a.json')).toEqual(record);
    for (let end = 0; end < text.length - 2; end += 7)
      expect(() => parseRecord(text.slice(0, end), 'a.json')).toThrow('a.json');
    expect(() => parseRecord(text.replace('"version":1', '"version":2'), 'a.json')).toThrow('newer MaestroSmith');
    expect(() => parseRecord(text.replace('"screen":0', '"screen":9'), 'a.json')).toThrow('a.json is damaged');
  });
});

describe('a lost tap on a control whose name says nothing', () => {
  it('is sent again where it only opened a screen the last time', async () => {
    const device = shop({ losesFirstTap: true });
    device.lastGreen = await greenOf();
    expect((await device.run(flowOf())).status).toBe('passed');
    expect(device.touches).toEqual(['Basket', 'Basket']);
  });

  it.each<[string, Shop | undefined, Shop]>([
    ['there is no record', undefined, {}],
    ['it made a request', { does: { requests: [ORDER] } }, {}],
    ['it wrote to storage', { does: { writes: ['localStorage basket'] } }, {}],
    ['it changed the same screen', { staysPut: true }, {}],
    ['the driver could not see what it did', { isPhone: true }, {}],
    ['it was on another screen', { home: 'Offers' }, {}],
    ['its name says pay', { control: 'Pay' }, { control: 'Pay' }],
  ])('is not where %s', async (_, then, now) => {
    const device = shop({ ...now, losesFirstTap: true });
    device.lastGreen = then && (await greenOf(then));
    expect((await device.run(flowOf(now.control))).failure?.deadTap).toBe(2);
    expect(device.touches).toHaveLength(1);
  });

  it.each<[string, string, Shop | undefined, number]>([
    ['Shop', 'Basket', undefined, 2],
    ['Offers', 'Basket', undefined, 1],
    ['Shop', 'Delete', undefined, 1],
    ['Shop', 'Basket', { does: { requests: [ORDER] } }, 1],
  ])('by a handler that only navigates from %s, called %s, after %j', async (screen, control, then, touches) => {
    const screens: SourceScreen[] = [{ name: 'Home', title: screen, links: [{ label: control, opens: 'Things' }] }];
    const catalog = new Catalog({ appId: 'app', version: '1', generatedAt: '', widgets: [], screens });
    const device = shop({ control, losesFirstTap: true });
    device.lastGreen = then && (await greenOf(then));
    await device.run(flowOf(control), { catalog });
    expect(device.touches).toHaveLength(touches);
  });
});

describe('a text that shows for a moment', () => {
  function bank(showsMs: number, text = 'Transfer failed') {
    const device = new FakeDevice(true);
    const come = device.delayed(300);
    const gone = device.delayed(300 + showsMs);
    const shows = (): boolean => come.done && !gone.done;
    const onTap = (): void => void [come.start(), gone.start()];
    device.draw = () => [button('Send', { onTap }), button('Help'), label(`At ${device.time}`), shows() && label(text)];
    device.driver.screenshot = async () => new Uint8Array([shows() ? 7 : 1]);
    return device;
  }

  it('is in the evidence, with the picture and the tree of that moment', async () => {
    const { failure, files } = await bank(4000).run('- tapOn: Send\n- assertVisible: Sent');
    expect(failure?.message).toContain('For a moment after step 1, the screen showed "Transfer failed".');
    expect(failure?.glimpses).toMatchObject([
      { step: 1, texts: ['Transfer failed'], screenshot: 'flow/glimpse-1.png' },
    ]);
    expect([...files.get('flow/glimpse-1.png')!]).toEqual([7]);
    expect(new TextDecoder().decode(files.get('flow/glimpse-1.json'))).toContain('Transfer failed');
  });

  it('is there too when it outlasts the next tap', async () => {
    const { failure } = await bank(4000).run(
      '- tapOn: Send\n- assertVisible: Transfer.*\n- tapOn: Help\n- assertVisible: Sent',
    );
    expect(failure?.glimpses).toMatchObject([{ step: 1, texts: ['Transfer failed'] }]);
  });

  it('has its secret masked, in the text and in the picture', async () => {
    const env = { PIN: 'walnut' };
    const { failure, files } = await bank(4000, 'Wrong: walnut').run('- tapOn: Send\n- assertVisible: Sent', { env });
    expect(JSON.stringify(failure)).not.toContain('walnut');
    expect([...files.get('flow/glimpse-1.png')!]).toEqual([0]);
  });

  it.each([100, Infinity])('is none if it shows for %d ms', async (showsMs) => {
    expect((await bank(showsMs).run('- tapOn: Send\n- assertVisible: Sent')).failure?.glimpses).toBeUndefined();
  });
});
