import type { NearMatch, Screen, ScreenNode } from '@maestrosmith/contracts';
import { type Command, type Fields, type Flow, type PlainMap, toPlainMap } from '@maestrosmith/flow';
import { idsIn } from '@maestrosmith/generate';
import { escapeRegex, literalOf } from '@maestrosmith/registry';
import { captionOf, controlOf, subtreeOf } from '@maestrosmith/runtime';
import { type FailedRun, isAction, type Openings, type Successor } from './diagnose/finding.ts';
import { registryRenames, successorsOn } from './diagnose/successors.ts';
import type { FlowSet } from './flow-set.ts';

/** A failure, with the flows that it happened in. */
export interface Situation {
  flows: FlowSet;
  run: FailedRun;
  openings: Openings;
}

/** One key of a selector, and what code has found that it may become. */
export interface Swap {
  key: 'id' | 'text';
  from: string;
  /** The ways to name the new element, best first. */
  to: PlainMap[];
  /** It holds in every file, and not only from the failing step on. */
  everywhere?: boolean;
}

/** The selector by which a command finds the element that it works on or waits for. */
export function mainSelector({ spec, args }: Command): Fields | undefined {
  return spec.takesSelector ? args : (args.fields('element') ?? args.fields('from') ?? args.fields('visible'));
}

/** Without the keys that only say how to tap. */
export function matchingKeys(selector: Fields): PlainMap {
  const tapKeys = /^(?:point|repeat|delay|retryTapIfNoChange|waitUntilVisible|waitToSettleTimeoutMs|label|optional)$/;
  return Object.fromEntries(Object.entries(toPlainMap(selector)).filter(([key]) => !tapKeys.test(key)));
}

/** A scroll that only brings the next tap's target into view is no expectation. */
export function worksControl(flow: Flow, command: Command): boolean {
  if (command.name !== 'scrollUntilVisible') return isAction(command.name);
  const next = flow.allCommands[flow.allCommands.indexOf(command) + 1];
  const [own, other] = [command, next].map((each) => each && mainSelector(each));
  return isAction(next?.name) && own?.text('text') === other?.text('text') && own?.text('id') === other?.text('id');
}

export function selectorsFor(screen: Screen | undefined, node: ScreenNode): PlainMap[] {
  const inside = screen?.nodes.includes(node) ? subtreeOf(screen, node) : [node];
  const caption = inside
    .map((each) => captionOf(each.role === 'field' ? { ...each, text: undefined } : each))
    .find(Boolean);
  const id = node.id ?? (screen?.nodes.includes(node) ? controlOf(screen, node).id : undefined);
  const byId = id === undefined || id === caption ? [] : [{ id: escapeRegex(id) }];
  // A count in a label will not stay as it is, and Maestro's web driver deletes a line break.
  const byText =
    caption === undefined ? [] : [{ text: caption.split('\n').map(escapeRegex).join('\\s*').replace(/\d+/g, '\\d+') }];
  return caption !== undefined && /[\d\n]/.test(caption) ? [...byId, ...byText] : [...byText, ...byId];
}

function swapFor(screen: Screen | undefined, selector: Fields, { key, node }: Successor): Swap[] {
  const from = selector.text(key);
  const to =
    key === 'id'
      ? [{ id: escapeRegex(node.id ?? '') }]
      : selectorsFor(screen, node).filter((way) => !('id' in way && selector.has('id')));
  return from === undefined || from.includes('${') || to.length === 0 ? [] : [{ key, from, to }];
}

/** For each element that the missing one may have become. */
export function swapsAtFailure({ flows, run: { failure }, openings }: Situation): Swap[] {
  const at = failure.at && flows.commandAt(failure.at);
  const selector = at && mainSelector(at.command);
  const screenOf = ({ node }: Successor): Screen | undefined =>
    [failure.screen, ...(failure.probe?.views ?? []).map(({ screen }) => screen)].find((screen) =>
      screen?.nodes.includes(node),
    );
  const usable = (openings.successors ?? []).filter(
    ({ key }) => key === 'id' || (at && worksControl(at.file.flow, at.command)),
  );
  return selector ? usable.flatMap((successor) => swapFor(screenOf(successor), selector, successor)) : [];
}

/** An app renames ids in batches, and there are only two attempts: so also those that the registry or this screen shows. */
export function furtherSwaps({ flows, run }: Situation): Swap[] {
  const written = new Map(flows.files.flatMap(({ flow }) => idsIn(flow)).map((id) => [literalOf(id) ?? id, id]));
  const swaps = [...registryRenames(run, [...written.keys()])].map(([from, to]): Swap => ({
    key: 'id',
    from: written.get(from) ?? from,
    to: [{ id: escapeRegex(to) }],
    everywhere: true,
  }));
  const { screen, at: place } = run.failure;
  const at = place && flows.commandAt(place);
  if (!screen || !at) return swaps;
  const { allCommands } = at.file.flow;
  for (const command of allCommands.slice(allCommands.indexOf(at.command))) {
    const selector = mainSelector(command);
    if (!selector) {
      if (/^input|^eraseText$|^hideKeyboard$/.test(command.name)) continue;
      break;
    }
    const [id, text, acting] = [selector.text('id'), selector.text('text'), isAction(command.name)];
    const present = screen.nodes.find((node) =>
      id === undefined ? [node.text, node.label, node.hint].includes(literalOf(text ?? '')) : node.id === literalOf(id),
    );
    const [only, rival] = present ? [] : successorsOn(screen, { id, text, narrowed: false }, acting, run);
    if (only && !rival && command !== at.command && (acting || only.key === 'id'))
      swaps.push(...swapFor(screen, selector, only));
    const node = present ?? only?.node;
    // Any other tap may lead to another screen.
    if (acting && !(node && /field|toggle/.test(controlOf(screen, node).role ?? ''))) break;
  }
  return swaps;
}

/** The keys that single out one of several matches, best first. */
export function narrowingsFor(candidates: NearMatch[], wanted: NearMatch): PlainMap[] {
  const index = candidates.toSorted((a, b) => a.box.y - b.box.y || a.box.x - b.box.x).indexOf(wanted);
  const hasOwnId = wanted.id !== undefined && candidates.filter(({ id }) => id === wanted.id).length === 1;
  return [...(hasOwnId ? [{ id: escapeRegex(wanted.id ?? '') }] : []), { index }];
}
