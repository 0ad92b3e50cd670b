// One order: a verb, and the things that it is done to or with.
import { isActionWord, isCommittingWord, toWords } from '@maestrosmith/language';
import { actions, goal } from '../actions.ts';
import { keywords } from '../grammar.ts';
import type { Direction, Move, Target } from '../plan.ts';
import { textOf, type Token, tokenize } from '../tokens.ts';
import { type Clause, creationOf, entriesOf } from './forms.ts';
import { type AppWords, Cursor, type Mark, markTexts } from './marks.ts';
import { areOwn, combine, placedTargets, putAt, whereOf } from './meanings.ts';
import { takeAdverbs } from './predicates.ts';
import { hasName, isKeyword, type Position, readPositions, readThing, type Thing } from './things.ts';

export const orderVerb = keywords({
  'tap~|click~|press~|hit~|touch~|push~|use~|toggle~|expand~': 'tap',
  'select~|choose~|chose|chosen|pick~': 'choose',
  [`open~|go~|goes|gone|went|navigate~|visit~|switch~|access~|proceed~|continue~|head~|move~|return~|bring~ up
    |pull~ up|launch~|fire~ up|boot~ up|boot~|start~ up|load~|run~|reopen~|relaunch~|restart~|view~`]: 'go',
  'find~|locate~|look~ for': 'find',
  'pay attention to|have a look at|take a look at|look~|look~ at|observe~|inspect~|review~|read~|read~ through|examine~|note~|notice~|see':
    'look',
  'verify~|check~|ensure~|assert~|validate~|expect~|make sure': 'check',
  'enter~|type~|type~ in|input~|key~ in|write~|provide~|give~|insert~|put~|put~ in|fill~|fill~ in|fill~ out': 'type',
  'set~|change~|update~|overwrite~|replace~|rename~|edit~|modify~': 'set',
  'add~|create~|make~': 'create',
  'start~|begin~': 'start',
  'tick~|enable~|turn~ on|switch~ on|toggle~ on|mark~': 'on',
  'untick~|uncheck~|disable~|turn~ off|switch~ off|toggle~ off|deselect~|unmark~': 'off',
  'scroll~': 'scroll',
  'swipe~|drag~|slide~': 'swipe',
  'leave~|keep~': 'leave',
  'close~|quit~|kill~|exit~|force close|dismiss~': 'close',
});
type OrderVerb = ReturnType<typeof orderVerb>[number];

const means = keywords({
  'with|using|via|through|by tapping|by tapping on|by pressing|by clicking|by clicking on': true,
});
const where = keywords({ 'where it says': true });
const way = keywords<Direction>({
  'up|upwards': 'up',
  'down|downwards': 'down',
  'left|to the left': 'left',
  'right|to the right': 'right',
});
const listEnd = keywords<Direction>({
  'to the top|to the start|to top': 'up',
  'to the bottom|to the end|to bottom': 'down',
});
const inView = keywords({ 'is visible|is shown|is displayed|appears|is in view|comes into view': true });
const asDone = keywords({ 'as done|as complete|as completed|done|complete|completed|off': true });

const SIGNS = new Map(Object.entries({ plus: '+', minus: '-', times: '*', multiply: '*', divide: '/', equals: '=' }));

/** What follows the verb. */
interface Complements {
  main?: Thing;
  /** "With the gear icon". */
  tool?: Thing;
  /** "As the gender". */
  role?: Thing;
  positions: Position[];
}

/** No target can say how many there are, what state one is in, or what comes with it. */
function isOnlyNamed({ count, only, article, state, contents, positions, asides, label, kind }: Thing): boolean {
  const isByContent = contents.length === 1 && !label && kind === 'row';
  const inner = [...asides, ...positions.flatMap((at) => ('thing' in at ? at.thing : []))];
  const isOne = !count && !only && !state && article !== 'no' && article !== 'all';
  return isOne && (contents.length === 0 || isByContent) && inner.every(isOnlyNamed);
}

/** What is out of view cannot choose among its names, and the shortest is part of the others. */
function scrollsTo(targets: Target[], direction: Direction): Move[][] {
  const size = ({ name }: Target): number => name?.length ?? Infinity;
  return targets.toSorted((a, b) => size(a) - size(b)).map((to) => [{ kind: 'scroll', direction, to }]);
}

class Order {
  private readonly app: AppWords;
  private readonly verb: Token;
  private readonly cursor: Cursor;
  /** Those that stood before the verb. */
  private readonly fronted: Position[];

  constructor(verb: Token, rest: Mark[], fronted: Position[], app: AppWords) {
    this.verb = verb;
    this.cursor = new Cursor(rest);
    this.fronted = fronted;
    this.app = app;
  }

  /** "To open the form" says why, and asks for nothing more. */
  private takePurpose(): void {
    const { cursor } = this;
    const [to, verb] = [cursor.peek(), cursor.peek(1)];
    const isPlain = cursor.marks
      .slice(cursor.at)
      .every(({ word }) => !/^(?:if|unless|not|twice|times|until)$/.test(word));
    if (to?.word === 'to' && verb && (isActionWord(verb.word) || cursor.sees(orderVerb, 1)) && isPlain)
      cursor.at = cursor.marks.length;
  }

  private read(): Complements | undefined {
    const { cursor } = this;
    cursor.take(where);
    while (cursor.takeWord('on', 'to', 'into', 'back', 'over', 'at', 'up'));
    const main = readThing(cursor);
    const found: Complements = { main, positions: [...this.fronted] };
    for (let at = -1; at < cursor.at;) {
      at = cursor.at;
      takeAdverbs(cursor);
      found.tool ??= cursor.attempt(() => cursor.take(means) && readThing(cursor));
      found.role ??= cursor.attempt(() => (cursor.takeWord('as') ? readThing(cursor) : undefined));
      found.positions.push(...readPositions(cursor));
      this.takePurpose();
      // What is left out needs no command.
      const [leftOut] =
        cursor.peek()?.word === 'without' ? orderVerb(cursor.marks.slice(cursor.at + 1, cursor.at + 2)) : [];
      if (leftOut === 'choose' || leftOut === 'set' || leftOut === 'on') cursor.at = cursor.marks.length;
    }
    if (found.tool?.area && !found.tool.label) found.positions.push({ relation: 'within', thing: found.tool });
    if (found.tool?.area && !found.tool.label) found.tool = undefined;
    const [content] = main?.contents ?? [];
    const isTool =
      content &&
      (content.kind === 'icon' ||
        content.kind === 'button' ||
        content.kind === 'toggle' ||
        content.label?.isKnown ||
        content.label?.quoted);
    if (main && isTool && (hasName(main) || main.area || main.stands) && !found.tool)
      found.tool = main.contents.shift();
    const things = [
      main,
      found.tool,
      found.role,
      ...found.positions.map((at) => ('thing' in at ? at.thing : undefined)),
    ];
    return cursor.isDone && things.every((thing) => !thing || isOnlyNamed(thing)) ? found : undefined;
  }

  /** A place in the tester's own words only says which control is meant, and one that is alone of its name needs none. */
  private controls(thing: Thing, more: Position[] = []): Target[] {
    const all = [...thing.positions, ...more];
    const commits = toWords(thing.label?.name ?? thing.whole ?? '').some(isCommittingWord);
    const isTelling = (position: Position): boolean => {
      if (!('thing' in position)) return commits || position.relation === 'end';
      const { label, area, kind, ordinal, stands } = position.thing;
      if (area) return area === 'dialog' || area === 'menu' || (commits && area !== 'screen');
      return commits || (label ?? ordinal ?? stands) !== undefined || kind === 'row';
    };
    const needed = all.filter(isTelling);
    const names = [thing, ...thing.asides.filter((aside) => aside.kind === 'icon' || aside.label)].flatMap((each) => {
      // A picture needs no "icon" after it.
      const asIcon = !each.label && !each.kind && each.lead.length > 0 ? [{ ...each, kind: 'icon' as const }] : [];
      // "Order history" is not the button "Order".
      const losesWords = commits && each.label && !each.label.quoted && each.trail.length > 0;
      if (each.whole === 'date' && each.noun === 'picker')
        return [each, { ...each, lead: ['calendar'], whole: 'calendar', kind: 'icon' as const, noun: 'icon' }];
      return [losesWords ? { ...each, label: undefined, lead: [each.whole ?? ''], trail: [] } : each, ...asIcon];
    });
    return [all, ...(needed.length < all.length ? [needed] : [])].flatMap((positions) =>
      names.flatMap((each) => placedTargets({ ...each, positions }, this.app)),
    );
  }

  /** "Delete Milk with its bin": the tool is what is pressed, and the object says whose it is. */
  private byTool({ main, tool, positions }: Complements): Target[] {
    if (!tool) return [];
    const own = tool.positions.filter((position) => !('thing' in position && position.thing.stands === 'it'));
    const isItem = main && (main.label || main.ordinal || main.stands === 'it');
    const ofItem = isItem ? this.controls({ ...tool, positions: own }, [{ relation: 'within', thing: main }]) : [];
    const isErrand = !isItem || !isCommittingWord(this.verb.base) || this.verb.base === 'continue';
    return [...ofItem, ...(isErrand ? this.controls({ ...tool, positions: own }, positions) : [])];
  }

  private taps(found: Complements, kind: 'tap' | 'goTo' = 'tap'): Move[][] {
    const { main, tool, positions, role } = found;
    if (tool) return this.byTool(found).map((target) => [{ kind: 'tap', target }]);
    // "Select a country" does not say which.
    if (!main || role || main.count || (main.article === 'a' && !main.label) || main.article === 'no') return [];
    const direct = this.controls(main, positions).map((target): Move[] => [{ kind, target }]);
    // What is "in the menu" is reached by its button, unless the menu is open.
    const isInMenu = [...main.positions, ...positions].some(
      (at) => 'thing' in at && at.thing.area === 'menu' && !hasName(at.thing),
    );
    const viaMenu = isInMenu ? this.controls({ ...main, positions: [] }).slice(0, 1) : [];
    return [
      ...direct,
      ...viaMenu.map((target): Move[] => [
        { kind: 'goTo', target: { kind: 'menu' } },
        { kind, target },
      ]),
    ];
  }

  private choices(found: Complements): Move[][] {
    const { main, role, positions } = found;
    if (!main?.label && !main?.lead.length) return this.taps(found);
    const [position, ...others] = [...main.positions, ...positions];
    const chooser = role ?? (position && 'thing' in position && others.length === 0 ? position.thing : undefined);
    const options = placedTargets({ ...main, positions: [] }, this.app);
    const fromChooser = combine(options, chooser ? placedTargets(chooser, this.app) : [], (option, from): Move[] => [
      { kind: 'choose', option, from },
    ]);
    const asPair: Move[][] =
      main.value && main.label
        ? [[{ kind: 'choose', from: { name: main.label.name }, option: { name: main.value.name } }]]
        : [];
    const isOfOwnRole = role && !role.label && areOwn(role.lead, this.app);
    return [...fromChooser, ...asPair, ...this.taps(isOfOwnRole ? { ...found, role: undefined } : found)];
  }

  private going(found: Complements): Move[][] {
    const { main } = found;
    const goesBack = this.verb.base === 'return' || this.cursor.marks[0]?.word === 'back';
    if (
      main?.stands === 'app' ||
      (main?.stands === 'it' &&
        /launch|start|open|run/.test(this.verb.base) &&
        goesBack === false &&
        this.verb.base !== 'open')
    )
      return [[{ kind: 'launch' }]];
    if (main?.area === 'screen' && main.lead.length === 0 && !main.label && goesBack) return [[{ kind: 'back' }]];
    const isApp = main && !main.noun && /^app(?:lication)?$/.test([...main.lead, ...main.trail].at(-1) ?? '');
    if (isApp && main.whole) return [[{ kind: 'launch', name: main.whole.replace(/lication$/, '') }]];
    if (found.tool) return this.taps(found);
    // "Open the task for editing".
    const [use] =
      main?.positions.flatMap((at) =>
        'thing' in at && at.thing.whole?.endsWith('ing') ? tokenize(at.thing.whole) : [],
      ) ?? [];
    if (main && use && isActionWord(use.base))
      return this.byVerb({ ...found, main: { ...main, positions: [] } }, use.base);
    const isForm = main && (main.noun === 'form' || main.area === 'dialog' || main.area === 'screen');
    const words = main?.lead.filter((word) => word !== 'add' && word !== 'create') ?? [];
    const isAdding = main && isForm && !main.label && (main.isNew || words.length < main.lead.length);
    const opening: Move[][] = isAdding ? [[{ kind: 'openForm', noun: words.join(' ') || 'item' }]] : [];
    const named = main && { ...main, area: undefined, noun: main.area ? undefined : main.noun };
    const toMenu: Move[][] =
      main?.area === 'menu' && !hasName(main) && main.positions.length + found.positions.length === 0
        ? [[{ kind: 'goTo', target: { kind: 'menu' } }]]
        : [];
    const isOnward = !main;
    const back: Move[][] = goesBack && isOnward ? [[{ kind: 'back' }]] : [];
    return [...toMenu, ...this.taps({ ...found, main: named }, 'goTo'), ...opening, ...back];
  }

  private looking({ main, positions }: Complements, kind: 'lookAt' | 'scroll'): Move[][] {
    const targets = main ? placedTargets({ ...main, positions: [...main.positions, ...positions] }, this.app) : [];
    if (kind === 'scroll') return scrollsTo(targets, 'down');
    const isOwn =
      !main?.label &&
      !main?.ordinal &&
      [...(main?.positions ?? []), ...positions].every((at) => !('thing' in at) || !at.thing.label);
    // "The price of Tea": the expected result says which of its texts.
    const [of] =
      main && !main.label && !main.area
        ? main.positions.flatMap((at) => ('thing' in at && at.relation === 'within' && at.thing.label ? at.thing : []))
        : [];
    if (of) targets.push(...placedTargets(of, this.app));
    const isSection = main?.noun === 'section' || main?.area !== undefined;
    const inArea =
      isSection && main
        ? whereOf([{ relation: 'within', thing: main }], this.app).map((where) => putAt({}, where))
        : [];
    return [
      ...[...inArea, ...targets].filter(({ typed }) => !typed).map((target): Move[] => [{ kind, target }]),
      ...(isOwn ? [[{ kind, target: {} } as const]] : []),
    ];
  }

  private scrolling(): Move[][] {
    const { cursor } = this;
    const takeList = (): unknown =>
      cursor.attempt(() => {
        cursor.takeWord('of', 'on', 'in', 'through');
        const list = cursor.sees(listEnd) || cursor.sees(way) ? undefined : readThing(cursor);
        return list && (list.area || !list.label) ? list : undefined;
      });
    takeList();
    cursor.takeWord('back');
    const direction = cursor.take(way) ?? 'down';
    takeAdverbs(cursor);
    takeList();
    const end = cursor.take(listEnd);
    if (end) takeList();
    if (cursor.isDone)
      return [[{ kind: 'scroll', direction: end ?? direction, toEnd: end !== undefined || undefined }]];
    const to = cursor.takeWord('to', 'until', 'till') && readThing(cursor, true);
    cursor.take(inView);
    if (!to || !cursor.isDone || !isOnlyNamed(to)) return [];
    const targets = placedTargets({ ...to, area: undefined }, this.app);
    return scrollsTo(targets, direction);
  }

  private swiping(): Move[][] {
    const { cursor } = this;
    const first = cursor.take(way);
    cursor.takeWord('on');
    const thing = readThing(cursor);
    cursor.takeWord('off', 'away');
    const direction = first ?? cursor.take(way);
    this.takePurpose();
    if (!direction || !thing || !cursor.isDone || !isOnlyNamed(thing)) return [];
    return placedTargets(thing, this.app).map((target) => [{ kind: 'swipe', direction, target }]);
  }

  private switching(on: boolean): Move[][] {
    const { cursor } = this;
    const done = cursor.marks.findIndex((_mark, at) => at > 0 && cursor.sees(asDone, at));
    if (done > 0) {
      cursor.at = done;
      cursor.take(asDone);
      cursor.marks.splice(done, cursor.at - done);
      cursor.at = 0;
    } else if (this.verb.base === 'mark') return [];
    cursor.takeWord('off');
    const found = this.read();
    const { main, tool, positions = [] } = found ?? {};
    const targets = found && tool ? this.byTool(found) : main ? this.controls(main, positions) : [];
    // Its box is a checkbox.
    return targets.map((target) => [
      { kind: 'toggle', target: target.noun === 'box' ? { ...target, kind: 'toggle' } : target, on },
    ]);
  }

  /** "Leave the proposed values" asks for nothing. */
  private leaving(): Move[][] {
    const words = this.cursor.marks.map(({ word }) => word);
    if (this.cursor.marks.some(({ literal }) => literal === 'number')) return [];
    if (/^(?:empty|blank)$/.test(words.at(-1) ?? '')) {
      if (words.some((word) => /^(?:other|remaining|rest|else)$/.test(word))) return [[]];
      const field = words[0] === 'everything' ? { every: {} } : undefined;
      const thing = readThing(new Cursor(this.cursor.marks.slice(0, -1)));
      return (field ? [field] : thing ? placedTargets(thing, this.app) : []).map((each) => [
        { kind: 'leaveEmpty', field: each },
      ]);
    }
    return words.some((word) =>
      /^(?:default|proposed|preselected|prefilled|untouched|unchanged|alone|is|are)$/.test(word),
    )
      ? [[]]
      : [];
  }

  /** The verb is the control's own: "Delete it", "Save the change". */
  private byVerb(found: Complements, base = this.verb.base): Move[][] {
    const { main, tool, positions } = found;
    if (tool) return this.taps(found);
    const isItem = main && !main.area;
    const control: Thing = { lead: [base], trail: [], whole: base, positions: [], contents: [], asides: [] };
    const ofItem = isItem
      ? placedTargets({ ...control, positions: [{ relation: 'within', thing: main }] }, this.app).filter(
          ({ place, typed }) => place && !typed,
        )
      : [];
    const isAtHand =
      positions.every((at) => 'thing' in at && at.thing.area === 'dialog') &&
      (!main ||
        (!main.label &&
          !main.ordinal &&
          !main.count &&
          main.article !== 'all' &&
          main.article !== 'a' &&
          main.positions.length === 0));
    const isOfForm =
      isAtHand && (!main || main.area !== undefined || main.stands === 'it' || areOwn(main.lead, this.app));
    const moves: Move[] = ofItem.map((target) => ({ kind: 'tap', target, goal: true }));
    if (isOfForm) moves.push({ kind: 'tap', target: { name: base, kind: 'button' }, goal: true });
    if (isAtHand && (base === 'save' || base === 'submit'))
      moves.push({ kind: 'sendForm', noun: main?.lead.join(' ') || 'item' });
    if (isAtHand && /^(?:confirm|accept)$/.test(base)) moves.push({ kind: 'tap', target: { answer: 'confirms' } });
    if (isOfForm && /^(?:close|dismiss|cancel)$/.test(base))
      moves.push({ kind: 'tap', target: { answer: 'dismisses' } });
    return moves.map((move) => [move]);
  }

  ways(verb: OrderVerb | undefined): Move[][] {
    if (verb === 'scroll') return this.scrolling();
    if (verb === 'swipe') return this.swiping();
    if (verb === 'leave') return this.leaving();
    if (verb === 'on' || verb === 'off') return this.switching(verb === 'on');
    const found = this.read();
    if (!found) return [];
    const { main } = found;
    const sign =
      main?.positions.length === 0 ? SIGNS.get(main.lead.filter((word) => word !== 'sign').join()) : undefined;
    if (verb === 'tap')
      return [
        ...this.taps(found),
        ...(sign && !main?.label ? [[{ kind: 'keypad', keys: sign, isGuess: true } as const]] : []),
      ];
    if (verb === 'choose') return this.choices(found);
    if (verb === 'go' || (verb === 'start' && main?.stands)) return this.going(found);
    if (verb === 'find') return this.looking(found, 'scroll');
    if (verb === 'look' || verb === 'check') return this.looking(found, 'lookAt');
    if (verb === 'close' && main?.stands === 'app') return [[{ kind: 'stopApp' }]];
    const isAnother =
      (verb === 'create' || verb === 'start') &&
      main &&
      !main.label &&
      main.lead.length > 0 &&
      !found.tool &&
      !main.count;
    const adding: Move[][] =
      isAnother && main.contents.length === 0 && main.positions.length === 0
        ? [[{ kind: 'openForm', noun: main.lead.join(' ') }]]
        : [];
    return verb === 'type' ? [] : [...this.byVerb(found), ...adding];
  }
}

function isHeading(position: Position): boolean {
  const thing = 'thing' in position ? position.thing : undefined;
  return (
    thing?.area === 'screen' ||
    thing?.noun === 'section' ||
    (position.relation === 'below' && thing?.label?.quoted === true)
  );
}

/** "The text Tea" is "Tea". */
function withoutValueNouns(tokens: Token[]): Token[] {
  const isNoun = (at: number): boolean =>
    /^(?:text|value|word|keyword)$/.test(tokens[at]?.text ?? '') &&
    (at === 0 || /^(?:the|with)$/.test(tokens[at - 1]?.word ?? '')) &&
    /^[^\p{Ll}]/u.test(textOf(tokens.slice(at + 1)));
  return tokens.filter(({ word }, at) => !isNoun(at) && !(word === 'the' && isNoun(at + 1)));
}

/** `given` follows the verb. An order that fills a form is several clauses. */
export function readOrder(verbTokens: Token[], given: Token[], fronted: Position[], app: AppWords): Clause[] {
  const [verb] = orderVerb(verbTokens);
  const rest = verb === 'type' || verb === 'set' ? withoutValueNouns(given) : given;
  const tokens = [...verbTokens, ...rest];
  const [first] = verbTokens;
  if (!first) return [];
  // Its first word is no verb's subject, so its capital tells.
  const marks = markTexts([...tokenize('the'), ...rest], app, isKeyword).slice(1);
  // A screen or a section says nothing of which field is meant.
  const isPlain = fronted.length === 0 || ((verb === 'type' || verb === 'set') && fronted.every(isHeading));
  const asBase = [{ ...first, text: first.base, word: first.base }, ...tokens.slice(1)];
  const [front] = fronted;
  const fields =
    verb === 'type' && front && 'thing' in front && fronted.length === 1 ? placedTargets(front.thing, app) : [];
  // "For Carbs, type 60".
  const intoFields = (moves: Move[]): Move[][] => {
    const [move] = moves;
    return move?.kind === 'type' && !move.field && front
      ? fields.map((field) => [{ ...move, field }])
      : isPlain
        ? [moves]
        : [];
  };
  const byGrammar = [...actions(tokens).flatMap(intoFields), ...(fronted.length === 0 ? goal(asBase) : [])];
  const ways = [...byGrammar, ...new Order(first, marks, fronted, app).ways(verb)];
  if (verb === 'create' || verb === 'start') {
    const end = rest.findIndex(({ word }, at) => word === 'to' && rest.slice(at).some((each) => each.word === 'list'));
    const creation = creationOf(end < 0 ? rest : rest.slice(0, end), verb === 'create');
    if (creation.length > 0) return creation;
  }
  const sets = verb === 'set' || (first.base === 'switch' && rest[0]?.word !== 'to');
  if (verb !== 'type' && !sets) return [{ tokens, ways }];
  const form = rest.findIndex(
    ({ word }, at) =>
      /^(?:form|details|following|fields)$/.test(word) && /^(?:[:(]|with)$/.test(rest[at + 1]?.word ?? ''),
  );
  const [inDialog] =
    fronted.length === 1 ? whereOf(fronted, app).filter(({ place }) => place?.relation === 'area') : [];
  if (!isPlain && !inDialog) return [{ tokens, ways }];
  const entries = entriesOf(form >= 0 ? rest.slice(form + 1) : rest, sets, isPlain ? undefined : inDialog?.place);
  return entries.length > 1 || form >= 0
    ? entries
    : [{ tokens, ways: [...ways, ...entries.flatMap((each) => each.ways)] }];
}
