import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffRegistries, type Widget } from '../src/index.ts';

const FILE = 'loans/home_screen.dart';
const SEEDED = { seed: 20260202, numRuns: 500 };

const short = (eventName: string, more: Partial<Widget> = {}): Widget => ({ eventName, file: FILE, ...more });
const full = (eventName: string, label: string, more: Partial<Widget> = {}): Widget =>
  short(eventName, { label, line: 50, kind: 'button', screen: 'HomeScreen', ...more });
const diff = (before: Widget[], after: Widget[]) => diffRegistries({ widgets: before }, { widgets: after });
const renames = (before: Widget[], after: Widget[]) =>
  diff(before, after).renamed.map(({ from, to }) => `${from.eventName} > ${to.eventName}`);

describe('added, removed and moved', () => {
  it('sorts each widget into one list', () => {
    const before = [short('Stay'), short('Leave'), short('Travel'), full('Hop', 'Hop')];
    const after = [
      short('Stay'),
      short('Come'),
      short('Travel', { file: 'b.dart' }),
      full('Hop', 'Hop', { screen: 'B' }),
    ];
    expect(diff(before, after)).toEqual({
      summary: { added: 1, removed: 1, moved: 2, renamed: 0, unchanged: 1 },
      relabelled: [],
      added: [after[1]],
      removed: [before[1]],
      moved: [
        { from: before[2], to: after[2] },
        { from: before[3], to: after[3] },
      ],
      renamed: [],
    });
  });

  it('sees no move in another line, or in a place that one side does not state', () => {
    const before = [full('A', 'A'), short('B'), short('C', { file: '' })];
    const after = [full('A', 'Other', { line: 900 }), full('B', 'B'), short('C')];
    expect(diff(before, after).summary.unchanged).toBe(3);
  });

  it('tells which occurrence of a duplicate went or moved', () => {
    const back = (file: string) => short('Back', { file });
    expect(diff(['a', 'b', 'c'].map(back), ['b', 'c'].map(back))).toMatchObject({ removed: [back('a')], moved: [] });
    expect(diff(['a', 'b'].map(back), ['b', 'c'].map(back)).moved).toEqual([{ from: back('a'), to: back('c') }]);
  });

  it('knows a pattern whatever its variable is called, and in the short form', () => {
    const card = short('card_${index}', { pattern: 'card_.*' });
    expect(diff([card], [{ ...card, eventName: 'card_$i' }]).summary.unchanged).toBe(1);
    expect(diff([short('card_${index}')], [card]).summary.unchanged).toBe(1);
    expect(diff([short('card_${index}')], [short('card_$i')]).summary.unchanged).toBe(1);
    expect(diff([card], [{ ...card, pattern: 'card_\\d+' }]).summary).toMatchObject({ added: 1, removed: 1 });
  });
});

describe('renames', () => {
  it.each([
    ['LoginAttempt', 'login_attempt', 'same-words'],
    ['save_btn', 'SaveButton', 'same-words'],
    ['ResendOTP', 'ResendOtpButton', 'same-words'],
    ['SaveAccount', 'account_save', 'same-words'],
    ['SignIn', 'Login', 'same-words'],
    ['RecieveMoney', 'ReceiveMoney', 'respelt'],
    ['EditAdress', 'EditAddress', 'respelt'],
    ['submit', 'home_submit', 'screen-prefix'],
    ['card_${i}', 'Card-${index}', 'same-words'],
  ])('finds %s > %s in the short form', (from, to, name) => {
    expect(diff([short(from)], [short(to)]).renamed).toEqual([
      {
        from: short(from),
        to: short(to),
        evidence: { name, file: 'same', label: 'unknown', kind: 'unknown', screen: 'unknown' },
      },
    ]);
  });

  it.each([
    ['LoginAttempt', 'LoginSubmit', 'Get OTP'],
    ['LoginAttempt', 'RequestOtp', 'Get OTP'],
    ['LoginAttempt', 'get_otp_button', 'Get OTP'],
    ['Login', 'MobileNumberField', 'Mobile number'],
    ['ApplyLoan', 'ApplyPersonalLoan', 'Personal loan'],
    ['proceed_cta', 'Checkout', 'Checkout'],
  ])('finds %s > %s by the label "%s", and not without it', (from, to, label) => {
    expect(diff([full(from, label)], [full(to, label, { line: 53 })]).renamed.map(({ evidence }) => evidence)).toEqual([
      { name: 'different', label: 'same', kind: 'same', screen: 'same', file: 'same', linesApart: 3 },
    ]);
    expect(renames([short(from)], [short(to)])).toEqual([]);
  });

  it.each([
    ['SaveAccount', 'DeleteAccount'],
    ['Save', 'Delete'],
    ['ApplyPersonalLoan', 'ApplyHomeLoan'],
    ['PersonalLoanApply', 'HomeLoanApply'],
    ['ApplyPersonalLoan', 'Mortgage'],
    ['ArchiveChat', 'PinChat'],
    ['LockCard', 'UnlockCard'],
    ['OpenContact', 'OpenContract'],
    ['EmployerName', 'EmployeeName'],
    ['UsdToInr', 'InrToUsd'],
    ['otp_1', 'otp_2'],
    ['item_12', 'item_21'],
    ['zoom+', 'zoom-'],
    ['Delete', 'DeleteAll'],
    ['DeleteItem', 'DeleteItems'],
    ['Password', 'ConfirmPassword'],
    ['Account', 'DeleteAccount'],
    ['Account', 'CloseAccount'],
    ['Login', 'Logout'],
    ['email_field', 'email_button'],
    ['sort_icon', 'sort_label'],
    ['NotificationsOn', 'NotificationsOff'],
    ['card', 'card_${index}'],
  ])('never takes %s for %s, even on one line with one label', (a, b) => {
    for (const [from, to] of [
      [a, b],
      [b, a],
    ] as const) {
      expect(renames([short(from)], [short(to)])).toEqual([]);
      for (const label of ['Apply', 'Apply now', 'Continue', 'Check eligibility', 'Home loan'])
        expect(renames([full(from, label)], [full(to, label)]), label).toEqual([]);
    }
  });

  it.each<[string, Partial<Widget>]>([
    ['kind', { kind: 'toggle' }],
    ['label', { label: 'Delete' }],
    ['screen', { screen: 'OtherScreen' }],
    ['file and no screen', { file: 'other.dart', screen: undefined }],
  ])('refuses a like name with another %s', (_trait, change) => {
    expect(renames([full('save_btn', 'Save')], [full('SaveButton', 'Save changes')])).toHaveLength(1);
    expect(renames([full('save_btn', 'Save')], [full('SaveButton', 'Save', change)])).toEqual([]);
  });

  it('follows a screen into another file', () => {
    expect(renames([full('save_btn', 'Save')], [full('SaveButton', 'Save', { file: 'b.dart' })])).toHaveLength(1);
  });

  it('trusts a label only nearby, and only if no neighbour has it', () => {
    const [from, to, twin] = [full('LoginAttempt', 'Get OTP'), full('RequestOtp', 'Get OTP'), full('Twin', 'Get OTP')];
    expect(renames([from], [{ ...to, line: 400 }])).toEqual([]);
    expect(renames([from, twin], [to, twin])).toEqual([]);
  });

  it('pairs nothing when there is a choice', () => {
    const [one, two] = [[short('Search')], [short('SearchButton'), short('SearchField')]];
    expect([renames(one, two), renames(two, one)]).toEqual([[], []]);
    expect(renames([short('search_btn'), short('search_input')], two)).toEqual([
      'search_btn > SearchButton',
      'search_input > SearchField',
    ]);
  });

  it('renames a duplicate only if every occurrence goes the same way', () => {
    const both = (a: string, b: string) => [short(a, { file: 'a.dart' }), short(b, { file: 'b.dart' })];
    expect(renames(both('Back', 'Back'), both('back_btn', 'back_btn'))).toEqual(['Back > back_btn', 'Back > back_btn']);
    expect(renames(both('Back', 'Back'), both('back_btn', 'Back'))).toEqual([]);
    expect(renames(both('Back', 'Back'), both('back_btn', 'BackButton'))).toEqual([]);
    expect(renames(both('Back', 'Back'), both('back_btn', 'Help'))).toEqual([]);
    expect(renames(both('Back', 'back_btn'), both('back_btn', 'back_btn'))).toEqual([]);
  });

  it('does not rename an id that lives on in a new pattern', () => {
    const pattern = short('tab_${name}', { pattern: 'tab_.*' });
    expect(renames([short('tab_home')], [short('TabHome')])).toHaveLength(1);
    expect(renames([short('tab_home')], [short('TabHome'), pattern])).toEqual([]);
  });
});

describe('for any two registries', () => {
  const maybe = <Value>(...values: Value[]) => fc.constantFrom(undefined, ...values);
  const words = fc.array(fc.constantFrom('save', 'delete', 'loan', 'home', 'button', '1'), {
    minLength: 1,
    maxLength: 2,
  });
  const widget: fc.Arbitrary<Widget> = fc.record({
    eventName: fc.tuple(words, fc.constantFrom('_', '-', '_${i}_')).map(([parts, glue]) => parts.join(glue)),
    file: fc.constantFrom('home.dart', 'b.dart'),
    line: maybe(1, 20, 300),
    kind: maybe('button'),
    label: maybe('Save', 'Home loan'),
    screen: maybe('HomeScreen'),
  });
  const widgets = fc.array(widget, { maxLength: 10 });
  const sorted = (items: unknown[]) => items.map((item) => JSON.stringify(item)).sort();

  it('accounts for every widget once, and renames only what is wholly gone to what is wholly new', () => {
    let seen = 0;
    const property = fc.property(widgets, widgets, (before, after) => {
      const { summary, added, removed, moved, renamed } = diff(before, after);
      seen += renamed.length;
      const olds = [...removed, ...[...moved, ...renamed].map(({ from }) => from)];
      const news = [...added, ...[...moved, ...renamed].map(({ to }) => to)];
      expect([new Set(olds).size, olds.length + summary.unchanged]).toEqual([olds.length, before.length]);
      expect([new Set(news).size, news.length + summary.unchanged]).toEqual([news.length, after.length]);
      for (const { from, to } of renamed) {
        expect(after.map(({ eventName }) => eventName)).not.toContain(from.eventName);
        expect(before.map(({ eventName }) => eventName)).not.toContain(to.eventName);
      }
    });
    fc.assert(property, SEEDED);
    expect(seen).toBeGreaterThan(20);
  });

  it('finds the same renames backwards, and the same of everything in any order', () => {
    const property = fc.property(widgets, widgets, (before, after) => {
      const forwards = diff(before, after);
      const backwards = diff(after, before).renamed.map(({ from, to, evidence }) => ({ from: to, to: from, evidence }));
      expect(sorted(backwards)).toEqual(sorted(forwards.renamed));
      expect(diff([...before].reverse(), [...after].reverse())).toEqual(forwards);
    });
    fc.assert(property, SEEDED);
  });

  it('sees no change when only lines shift', () => {
    const property = fc.property(widgets, fc.nat(500), (before, shift) => {
      const after = before.map((old, at) => ({ ...old, line: (old.line ?? 0) + shift * (at % 3) }));
      expect(diff(before, after).summary).toEqual({
        added: 0,
        removed: 0,
        moved: 0,
        renamed: 0,
        unchanged: before.length,
      });
    });
    fc.assert(property, SEEDED);
  });

  it('finds each restyled name among replaced ones, and nothing else', () => {
    const action = fc.tuple(
      fc.constantFrom('save', 'delete', 'open', 'share'),
      fc.constantFrom('personal', 'home', 'car', 'gold'),
      fc.constantFrom('loan', 'account', 'policy'),
    );
    const fate = fc.constantFrom('kept', 'restyled', 'removed', 'added');
    const plans = fc.uniqueArray(fc.tuple(action, fate), { selector: ([parts]) => parts.join(), maxLength: 12 });
    const property = fc.property(plans, fc.boolean(), (plan, labelled) => {
      const make = (name: string) => (labelled ? full(name, 'Continue') : short(name));
      const restyle = (parts: string[]) => `${parts.join('-').toUpperCase()}-BTN`;
      const before = plan.filter(([, is]) => is !== 'added').map(([parts]) => make(parts.join('_')));
      const after = plan
        .filter(([, is]) => is !== 'removed')
        .map(([parts, is]) => make(is === 'restyled' ? restyle(parts) : parts.join('_')));
      const planted = plan
        .filter(([, is]) => is === 'restyled')
        .map(([parts]) => `${parts.join('_')} > ${restyle(parts)}`);
      expect(renames(before, after).sort()).toEqual(planted.sort());
    });
    fc.assert(property, SEEDED);
  });
});

// Comparing every pair would take hours, and so run into the test's time limit.
describe('50,000 widgets in one file', () => {
  const many = (make: (at: number) => Widget) => Array.from({ length: 50_000 }, (_, at) => make(at));

  it('finds that all were renamed', () => {
    const [before, after] = [many((at) => full(`row_${at}`, 'Open')), many((at) => full(`Row${at}Button`, 'Open'))];
    expect(diff(before, after).summary.renamed).toBe(50_000);
  });

  it('copes when all have one id', () => {
    const [before, after] = [many((line) => short('row', { line })), many((line) => short('Row', { line }))];
    expect(diff(before, after).summary.removed).toBe(50_000);
    expect(
      diff(
        before,
        many(() => short('row', { file: 'b.dart' })),
      ).summary.moved,
    ).toBe(50_000);
  });
});
