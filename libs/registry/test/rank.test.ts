import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Catalog, GOOD_FIT, type Query, rankWidgets, toRegistry, type Widget } from '../src/index.ts';

function catalogOf(widgets: (string | Partial<Widget>)[]): Catalog {
  const full = widgets.map((widget) => ({
    file: 'app.dart',
    ...(typeof widget === 'string' ? { eventName: widget } : widget),
  }));
  return new Catalog(toRegistry({ appId: 'app', widgets: full }, 'fixture'));
}

function goodFits(catalog: Catalog, query: Query): string[] {
  return rankWidgets(catalog, query).flatMap(({ score, widget }) => (score >= GOOD_FIT ? widget.eventName : []));
}

describe('rankWidgets', () => {
  it.each<[string, (string | Partial<Widget>)[], Query, string[]]>([
    ['puts a label before a name', ['Save', { eventName: 'x1', label: 'Save' }], { phrase: 'Save' }, ['x1', 'Save']],
    ['refuses a name with another verb', ['ResendOTP'], { phrase: 'OTP' }, []],
    ['refuses a name that lacks a word', ['ApplyPersonalLoan'], { phrase: 'Apply for home loan' }, []],
    ['refuses the opposite direction', ['FromDate'], { phrase: 'To date' }, []],
    ['does not type into a button', [{ eventName: 'email', kind: 'button' }], { phrase: 'email', role: 'field' }, []],
    ['forgives a slip', ['Notifications'], { phrase: 'Notifcations' }, ['Notifications']],
    ['forgives no slip in a quotation', ['Notifications'], { phrase: 'Notifcations', quoted: true }, []],
    [
      'prefers the current screen',
      [
        { eventName: 'note_save', file: 'note.dart' },
        { eventName: 'cart_save', file: 'cart.dart' },
      ],
      { phrase: 'Save', screen: ['cart'] },
      ['cart_save', 'note_save'],
    ],
  ])('%s', (_behaviour, widgets, query, fits) => {
    expect(goodFits(catalogOf(widgets), query)).toEqual(fits);
  });

  it('finds a widget by its name, wherever it stands in a large registry', () => {
    const things = ['Loan', 'Policy', 'Ticket', 'Invoice'];
    const names = things.flatMap((thing) => Array.from({ length: 500 }, (_, at) => `Open${thing}${at}`));
    const catalog = catalogOf(names);
    fc.assert(
      fc.property(fc.constantFrom(...things), fc.nat(499), (thing, number) => {
        const phrase = `open ${thing} ${number}`;
        expect(goodFits(catalog, { phrase })).toEqual([`Open${thing}${number}`]);
        expect(catalog.relevantTo([phrase], 5)[0]?.eventName).toBe(`Open${thing}${number}`);
      }),
      { seed: 7, numRuns: 40 },
    );
  });
});
