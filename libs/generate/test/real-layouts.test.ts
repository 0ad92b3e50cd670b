// Layouts that real Flutter apps have, and that hide a control or its name from the tree.
import { accessTo, caseWith } from '@maestrosmith/testing/fake-app';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { generateFlow, rulesPlanner } from '../src/index.ts';

type Bug =
  | 'deadBox'
  | 'deadChoice'
  | 'keepsText'
  | 'wrongCount'
  | 'wrongWare'
  | 'deadPlus'
  | 'noDialog'
  | 'oneError'
  | 'addsEmpty';

const start = () => ({
  page: 'home',
  music: false,
  tone: 'Bell',
  text: '',
  focused: false,
  tasks: ['Wash', 'Cook'],
  done: 0,
  sent: false,
  cart: {} as Record<string, number>,
});

function homeApp(bug?: Bug) {
  const device = new FakeDevice();
  let state = start();
  const go = (page: string) => () => void (state.page = page);
  Object.assign(device.driver, {
    launch: async () => void (state = start()),
    type: async (text: string) => void (state.text += text),
  });
  const title = (text: string) => label(text, { role: 'heading', y: 0, width: 200 });
  const square = (x: number, y: number, rest: Widget): Widget => ({
    x,
    y,
    width: 32,
    height: 32,
    tappable: true,
    ...rest,
  });
  const tick = (task: string) => () => {
    state.tasks = state.tasks.filter((each) => each !== task);
    if (bug !== 'wrongCount') state.done++;
  };
  const pages: Record<string, () => Widget[]> = {
    home: () => [
      title('Chores'),
      square(360, 0, { role: 'button', label: 'Reset All', onTap: () => void (state.tasks = []) }),
      {
        role: 'field',
        y: 50,
        tappable: true,
        label: state.text === '' ? 'New chore' : undefined,
        text: state.text,
        focused: state.focused,
        onTap: () => void (state.focused = true),
      },
      button('Add', {
        y: 100,
        width: 80,
        onTap: () => {
          if (state.text !== '' || bug === 'addsEmpty') state.tasks.push(state.text);
          if (bug !== 'keepsText') state.text = '';
        },
      }),
      label(`${state.done} chores done so far`, { y: 150, height: 20 }),
      ...state.tasks.flatMap((task, at) => [
        button(`${task}\nToday`, { y: 200 + 60 * at, height: 60 }),
        square(10, 210 + 60 * at, { role: 'toggle', checked: false, onTap: tick(task) }),
      ]),
      button('Sound', { y: 500, width: 100, onTap: go('sound') }),
      button('Stats', { x: 240, y: 500, width: 100, onTap: go('stats') }),
      button('Sign up', { y: 550, width: 100, onTap: go('form') }),
      button('Shop', { x: 120, y: 500, width: 100, onTap: go('shop') }),
    ],
    sound: () => [
      title('Sound'),
      {
        label: 'Music',
        role: 'toggle',
        checked: state.music,
        tappable: true,
        children: [{ x: 45, width: 30, onTap: () => void (state.music = bug !== 'deadBox' && !state.music) }],
      },
      button(`Alarm\n${state.tone}`, { expanded: false, children: [{ x: 300, width: 100, onTap: go('tones') }] }),
    ],
    tones: () => [
      {
        label: bug === 'noDialog' ? undefined : 'Dialog',
        x: 50,
        y: 200,
        width: 300,
        height: 200,
        children: ['Bell', 'Harp'].map((tone, at) =>
          button(tone, {
            x: 60,
            y: 220 + 50 * at,
            width: 200,
            onTap: () => Object.assign(state, { page: 'sound', tone: bug === 'deadChoice' ? 'Bell' : tone }),
          }),
        ),
      },
    ],
    shop: () => [
      title('Shop'),
      ...['Green tea', 'Plum jam'].flatMap((ware, at) => [
        label(`Best seller\n${ware}\nWas: $9\n$${4 + at}`, { y: 100 + 200 * at, height: 150 }),
        button('Add to cart', {
          y: 219 + 200 * at,
          height: 32,
          onTap: () => {
            const added = bug === 'wrongWare' ? 'Green tea' : ware;
            state.cart[added] = (state.cart[added] ?? 0) + 1;
          },
        }),
      ]),
      button('Cart', { y: 600, width: 100, onTap: go('cart') }),
    ],
    stats: () => [
      title('Stats'),
      ...[
        ['Chore', 'Today', 'Goal'],
        ['Dishes', bug === 'wrongCount' ? '5' : '3', bug === 'wrongCount' ? '3' : '5'],
        ['Socks', '8', '9'],
      ].flatMap((row, y) => row.map((text, x) => label(text, { x: 120 * x, y: 100 + 40 * y, width: 100, height: 20 }))),
    ],
    form: () => [
      title('Account'),
      ...['Email', 'Weight (kg)'].map((name, at): Widget => ({
        role: 'field',
        label: name,
        y: 100 + 100 * at,
        height: 80,
        tappable: true,
        children:
          state.sent && (at === 0 || bug !== 'oneError') ? [label('Required', { y: 160 + 100 * at, height: 20 })] : [],
      })),
      button('Send', { y: 400, onTap: () => void (state.sent = true) }),
    ],
    cart: () => [
      title('Cart'),
      ...Object.entries(state.cart).flatMap(([ware, count], at) => [
        label(ware, { y: 100 + 120 * at, width: 150, height: 20 }),
        square(0, 130 + 120 * at, { role: 'button', onTap: () => void state.cart[ware]!-- }),
        label(String(count), { x: 42, y: 136 + 120 * at, width: 10, height: 20 }),
        square(62, 130 + 120 * at, { role: 'button', onTap: () => void (bug !== 'deadPlus' && state.cart[ware]!++) }),
      ]),
    ],
  };
  device.draw = () => pages[state.page]!();
  device.distort = (screen) => (state.page === 'tones' ? { ...screen, source: 'flutter-web' } : screen);
  return device;
}

async function verify(steps: string, device: FakeDevice, preconditions?: string) {
  const source = { ...caseWith(...steps.split(' | ')), preconditions };
  return (await generateFlow({ source, appId: 'app' }, rulesPlanner(), { app: accessTo(device) })).flow;
}

describe('on the layouts of real apps', () => {
  it.each<[string, Bug, string?]>([
    ["Tap Stats => Today's Dishes is 3 and Dishes Goal is 5", 'wrongCount'],
    [
      'Tap Shop | Tap Add to cart on Plum jam | Tap Cart | Increase the quantity of Plum jam to 3 => Plum jam has quantity 3',
      'deadPlus',
    ],
    ['Tap Sign up | Tap Send => Errors are shown for Email and Weight', 'oneError'],
    ['Tap Sign up | Tap Send => The errors for Email and Weight are shown', 'oneError'],
    ['Tap Sign up | Tap Send => Errors appear under both fields and the Overview does not open', 'oneError'],
    ['Tap Add => Nothing happens', 'addsEmpty'],
    ['On Chores tap Sound without saving | Tick Music', 'deadBox'],
    ['Tap Sound | Tick Music => Music is checked', 'deadBox'],
    ['Tap Sound | Select Harp from the Alarm dropdown => Alarm shows Harp', 'deadChoice'],
    ['Tap Sound | Select Harp from the Alarm dropdown => Harp is selected', 'deadChoice'],
    [
      'Tap Shop => The catalogue opens with Green tea | Tap Add to cart on Plum jam | Tap Cart => Plum jam is listed',
      'wrongWare',
    ],
    ['Type Iron in the New chore field | Tap Add => The field is cleared', 'keepsText'],
    [
      'Type Iron in the New chore field => The chore field contains Iron | Tap Add => The field is cleared',
      'keepsText',
    ],
    ['Tick the checkbox next to Wash => The progress bar says "1 chores done so far"', 'wrongCount'],
    ['Tap Shop | Tap Add to cart on Plum jam twice | Tap Cart => Plum jam has quantity 2', 'wrongWare'],
    ['Tap Shop | Add Green tea and Plum jam to the cart | Tap Cart => Both products are listed', 'wrongWare'],
    [
      'Tap Cart | Tap + on Plum jam => Its quantity becomes 2',
      'deadPlus',
      'User is on the Shop screen. Plum jam is in the cart',
    ],
    [
      'Tap the reset icon => Wash disappears | Tap Sound | Tick Music',
      'deadBox',
      'Fresh install with the default chores',
    ],
  ])('"%s" is verified, and red on a wrong app', async (steps, bug, preconditions) => {
    const flow = await verify(steps, homeApp(), preconditions);
    expect([flow.verdict, flow.unresolved, flow.mismatches]).toEqual(['verified', [], []]);
    expect((await homeApp(bug).run(flow.yaml)).status).toBe('failed');
  });

  it('does not take any screen for the home screen', async () => {
    const flow = await verify('Tap Sound | Go to the home screen', homeApp());
    expect(flow.verdict).toBe('unproven');
  });

  it.each([
    'Tap Shop => Green tea costs $9',
    'Tap Shop => The Green tea card shows "Stock: 19"',
    'Tap Sound => Alarm is Gong',
    'Type Iron in the New chore field => The text is masked',
  ])('"%s" is a mismatch', async (steps) => {
    const flow = await verify(steps, homeApp());
    expect([flow.verdict, flow.unresolved]).toEqual(['mismatch', []]);
  });

  it.each(['Errors are shown for Email and Weight', 'The errors for Email and Weight are shown'])(
    'does not prove "%s" by one error and a label',
    async (expected) => {
      expect((await verify(`Tap Sign up | Tap Send => ${expected}`, homeApp('oneError'))).verdict).not.toBe('verified');
    },
  );

  it.each([
    ['Enter weight 70 kg', '70'],
    ['Enter an invalid email, e.g. abc', 'abc'],
    ['Enter a long email (e.g. "a b")', 'a b'],
  ])('"%s" types "%s"', async (action, text) => {
    expect((await verify(`Tap Sign up | ${action}`, homeApp())).yaml).toContain(`inputText: "${text}"`);
  });

  it('keeps off the slider in the middle of a field that has swallowed its card', async () => {
    const device = new FakeDevice();
    device.draw = () => [
      { role: 'field', label: 'Bill\nTip', tappable: true, focused: device.touches.length > 0, y: 100, height: 300 },
      button('Slider', { x: 20, y: 230, width: 360 }),
    ];
    await verify('Type 85 in Bill', device);
    expect(device.touches).not.toContain('Slider');
    expect(device.touches).not.toEqual([]);
  });

  it('writes only the tap that has worked', async () => {
    const { yaml } = await verify('Tap Sound | Tick Music', homeApp());
    expect(yaml.match(/point: .*/g)).toEqual(['point: "15%,50%"']);
    expect(yaml.match(/tapOn/g)).toHaveLength(2);
  });

  it('knows a dialog by the name that Flutter gives it', async () => {
    const steps = 'Tap Sound | Tap the Alarm dropdown => A dialog opens';
    expect((await verify(steps, homeApp())).verdict).toBe('verified');
    expect((await verify(steps, homeApp('noDialog'))).verdict).toBe('unproven');
  });

  it('does not call a text missing from a dialog that gives only its buttons', async () => {
    const steps = 'Tap Sound | Tap the Alarm dropdown => "Pick a tone" is shown';
    expect((await verify(steps, homeApp())).verdict).toBe('unproven');
  });

  it('calls another number in a text of the app a mismatch', async () => {
    const flow = await verify('Tick the checkbox next to Wash => Progress shows 2 chores done so far', homeApp());
    expect(flow.verdict).toBe('mismatch');
  });

  it('does not take a count for what a field holds', async () => {
    expect(
      (await verify('Open the app => Five chores are found', homeApp())).mismatches.map(({ reason }) => reason),
    ).not.toContainEqual(expect.stringContaining('field'));
  });
});

describe('signing in', () => {
  function signInApp(accepts = true) {
    const device = new FakeDevice();
    let state = { focus: '', texts: {} as Record<string, string>, page: 'form' };
    Object.assign(device.driver, {
      launch: async () => void (state = { focus: '', texts: {}, page: 'form' }),
      type: async (text: string) => void (state.texts[state.focus] = text),
    });
    const field = (name: string): Widget => ({
      role: 'field',
      label: name,
      text: state.texts[name] ?? '',
      tappable: true,
      focused: state.focus === name,
      onTap: () => void (state.focus = name),
    });
    const send = () => {
      if (accepts && state.texts.Email === 'a@b.co' && state.texts.Password === 'pw1') state.page = 'inside';
    };
    device.draw = () =>
      state.page === 'form'
        ? [
            label('Welcome'),
            { role: 'tab', text: 'Login', selected: true, tappable: true },
            field('Email'),
            field('Password'),
            button('Login', { onTap: send }),
          ]
        : [label('Overview', { role: 'heading' })];
    return device;
  }

  it.each([
    'Sign in as a@b.co with password pw1',
    'Log in as a@b.co / pw1',
    'Sign in (a@b.co / pw1)',
    'Log in with email "a@b.co" and password "pw1"',
    'Enter a@b.co and password pw1, then press Login',
  ])('"%s" is verified, and a mismatch where the form stays', async (action) => {
    const steps = `${action} => The Overview screen opens`;
    expect((await verify(steps, signInApp())).verdict).toBe('verified');
    expect((await verify(steps, signInApp(false))).verdict).toBe('mismatch');
  });

  it.each([
    'User is logged in as a@b.co with password pw1',
    'Admin is logged in (a@b.co / pw1)',
    'Signed in as a@b.co (password pw1)',
  ])('sets up "%s", unless the app refuses', async (precondition) => {
    const steps = 'Check the screen => "Overview" is shown';
    expect((await verify(steps, signInApp(), precondition)).verdict).toBe('verified');
    expect((await verify(steps, signInApp(false), precondition)).verdict).toBe('unproven');
  });

  it.each(['Log in as a@b.co with a wrong password', 'Never log in as a@b.co / pw1'])(
    'types nothing for "%s"',
    async (action) => {
      expect((await verify(action, signInApp())).yaml).not.toContain('inputText');
    },
  );
});
