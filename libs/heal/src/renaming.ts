// Carries what a run has shown over to the commands that it did not get to.
import type { RecordedElement } from '@maestrosmith/contracts';
import type { Command } from '@maestrosmith/flow';
import { describeCommand } from '@maestrosmith/runtime';
import { diffArrays } from 'diff';
import { selectorOf, worksControl } from './commands.ts';
import { headOf, isSameBox, isSameElement, isToast, nameOf, sortOf } from './compare/elements.ts';
import { follow } from './compare/following.ts';
import type { Pair } from './compare/pairing.ts';
import { Renames } from './compare/renames.ts';
import { originsOf, type Runs, type Scene, sceneOf } from './compare/runs.ts';
import type { FlowSet } from './flow-set.ts';
import type { Mend } from './rewriting.ts';

interface Rename extends Pair {
  /** The title of its screen. */
  title?: string;
}

function harmlessIn(renames: Renames): Rename[] {
  const { pairs, green } = renames.pairing;
  return pairs
    .filter((pair) => nameOf(pair.green) !== nameOf(pair.red) || pair.green.id !== pair.red.id)
    .filter((pair) => renames.ofLooks(pair) === 'same' && renames.ofId(pair) === 'same')
    .map((pair) => ({ ...pair, title: green.title }));
}

/** An element of another capture, as it will be. The later lines of a card may have moved on since. */
function renamed(element: RecordedElement, title: string | undefined, known: Rename[]): Pair {
  const alike = known.filter(
    ({ green }) => sortOf(green) === sortOf(element) && green.id === element.id && headOf(green) === headOf(element),
  );
  const rename = alike.find(({ green }) => isSameBox(green, element)) ?? alike.find((each) => each.title === title);
  if (!rename) return { green: element, red: element, by: 'name' };
  const { green, red, by, lines } = rename;
  const rest = nameOf(element).slice(headOf(element).length);
  const isAsThen = nameOf(green) === nameOf(element);
  const names = isAsThen ? red.names : [headOf(red) + rest, ...(rest ? [headOf(red)] : [])];
  return { green: element, red: { ...element, id: red.id, names }, by, lines: isAsThen ? lines : undefined };
}

function expectedOn({ screen }: Scene, known: Rename[], { memory, pressed }: Runs): Renames {
  const pairs = screen.elements.map((element) => renamed(element, screen.title, known));
  const red = { ...screen, elements: pairs.map((pair) => pair.red) };
  return new Renames({ green: screen, red, pairs, gone: [], added: [] }, memory, pressed);
}

/** What each command saw in the green run. One that is not on record, such as a `runFlow`, gets the next one's screen. */
export function scenesOf(flows: FlowSet, { record, mended }: Runs): Map<Command, Scene | undefined> {
  const commands = flows.inOrder();
  const parts = diffArrays(
    commands.map(describeCommand),
    record.commands.map(({ description }) => description),
    { comparator: (own, recorded) => originsOf(own, mended).includes(recorded) },
  );
  const scenes = new Map<Command, Scene | undefined>();
  let own = 0;
  let next = 0;
  for (const { added, removed, count } of parts)
    for (let at = 0; at < count; at++) {
      const recorded = record.commands[removed ? next : next++];
      const command = added ? undefined : commands[own++];
      const scene = recorded && sceneOf(record.screens, recorded);
      const isOwn = !removed || mended.some(({ now, serves }) => serves && command && now === describeCommand(command));
      if (command) scenes.set(command, isOwn ? scene : scene && { screen: scene.screen });
    }
  return scenes;
}

export function followRenames(flows: FlowSet, runs: Runs, seen: Renames[]): Mend {
  const known = seen.flatMap(harmlessIn);
  const scenes = scenesOf(flows, runs);
  const passed = new Set(
    runs.moments.flatMap(({ place, red }) => (red.failed ? [] : (flows.commandAt(place)?.command ?? []))),
  );
  return {
    selector(selector, use, { command, file }) {
      const scene = scenes.get(command);
      const isOpen = use === 'absent' ? `${selector.text}`.startsWith('(?!') : !passed.has(command);
      // A new command that checks something has no element on record that it could follow.
      if (!scene || !isOpen || (use === 'element' && !scene.target)) return selector;
      const renames = expectedOn(scene, known, runs);
      const target = use === 'element' ? scene.target : undefined;
      return follow(selector, renames, target, !worksControl(file.flow, command)).selector;
    },
    twin: (selector) =>
      seen.reduce(
        (twin, { pairing }) => follow(twin, expectedOn({ screen: pairing.green }, known, runs)).selector,
        selector,
      ),
  };
}

/** What has pushed one element out of view has done so to those further on, and each attempt costs a run. */
export function pushedOutAfter(flows: FlowSet, runs: Runs, failed: Command): Command[] {
  const scenes = scenesOf(flows, runs);
  const order = flows.inOrder();
  const start = scenes.get(failed);
  const inView = runs.failing?.now?.screen.elements ?? [];
  const pushed: Command[] = [];
  let lowest = start?.target?.box.y ?? Infinity;
  for (const command of order.slice(order.indexOf(failed) + 1)) {
    const { screen, target } = scenes.get(command) ?? {};
    if (!screen || !target || screen.popup || !selectorOf(command)) continue;
    if (screen.title !== start?.screen.title || command.name === 'scrollUntilVisible') break;
    // A snackbar does not scroll.
    if (target.box.y <= lowest || isToast(screen, target) || inView.some((element) => isSameElement(element, target)))
      continue;
    lowest = target.box.y;
    pushed.push(command);
  }
  return pushed;
}
