import type { Box, Screen, ScreenNode } from '@maestrosmith/contracts';
import { iconWords } from '@maestrosmith/language';
import { ancestorsOf, isControl, isLoadingIndicator, subtreeOf } from '@maestrosmith/runtime';
import { addCaptions, addStepperSigns } from './captions.ts';
import { areaOf, surrounds } from './geometry.ts';

export type ElementRole = 'field' | 'toggle' | 'dropdown' | 'tab' | 'button' | 'title' | 'text';

/** A control or a text as a person sees it. The tree often spreads one over several nodes. */
export interface Element {
  node: ScreenNode;
  role: ElementRole;
  /** What it shows, line by line and untrimmed. For a field that is its label, never its value. */
  lines: string[];
  /** What a step may call it, the best name first. */
  names: string[];
  /** The node that bears its first name: itself, its wrapper, or a text inside it. */
  namedBy?: ScreenNode;
  /** The text beside it that names it, where it has no name of its own. */
  caption?: Element;
  /** The glyph that it is drawn as. It is none of its names, as no assertion can see it. */
  icon?: string;
  /** Itself or its wrapper, whichever has an id. */
  idNode?: ScreenNode;
  /** For a text: the control that it lies in. In a field or a dropdown it is a note, such as an error. */
  owner?: Element;
}

/** A closed panel may stay in the tree, a few pixels wide. */
const SLIVER = 5;
const MOST_OF_THE_SCREEN = 0.9;
/** The share of the screen that a dialog leaves free on each side, at the least. */
const MARGIN = 0.08;
/** What Flutter calls its layers in English. */
const LAYER_NAMES = ['Dialog', 'Alert', 'Popup menu'];

export function isText({ role }: Element): boolean {
  return role === 'text' || role === 'title';
}

export function takesInput({ role }: Element): boolean {
  return role === 'field' || role === 'dropdown';
}

export function idOf({ idNode }: Element): string | undefined {
  return idNode?.id?.slice(idNode.id.lastIndexOf('/') + 1);
}

/** What a field, a dropdown or a slider is set to, where the screen tells. */
export function valueOf({ role, node, lines, caption }: Element): string | undefined {
  if (node.role === 'slider') return node.label ?? node.text;
  if (role === 'dropdown') return lines[caption ? 0 : 1];
  return role === 'field' && !node.secure && !node.textUnknown ? node.text : undefined;
}

/** Its names, and what its icon is. */
export function allNamesOf({ names, icon }: Element): string[] {
  return icon ? [...names, iconWords(icon)] : names;
}

/** A node's texts as its attributes have them. A field's value is not among them. */
export function textsOf({ text, label, hint, role }: ScreenNode): string[] {
  return (role === 'field' ? [label, hint] : [text, label, hint]).filter((each): each is string => !!each?.trim());
}

/** A day of a date picker paints its number, and has its whole date after that, in the app's language. */
export function dayOf(text: string): string | undefined {
  return /^(\d{1,2}), (?=.*(?<!\d)\1(?!\d)).*\d{4}/.exec(text)?.[1];
}

export const isBadge = (line = ''): boolean => /^\d{1,3}\+?$/.test(line);

const isPicture = (line = ''): boolean => /\p{Extended_Pictographic}/u.test(line) && !/[\p{L}\p{N}]/u.test(line);

/** The line that a card goes by. */
export function headLineOf({ lines }: Element): number {
  return lines.length > 1 && isPicture(lines[0]) ? 1 : 0;
}

/** A card or a list tile is called by its first line too. */
function namesOf(node: ScreenNode): string[] {
  return textsOf(node).flatMap((text) => {
    const day = dayOf(text);
    if (day) return [day, ...(/^\d+, (?:[^\d,]+, )?(.*\d{4})/.exec(text)?.slice(1) ?? [])];
    const lines = text.split('\n').filter((line) => line.trim() !== '');
    // A badge's count or an emoji comes before the label.
    const heads = lines.length > 1 ? lines.slice(0, isBadge(lines[0]) || isPicture(lines[0]) ? 2 : 1) : [];
    return [lines.join(' '), ...heads].map((name) => name.trim());
  });
}

function roleOf(node: ScreenNode, isWorked: boolean): ElementRole {
  if (node.role === 'field' || node.role === 'toggle' || node.role === 'tab') return node.role;
  if (isWorked) return node.expanded === undefined ? 'button' : 'dropdown';
  return node.role === 'heading' ? 'title' : 'text';
}

function fillsScreen({ width, height }: Screen, { box }: ScreenNode): boolean {
  return areaOf(box) >= MOST_OF_THE_SCREEN * width * height;
}

/** A picker has no name of its own. All of it stands clear of the screen's edges, and it can be cancelled. */
function floats(screen: Screen, layer: ScreenNode): boolean {
  const worded = subtreeOf(screen, layer).filter((node) => node !== layer && textsOf(node).length > 0);
  const { width, height } = screen;
  const inner = {
    x: width * MARGIN,
    y: height * MARGIN,
    width: width * (1 - 2 * MARGIN),
    height: height * (1 - 2 * MARGIN),
  };
  const cancels = (node: ScreenNode): boolean =>
    isControl(node) && /^(?:cancel|close)$/i.test(textsOf(node)[0] ?? node.icon ?? '');
  return (
    subtreeOf(screen, layer).some(cancels) && worded.length > 0 && worded.every(({ box }) => surrounds(inner, box))
  );
}

/** The dialog, drawer or menu that is open. Some of Flutter's web engines give every page the role of a dialog. */
export function popupOf(screen: Screen): ScreenNode | undefined {
  const isDialog = ({ role }: ScreenNode): boolean => role === 'dialog';
  const isPage = (node: ScreenNode): boolean =>
    screen.source === 'flutter-web' &&
    fillsScreen(screen, node) &&
    !ancestorsOf(screen, node).some(isDialog) &&
    !floats(screen, node);
  // There, a dialog is a page with one child, which is called "Alert" or the like in the app's language.
  const isAlert = (node: ScreenNode): boolean => {
    // A bottom sheet's node fills the screen as a page's does, and the oldest engines give no page a role.
    if (screen.source === 'flutter-web' && LAYER_NAMES.includes(node.label ?? '') && !isControl(node))
      return fillsScreen(screen, node) || subtreeOf(screen, node).some(isControl);
    const page = screen.nodes[node.parent];
    const isLabelled = /^\p{L}+$/u.test(node.label ?? '') && !isControl(node) && !fillsScreen(screen, node);
    return (
      isLabelled &&
      page !== undefined &&
      isDialog(page) &&
      subtreeOf(screen, node).length > 2 &&
      subtreeOf(screen, page).length === subtreeOf(screen, node).length + 1
    );
  };
  return screen.nodes.findLast((node) => node.shown !== 0 && ((isDialog(node) && !isPage(node)) || isAlert(node)));
}

/** The ancestors that are no more than a skin around one node. */
function wrappersOf(screen: Screen, node: ScreenNode): ScreenNode[] {
  // A tap on a wrapper goes to its middle.
  const middleOf = ({ x, y, width, height }: Box): Box => ({
    x: x + width / 2,
    y: y + height / 2,
    width: 0,
    height: 0,
  });
  return ancestorsOf(screen, node).filter(
    (each) =>
      !isControl(each) &&
      surrounds(node.box, middleOf(each.box)) &&
      areaOf(each.box) <= 1.5 * areaOf(node.box) &&
      subtreeOf(screen, each).filter(isControl).length <= 1,
  );
}

function visibleNodes(screen: Screen): ScreenNode[] {
  const hasPopup = popupOf(screen) !== undefined;
  return screen.nodes.filter((node) => {
    const least = (textsOf(node)[0]?.length ?? 2) > 1 ? SLIVER : 0;
    const isCovered = hasPopup && node.coveredBy !== undefined;
    return !node.system && node.shown !== 0 && node.box.width > least && node.box.height > least && !isCovered;
  });
}

function readControl(screen: Screen, node: ScreenNode, inside: ScreenNode[]): Element {
  const role = roleOf(node, true);
  const wrappers = wrappersOf(screen, node);
  const isNamedInside = role !== 'field' && textsOf(node).length === 0;
  const bearers = [node, ...(isNamedInside ? inside : []), ...wrappers].filter((each) => textsOf(each).length > 0);
  return {
    node,
    role,
    lines: textsOf(node)[0]?.split('\n') ?? [],
    names: [...new Set(bearers.flatMap(namesOf))],
    namedBy: bearers[0],
    idNode: [node, ...wrappers].find(({ id }) => id),
    icon: node.icon,
  };
}

function readElements(screen: Screen): Element[] {
  const nodes = visibleNodes(screen);
  const controls = new Map<ScreenNode, Element>();
  const owners = new Map<ScreenNode, Element>();
  for (const node of nodes.filter((each) => isControl(each) || each.tappable)) {
    const inside = subtreeOf(screen, node).slice(1);
    // A detector around a whole form only takes the focus away, and a text in a button is part of the button.
    const isBackdrop = inside.some(isControl) && textsOf(node).length === 0 && !node.id && node.role !== 'field';
    if (isBackdrop || (!isControl(node) && owners.has(node))) continue;
    const control = readControl(screen, node, inside);
    controls.set(node, control);
    // A field's node can swallow the whole section around it.
    if (!inside.some((each) => each.role === 'field')) for (const each of inside) owners.set(each, control);
  }
  const popup = popupOf(screen);
  const taken = new Set([...controls.values()].flatMap(({ idNode }) => idNode ?? []));
  const elements = nodes.flatMap((node): Element[] => {
    const control = controls.get(node);
    if (control) return [control];
    const [text] = node.role === 'dialog' || node === popup ? [] : textsOf(node);
    if (taken.has(node) || (text === undefined && !node.id)) return [];
    const idNode = node.id ? node : wrappersOf(screen, node).find(({ id }) => id);
    const names = text === undefined ? [] : namesOf(node);
    const lines = text?.split('\n') ?? [];
    return [{ node, role: roleOf(node, false), lines, names, namedBy: node, idNode, owner: owners.get(node) }];
  });

  addCaptions([...controls.values()], elements.filter(isText));
  addStepperSigns([...controls.values()], elements.filter(isText));
  return elements;
}

const known = new WeakMap<Screen, Element[]>();

export function elementsOf(screen: Screen): Element[] {
  const elements = known.get(screen) ?? readElements(screen);
  known.set(screen, elements);
  return elements;
}

export function isLoading(screen: Screen): boolean {
  return screen.nodes.some(isLoadingIndicator) || elementsOf(screen).length === 0;
}

/** What tells an element from one on another capture, wherever it has moved. */
export function identityOf(element: Element): string {
  const { role, names, lines, caption } = element;
  // A field's label gains its hint as a second line, or moves to another attribute, once it has had focus.
  return JSON.stringify([role, idOf(element), role === 'field' ? (caption?.names[0] ?? lines[0]) : names]);
}

/** An element of an earlier capture, as it is on this one. */
export function sameElementOn(screen: Screen, element: Element): Element | undefined {
  const alike = elementsOf(screen).filter((other) => identityOf(other) === identityOf(element));
  const { x, y, width } = element.node.box;
  const isInPlace = ({ node: { box } }: Element): boolean => box.x === x && box.y === y;
  // A field may show its label only once it has had focus, and a dropdown is called by its choice.
  const mayBeRenamed = (other: Element): boolean =>
    other.role === element.role &&
    other.node.box.width === width &&
    (other.role === 'dropdown' || (other.role === 'field' && (other.names.length === 0 || element.names.length === 0)));
  const inPlace = alike.find(isInPlace) ?? elementsOf(screen).find((other) => isInPlace(other) && mayBeRenamed(other));
  return alike.length === 1 && element.names.length > 0
    ? alike[0]
    : (inPlace ?? (alike.length === 1 ? alike[0] : undefined));
}

/** Whether two captures show the same things in the same places and states. */
export function looksSame(a: Screen, b: Screen): boolean {
  const describe = (element: Element): unknown[] => {
    const { box, text, checked, selected, expanded, enabled } = element.node;
    return [identityOf(element), text, box, checked, selected, expanded, enabled];
  };
  return JSON.stringify(elementsOf(a).map(describe)) === JSON.stringify(elementsOf(b).map(describe));
}
