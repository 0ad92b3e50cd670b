// What each action of a plan needs of a scene, and what it does there.
import { escapeExpressions, type PlainCommand } from '@maestrosmith/flow';
import { toWords } from '@maestrosmith/language';
import { type Action, type DeviceAction, type Direction, looksLikeLabel, type Target } from '@maestrosmith/steps';
import type { CaseState } from './case-state.ts';
import { fileStem } from './file-name.ts';
import { aimOpening, aimSending, openForm, sendForm } from './forms.ts';
import { describeTarget, FIT } from './ground/names.ts';
import { type Found, type Gap, isGap, type Scene, Stuck, type Use } from './scene.ts';
import { aimSignIn, signIn } from './sign-in.ts';
import { stepTaps } from './stepper.ts';
import { inputFor, withoutUnit } from './typed-values.ts';

const GESTURES = { double: 'doubleTapOn', long: 'longPressOn' };
/** From its middle, a row does not go far enough to be dismissed. */
const SWIPE_STARTS: Partial<Record<Direction, string>> = { left: '85%,50%', right: '15%,50%' };
const OPERATORS = ['*x×', '/÷', '-−'];
/** Right of a dialog and a drawer, above a sheet and below a bar's menu. */
const BESIDE_ANY_LAYER = '98%,35%';
const SCROLLS_TO_END = 10;
/** Added to the fit of a reading that the wording makes less likely. */
const DOUBT = 0.2;

function deviceCommand(action: DeviceAction): PlainCommand {
  switch (action.kind) {
    case 'resumeApp':
      return { launchApp: { stopApp: false } };
    case 'tapOutside':
      return { tapOn: { point: BESIDE_ANY_LAYER } };
    case 'settle':
      return 'waitForAnimationToEnd';
    case 'pause':
      // Maestro has no sleep, so this waits for a text that never shows.
      return {
        extendedWaitUntil: {
          visible: { text: '(?!)' },
          timeout: action.seconds * 1000,
          optional: true,
          label: `Wait ${action.seconds} s`,
        },
      };
    case 'pressKey':
      return { pressKey: action.key };
    case 'openLink':
      return { openLink: escapeExpressions(action.link) };
    case 'screenshot':
      return { takeScreenshot: fileStem(action.name.replace(/\.png$/i, '')) };
    case 'location':
      return { setLocation: { latitude: action.latitude, longitude: action.longitude } };
    case 'orientation':
      return { setOrientation: action.landscape ? 'LANDSCAPE_LEFT' : 'PORTRAIT' };
    case 'airplaneMode':
      return { setAirplaneMode: action.on ? 'enabled' : 'disabled' };
    case 'permission':
      return { setPermissions: { permissions: { [action.name]: action.allow ? 'allow' : 'deny' } } };
    default:
      return action.kind;
  }
}

const isWholeScreen = ({ name, kind, place }: Target): boolean =>
  (name ?? kind) === undefined && place?.relation === 'area' && place.area === 'screen' && place.name === undefined;

const fitOrGap = (found: Found | Gap, extra = 0): number | Gap => (isGap(found) ? found : found.fit + extra);

function aimTyping(
  { field, value, replace }: Action & { kind: 'type' },
  scene: Scene,
  { touched }: CaseState,
): number | Gap {
  const unclear = { reason: 'It is not clear what is to be typed, and where. Quote the text, and name the field.' };
  const isDoubtful = 'literal' in value && value.doubtful;
  if (!field) {
    // After "Tap Password", "Type password" describes the value.
    const tapped = touched?.typed === false ? toWords(touched.found.label) : undefined;
    if (isDoubtful && (!tapped || toWords(value.literal).some((word) => tapped.includes(word)))) return unclear;
    const focused = scene.focusedField();
    return isDoubtful && !isGap(focused) ? FIT.guess - DOUBT : fitOrGap(focused);
  }
  const found = scene.find(field, 'type');
  if (isGap(found)) return found;
  if (withoutUnit(value, found.label) !== value) return found.fit;
  if (isDoubtful) return found.fit < FIT.part ? found.fit + DOUBT : unclear;
  // With nothing to confirm it, "in the settings" is no field.
  const isCalledField = field.kind || field.quoted || /^\p{Lu}/u.test(field.name ?? '');
  const isOwnName = 'literal' in value || value.described.includes(field.name ?? '');
  // "Change language to Spanish" may as well be a choice.
  const mayBeChoice = replace && !field.kind && 'literal' in value && /^[\p{L} ]+$/u.test(value.literal);
  return found.fit < FIT.guess || ((isCalledField || isOwnName) && !mayBeChoice) ? found.fit : unclear;
}

function aimLeavingEmpty({ field }: Action & { kind: 'leaveEmpty' }, scene: Scene, state: CaseState): number | Gap {
  const found = field && !field.every ? scene.find(field, 'type') : undefined;
  if (isGap(found)) return found;
  const filled = state.entries.find((entry) =>
    found ? entry.field.label === found.label : entry.task < state.task && state.touched?.typed,
  );
  if (!filled && !found?.element?.node.text) return found?.fit ?? FIT.identical;
  return { reason: `The field "${(filled?.field ?? found)?.label}" is not empty. Clear it first.`, firm: true };
}

/** To look does nothing to the app, so "the summary" need not be one of its texts. The claims then say what is meant. */
function aimLook(target: Target, scene: Scene): number | Gap {
  const { name, kind, quoted, ordinal } = target;
  if (name === undefined && kind === undefined) return target.place ? DOUBT : FIT.guess;
  const found = scene.find(target, 'look');
  const isOwnWording = !quoted && !ordinal && /^[\p{Ll} ]+$/u.test(name ?? '');
  return isGap(found) && isOwnWording && found.missing === name ? FIT.guess : fitOrGap(found, DOUBT);
}

/** A keypad may draw an operator with another sign than the case writes. */
function keyOf(key: string, scene: Scene): Target {
  const signs = [key, ...(OPERATORS.find((same) => same.includes(key)) ?? '')];
  const targets = signs.map((name): Target => ({ name, quoted: true, kind: 'button' }));
  return targets.find((target) => !isGap(scene.find(target, 'tap'))) ?? { name: key, quoted: true, kind: 'button' };
}

/** How well an action fits the scene as it is, without doing it. */
export function aim(action: Action, scene: Scene, state: CaseState): number | Gap {
  switch (action.kind) {
    case 'launch': {
      const { name } = action;
      if (name === undefined) return FIT.identical;
      const isFirstApp = state.fresh && name.endsWith(' app') && looksLikeLabel(name);
      return isFirstApp || (scene.isApp(name) && (state.fresh || name.endsWith(' app')))
        ? DOUBT
        : { reason: `Nothing says that "${name}" is this app.` };
    }
    case 'tap':
      return fitOrGap(scene.find(action.target, action.goal ? 'goal' : 'tap'));
    case 'goTo':
      return fitOrGap(scene.find(action.target, 'go'));
    case 'signIn':
      return aimSignIn(scene);
    case 'tapOutside':
      return 'fit' in scene.judge({ kind: 'dialog', open: true, stays: true })
        ? FIT.identical
        : { reason: 'No dialog or menu is known to be open.', firm: true };
    case 'step': {
      const taps = stepTaps(action, scene);
      return isGap(taps) ? taps : aim(taps, scene, state);
    }
    case 'toggle':
      return fitOrGap(scene.find(action.target, 'toggle'));
    case 'choose': {
      if (!action.option && !state.data.named(action.from.name ?? ''))
        return { reason: 'It does not say which to choose. Name it, or give it as test data.', unlikely: true };
      const found = scene.find(action.from, 'open');
      const isGuess = !isGap(found) && found.fit >= FIT.guess && action.unsure && !action.from.kind;
      return isGuess
        ? { reason: 'It does not say whether this is a field or a dropdown. Say which.' }
        : fitOrGap(found);
    }
    case 'type':
      return aimTyping(action, scene, state);
    case 'clear': {
      // "Clear cart" is a button, unless something says that it is a field.
      const found = scene.find(action.field, 'type');
      const isField =
        isGap(found) ||
        found.fit < FIT.guess ||
        action.field.kind ||
        state.entries.some(({ field }) => field.label === found.label);
      return isField
        ? fitOrGap(found)
        : { reason: 'It does not say that this is a field. Say so, or quote the button to tap.' };
    }
    case 'leaveEmpty':
      return aimLeavingEmpty(action, scene, state);
    case 'fillForm':
      if (state.data.forForm().length > 0 && toWords(action.form ?? '').length < 3) return FIT.identical;
      return { reason: 'It does not say which fields to fill, or with what. Give them as test data.', firm: true };
    case 'swipe':
      return action.target ? fitOrGap(scene.find(action.target, 'look')) : FIT.identical;
    case 'keypad': {
      if (!action.isGuess) return FIT.identical;
      const key = scene.find(keyOf(action.keys[0] ?? '', scene), 'tap');
      const hasField = !isGap(scene.find({ kind: 'field', ordinal: 1 }, 'type'));
      return !isGap(key) && key.element && !hasField
        ? FIT.respelt
        : { reason: 'The screen has no keypad.', unlikely: true };
    }
    case 'openForm':
      return aimOpening(action, scene);
    case 'sendForm':
      return aimSending(action.noun, scene, state);
    case 'lookAt':
      return aimLook(action.target, scene);
    case 'doNotTap':
      return fitOrGap(scene.find(action.target, 'look'), DOUBT);
    case 'scroll':
    case 'if':
    case 'sameFor': {
      // Its element need not be in view.
      const target = action.kind === 'scroll' ? action.to : action.kind === 'if' ? action.shown : action.target;
      const found = target ? fitOrGap(scene.find(target, 'look')) : FIT.identical;
      const mayComeLater = !target?.place && (target?.quoted || looksLikeLabel(target?.name ?? 'the'));
      return isGap(found) && mayComeLater ? FIT.guess : found;
    }
    default:
      return FIT.identical;
  }
}

/** An element that an earlier action of the same clause may have brought up. */
async function awaitTarget(target: Target, use: Use, scene: Scene): Promise<Found> {
  for (let attempt = 0; ; attempt++) {
    const found = scene.find(target, use);
    if (!isGap(found)) return found;
    if (found.missing === undefined || !(await scene.lookFurther([found.missing], attempt)))
      throw new Stuck(found.reason);
  }
}

async function type(
  { field, value, replace }: Action & { kind: 'type' },
  scene: Scene,
  state: CaseState,
): Promise<void> {
  const found = field ? await awaitTarget(field, 'type', scene) : scene.focusedField();
  if (isGap(found)) throw new Stuck(found.reason);
  const called = field?.name ?? found.label;
  const { command, text, pattern } = inputFor(withoutUnit(value, found.label), called, state.data);
  await scene.fill(found, command, replace ? 'always' : field ? 'if-filled' : 'never');
  state.entries.push({ field: found, called, text, pattern, task: state.task, form: state.form });
  // What is left of the old text would pass unseen.
  if (replace && !found.element) await scene.assert({ kind: 'entered' });
}

async function choose(action: Action & { kind: 'choose' }, scene: Scene, state: CaseState): Promise<void> {
  const { from } = action;
  const datum = action.option ? undefined : state.data.named(from.name ?? '');
  const option: Target | undefined = action.option ?? (datum && { name: datum.value, quoted: true });
  if (!option) throw new Stuck(`It does not say what to choose for ${describeTarget(from)}.`);
  if (datum) state.data.use(datum);
  const beside: Target = { ...option, place: option.place ?? { relation: 'beside', anchor: from } };
  const chooser = await awaitTarget(from, 'open', scene);
  // Radio buttons stand open beside their caption.
  const radio = chooser.element && scene.find(beside, 'toggle');
  if (radio && !isGap(radio)) return scene.setToggle(radio, true);
  const isCaption = chooser.role === 'text' || chooser.role === 'title';
  if (!isCaption) await scene.tap(chooser);
  const below: Target = { ...option, place: option.place ?? { relation: 'below', anchor: from } };
  const placed = isGap(scene.find(beside, 'tap')) ? below : beside;
  // The chooser has vouched for its options, so a plain word is one.
  const unplaced = { ...option, quoted: option.quoted || (!chooser.element && looksLikeLabel(option.name ?? 'the')) };
  await tapOrTick(await awaitTarget(isCaption && chooser.element ? placed : unplaced, 'tap', scene), scene);
}

async function tap(
  { target, goal, gesture, times = 1 }: Action & { kind: 'tap' },
  scene: Scene,
  state: CaseState,
): Promise<void> {
  const start = state.commands.length;
  for (let count = 0; count < times; count++)
    await scene.tap(await awaitTarget(target, goal ? 'goal' : 'tap', scene), gesture && GESTURES[gesture]);
  const taps = state.commands.slice(start);
  if (times > 1 && new Set(taps.map((command) => JSON.stringify(command))).size === 1)
    state.commands.splice(start, times, { repeat: { times, commands: taps.slice(0, 1) } });
}

function tapOrTick(found: Found, scene: Scene): Promise<void> {
  return found.element?.role === 'toggle' ? scene.setToggle(found, true) : scene.tap(found);
}

async function fillForm(scene: Scene, state: CaseState): Promise<void> {
  for (const datum of state.data.forForm()) {
    const field = { name: datum.name };
    const isChoice = isGap(scene.find(field, 'type')) && !isGap(scene.find({ ...field, kind: 'dropdown' }, 'open'));
    if (isChoice)
      await choose({ kind: 'choose', from: field, option: { name: datum.value, quoted: true } }, scene, state);
    else await type({ kind: 'type', field, value: { described: datum.name ?? '' } }, scene, state);
    state.data.use(datum);
  }
}

async function scroll({ direction, to, toEnd }: Action & { kind: 'scroll' }, scene: Scene): Promise<void> {
  if (to) return scene.scrollTo(to, direction);
  const finger = { up: 'DOWN', down: 'UP', left: 'RIGHT', right: 'LEFT' }[direction];
  const once: PlainCommand = direction === 'down' ? 'scroll' : { swipe: { direction: finger } };
  return scene.run([toEnd ? { repeat: { times: SCROLLS_TO_END, commands: [once] } } : once]);
}

export async function perform(action: Action, scene: Scene, state: CaseState): Promise<void> {
  const find = (target: Target, use: Use): Promise<Found> => awaitTarget(target, use, scene);
  switch (action.kind) {
    case 'launch':
      if (action.name !== undefined && !scene.isApp(action.name))
        state.warnings.push(`"${action.name}" was taken to be the app under test.`);
      if (!state.fresh || state.launchAsked) return scene.launch();
      state.launchAsked = true;
      return;
    case 'tap':
      await tap(action, scene, state);
      break;
    case 'goTo':
      await scene.goTo(await find(action.target, 'go'));
      break;
    case 'step': {
      const taps = stepTaps(action, scene);
      if (isGap(taps)) throw new Stuck(taps.reason);
      return tap(taps, scene, state);
    }
    case 'toggle':
      return scene.setToggle(await find(action.target, 'toggle'), action.on);
    case 'type':
      return type(action, scene, state);
    case 'clear':
      return scene.fill(await find(action.field, 'type'), undefined, 'always');
    case 'signIn':
      return signIn(action, scene, state, (each) => perform(each, scene, state));
    case 'fillForm':
      return fillForm(scene, state);
    case 'openForm':
      return openForm(action, scene);
    case 'sendForm':
      return sendForm(action, scene, state);
    case 'keypad':
      for (const key of action.keys) await scene.tap(await find(keyOf(key, scene), 'tap'));
      return;
    case 'choose':
      return choose(action, scene, state);
    case 'scroll':
      await scroll(action, scene);
      state.mentioned = action.to?.pronoun ? state.mentioned : action.to;
      return;
    case 'swipe': {
      const row = action.target && (await find(action.target, 'look')).selector;
      const from = row && { ...row, point: SWIPE_STARTS[action.direction] };
      return scene.run([{ swipe: { from, direction: action.direction.toUpperCase() } }]);
    }
    case 'lookAt':
      state.looksAtScreen = isWholeScreen(action.target);
      state.subject = state.looksAtScreen ? undefined : action.target;
      state.isSubjectShown = action.target.name === undefined || !isGap(scene.find(action.target, 'look'));
      return;
    case 'leaveEmpty':
    case 'doNotTap':
      return;
    case 'if':
      state.mentioned = action.shown.pronoun ? state.mentioned : action.shown;
      return scene.branch(action.shown, action.actions);
    case 'sameFor':
      throw new Stuck(`No earlier step says what to do with ${describeTarget(action.target)}.`);
    default:
      return scene.run([deviceCommand(action)]);
  }
  if (state.touched) state.touched.isMenu = action.target.kind === 'menu';
}
