// Orders that work one control: to tap, to choose, to go somewhere, to switch, or a verb that a control bears.
import { isActionWord, isCommittingWord, isDestructiveWord, toWords } from '@maestrosmith/language';
import type { Move, Target } from '../plan.ts';
import { tokenize } from '../tokens.ts';
import type { Complements } from './complements.ts';
import type { AppWords } from './marks.ts';
import { areOwn, combine, placedTargets } from './meanings.ts';
import { hasName, noThing, type Position, type Thing, thingAt } from './things.ts';

const SIGNS = new Map(Object.entries({ plus: '+', minus: '-', times: '*', multiply: '*', divide: '/', equals: '=' }));
const OPEN_MENU: Move = { kind: 'goTo', target: { kind: 'menu' } };

const isMenu = (thing?: Thing): boolean => thing?.area === 'menu' && !hasName(thing);

/** Whether a position may be what tells the control from another. For one that commits something, nearly any may. */
function isTelling(position: Position, commits: boolean): boolean {
  const thing = thingAt(position);
  if (!thing) return commits || position.relation === 'end';
  const { label, area, kind, ordinal, stands } = thing;
  if (area) return area === 'dialog' || area === 'menu' || (commits && area !== 'screen');
  return commits || (label ?? ordinal ?? stands) !== undefined || kind === 'row';
}

/** The same control by its other names: a picture needs no "icon" after it, and a calendar opens the date picker. */
function namesOf(thing: Thing, commits: boolean): Thing[] {
  const { label, kind, lead, trail, whole = '', noun } = thing;
  // "Order history" is not the button "Order".
  if (commits && label && !label.quoted && trail.length > 0)
    return [{ ...thing, label: undefined, lead: [whole], trail: [] }];
  // "The three-dot menu" is called by its picture.
  if (thing.area === 'menu' && hasName(thing) && !label)
    return [thing, { ...thing, area: undefined, kind: 'icon', noun: 'icon', whole: whole.replaceAll('-', ' ') }];
  if (whole === 'date' && noun === 'picker')
    return [thing, { ...thing, lead: ['calendar'], whole: 'calendar', kind: 'icon', noun: 'icon' }];
  return !label && !kind && lead.length > 0 ? [thing, { ...thing, kind: 'icon' }] : [thing];
}

/** A place in the tester's own words only says which control is meant, and one that is alone of its name needs none. */
function controlsOf(thing: Thing, more: Position[], app: AppWords): Target[] {
  const all = [...thing.positions, ...more];
  const commits = toWords(thing.label?.name ?? thing.whole ?? '').some(isCommittingWord);
  if (thing.isSame && !thing.label && all.length === 0) return [{ pronoun: true }];
  const needed = all.filter((position) => isTelling(position, commits));
  const asides = thing.asides.filter(({ kind, label }) => kind === 'icon' || label);
  const names = [thing, ...asides].flatMap((each) => namesOf(each, commits));
  return (needed.length < all.length ? [all, needed] : [all]).flatMap((positions) =>
    names.flatMap((each) => placedTargets({ ...each, positions }, app)),
  );
}

/** In "Delete Milk with its bin" the tool is what is pressed, and the object says whose it is. */
function pressedBy(verb: string, { main, tool, positions }: Complements, app: AppWords): Target[] {
  // "Select a country" does not say which.
  if (!tool) return !main || (main.article === 'a' && !main.label) ? [] : controlsOf(main, positions, app);
  const own = { ...tool, positions: tool.positions.filter((position) => thingAt(position)?.stands !== 'it') };
  const item = main && (main.label || main.ordinal || main.stands === 'it') ? main : undefined;
  const isErrand = !item || !isCommittingWord(verb) || verb === 'continue';
  return [
    ...(item ? controlsOf(own, [{ relation: 'within', thing: item }], app) : []),
    ...(isErrand ? controlsOf(own, positions, app) : []),
  ];
}

export function tapping(verb: string, found: Complements, app: AppWords, kind: 'tap' | 'goTo' = 'tap'): Move[][] {
  const { main, tool, role, positions } = found;
  if (role) return [];
  const direct = pressedBy(verb, found, app).map((target): Move[] => [{ kind: tool ? 'tap' : kind, target }]);
  if (!main || tool) return direct;
  const places = [...main.positions, ...positions];
  // What is "in the menu" is reached by its button, unless the menu is open.
  const inMenu =
    places.length === 1 && isMenu(thingAt(places[0])) ? controlsOf({ ...main, positions: [] }, [], app) : [];
  const sign =
    places.length === 0 && !main.label ? SIGNS.get(main.lead.filter((word) => word !== 'sign').join()) : undefined;
  return [
    ...direct,
    ...inMenu.slice(0, 1).map((target): Move[] => [OPEN_MENU, { kind, target }]),
    ...(sign ? [[{ kind: 'keypad', keys: sign, isGuess: true } as const]] : []),
  ];
}

export function switching(verb: string, found: Complements, on: boolean, app: AppWords): Move[][] {
  const asToggle = (target: Target): Target => (target.noun === 'box' ? { ...target, kind: 'toggle' } : target);
  return found.role
    ? []
    : pressedBy(verb, found, app).map((target) => [{ kind: 'toggle', target: asToggle(target), on }]);
}

export function choosing(verb: string, found: Complements, app: AppWords): Move[][] {
  const { main, role, positions } = found;
  if (!main || !hasName(main)) return tapping(verb, found, app);
  const places = [...main.positions, ...positions];
  const chooser = places.length === 0 ? role : places.length === 1 && !role ? thingAt(places[0]) : undefined;
  const options = main.article === 'a' ? [] : placedTargets({ ...main, positions: [] }, app);
  const choosers = chooser ? placedTargets(chooser, app) : [];
  const { label, value } = main;
  const isOwnRole = role && !role.label && areOwn(role.lead, app);
  return [
    ...combine(options, choosers, (option, from): Move[] => [{ kind: 'choose', option, from }]),
    ...(label && value && places.length === 0
      ? [[{ kind: 'choose', from: { name: label.name }, option: { name: value.name } } as const]]
      : []),
    ...tapping(verb, isOwnRole ? { ...found, role: undefined } : found, app),
  ];
}

/** The verb is the control's own: "Delete it", "Save the change". */
export function doing(verb: string, found: Complements, app: AppWords): Move[][] {
  const { main, tool, role, positions } = found;
  if (tool || role) return tapping(verb, found, app);
  const inItem: Position[] = main && !main.area && positions.length === 0 ? [{ relation: 'within', thing: main }] : [];
  const ofItem = placedTargets({ ...noThing(), lead: [verb], whole: verb, positions: inItem }, app);
  const moves = ofItem.flatMap((target): Move[] =>
    target.place && !target.typed ? [{ kind: 'tap', target, goal: true }] : [],
  );
  const isAnother =
    main && (main.label ?? main.ordinal ?? ((main.article === 'a' && verb !== 'start') || main.positions.length > 0));
  if (isAnother || positions.some((position) => thingAt(position)?.area !== 'dialog'))
    return moves.map((move) => [move]);

  // "Delete the bread" is no leave to press the one Delete of another item.
  const isOwnSort = main !== undefined && !main.kind && areOwn(main.lead, app);
  const isOfForm = !main || main.area !== undefined || main.stands === 'it' || (isOwnSort && !isDestructiveWord(verb));
  if (isOfForm) moves.push({ kind: 'tap', target: { name: verb, kind: 'button' }, goal: true });
  if (verb === 'save' || verb === 'submit') moves.push({ kind: 'sendForm', noun: main?.lead.join(' ') || 'item' });
  if (verb === 'confirm' || verb === 'accept') moves.push({ kind: 'tap', target: { answer: 'confirms' } });
  if (isOfForm && ['close', 'dismiss', 'cancel'].includes(verb))
    moves.push({ kind: 'tap', target: { answer: 'dismisses' } });
  return moves.map((move) => [move]);
}

/** "Add a player": whatever adds one is pressed. */
export function adding({ main, tool, role, positions }: Complements): Move[][] {
  const isPlain = main && !main.label && !tool && !role && main.positions.length + positions.length === 0;
  return isPlain && main.lead.length > 0 ? [[{ kind: 'openForm', noun: main.lead.join(' ') }]] : [];
}

function launchOf(verb: string, { stands, noun, lead, trail, whole, ordinal }: Thing): Move | undefined {
  if (stands === 'app' || (stands === 'it' && /launch|start|reopen|run/.test(verb))) return { kind: 'launch' };
  const isApp = !noun && !ordinal && /^app(?:lication)?$/.test([...lead, ...trail].at(-1) ?? '');
  return isApp && whole ? { kind: 'launch', name: whole.replace(/lication$/, '') } : undefined;
}

export function going(verb: string, found: Complements, goesBack: boolean, app: AppWords): Move[][] {
  const { main, tool, positions } = found;
  if (tool) return tapping(verb, found, app);
  const isPlain = positions.length + (main?.positions.length ?? 0) === 0;
  if (!main || (main.area === 'screen' && !hasName(main) && goesBack))
    return goesBack && isPlain ? [[{ kind: 'back' }]] : [];
  const launch = isPlain && launchOf(verb, main);
  if (launch) return [[launch]];
  // "Open the task for editing".
  const [use] = main.positions.length === 1 ? tokenize(thingAt(main.positions[0])?.whole ?? '') : [];
  if (use?.word.endsWith('ing') && isActionWord(use.base))
    return doing(use.base, { ...found, main: { ...main, positions: [] } }, app);

  const sort = main.lead.filter((word) => word !== 'add' && word !== 'create');
  const isForm = (main.area === 'dialog' || main.area === 'screen') && !main.label;
  const isAdding = isForm && (main.isNew || sort.length < main.lead.length);
  const control = main.area && main.area !== 'menu' ? { ...main, area: undefined, noun: undefined } : main;
  return [
    ...(isMenu(main) && isPlain ? [[OPEN_MENU]] : []),
    ...tapping(verb, { ...found, main: control }, app, 'goTo'),
    ...(isAdding ? [[{ kind: 'openForm', noun: sort.join(' ') || 'item' } as const]] : []),
  ];
}
