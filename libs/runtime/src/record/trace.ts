// Turns what a tracer has noted into a trace, once the flow is over and all its secrets are known.
import type {
  FlowTrace,
  RecordedScreen,
  RecordedTarget,
  Screen,
  ScreenNode,
  TracedCommand,
} from '@maestrosmith/contracts';
import type { DriverLogLine } from '../driver.ts';
import { describeCommand } from '../interpreter/describe.ts';
import type { FlowState } from '../interpreter/step.ts';
import { withMaskedBoxes } from '../screen-secrets.ts';
import { captionOf } from '../screen-tree.ts';
import type { Secrets } from '../secrets.ts';
import { toCommandEffect } from './effects.ts';
import { keyOf } from './keys.ts';
import { pairCommands } from './pairing.ts';
import type { NotedCommand, Tracer } from './tracer.ts';

const MAX_TEXT_CHARS = 300;
const TEXTS = ['id', 'text', 'label', 'hint'] as const;

/** A random text is hidden as it would never repeat. */
function secretsOf({ log }: FlowState, commands: NotedCommand[]): Secrets {
  const secrets = log.secrets.copy();
  for (const { command, typed } of commands)
    if (typed !== undefined && typeof command !== 'string' && command.name.startsWith('inputRandom'))
      secrets.add(typed);
  return secrets;
}

/** The same screen, if it holds no secret and no long text. Its nodes keep their places. */
export function fitToKeep(screen: Screen, secrets: Secrets): Screen {
  const clean = (text: string): string => secrets.mask(text).slice(0, MAX_TEXT_CHARS).toWellFormed();
  const cleanNode = (node: ScreenNode): ScreenNode =>
    TEXTS.reduce((kept, key) => {
      const text = node[key] && clean(node[key]);
      return text === node[key] ? kept : { ...kept, [key]: text };
    }, node);
  const nodes = withMaskedBoxes(screen, secrets).nodes.map(cleanNode);
  const url = screen.url && secrets.mask(screen.url);
  return url === screen.url && nodes.every((node, at) => node === screen.nodes[at])
    ? screen
    : { ...screen, nodes, url };
}

/** A check passes on the first capture that has its element, which may be half-way through a transition. */
function atRest({ policy }: FlowState, noted: NotedCommand): Pick<NotedCommand, 'screen' | 'target'> {
  const { input, follows, target, selectors } = noted;
  const screen = follows?.input?.after;
  if (input || !screen || !target || !selectors[0]) return noted;
  const [later] = policy.matcher.find(screen, selectors[0]);
  return later && later.id === target.id && captionOf(later) === captionOf(target) ? { screen, target: later } : noted;
}

function errorsOf({ log }: FlowState, lines: DriverLogLine[], { step, input }: NotedCommand, until: number): string[] {
  const since = Math.floor(input?.sentAt ?? Infinity);
  const logged = lines.filter(
    ({ source, level, time }) => source === 'app' && level === 'error' && time >= since && time < until,
  );
  const thrown = log.incidents.filter((incident) => incident.kind === 'exception' && incident.step === step);
  return [...logged.map(({ text }) => text.replace(/^Uncaught /, '')), ...thrown.map(({ text }) => text)];
}

/** An icon costs a screenshot, so it is read once and then carried from record to record. */
function withKnownIcon(target: RecordedTarget, known: RecordedTarget | undefined): RecordedTarget {
  const isSame = known?.names.length === 0 && target.names.length === 0;
  return isSame ? { ...target, icon: target.icon ?? known.icon } : target;
}

export async function traceOf(run: FlowState, { commands: noted, green }: Tracer): Promise<FlowTrace> {
  const { host, driver, icons } = run;
  const secrets = secretsOf(run, noted);
  const mask = (text: string): string => secrets.mask(text);
  const lines = await driver.logs().catch(() => []);
  const kept = new Map<Screen, { screen: Screen; index: number }>();
  const indexes = new Map<string, number>();
  const screens: RecordedScreen[] = [];

  function keep(captured: Screen): { screen: Screen; index: number } {
    const known = kept.get(captured);
    if (known) return known;
    const screen = fitToKeep(captured, secrets);
    const described = host.describer.screen(screen);
    const json = JSON.stringify(described);
    const entry = { screen, index: indexes.get(json) ?? screens.push(described) - 1 };
    indexes.set(json, entry.index);
    kept.set(captured, entry);
    return entry;
  }

  const commands: TracedCommand[] = [];
  for (const [at, each] of noted.entries()) {
    const { command, step, failed, input, typed, picture } = each;
    const { screen, target } = atRest(run, each);
    const on = screen && keep(screen);
    const node = target && on?.screen.nodes[screen?.nodes.indexOf(target) ?? -1];
    const icon = screen && target && picture && (await icons.readOne(picture, screen, target));
    const nextInputAt = noted.slice(at + 1).find((later) => later.input)?.input?.sentAt ?? Infinity;
    commands.push({
      key: keyOf(each, typed === undefined ? undefined : mask),
      command: typeof command === 'string' ? command : command.name,
      description: typeof command === 'string' ? command : mask(describeCommand(command)),
      target: on && node && { ...host.describer.target(on.screen, node), ...(icon && { icon }) },
      screen: on?.index,
      after: input?.after && keep(input.after).index,
      effect:
        input &&
        toCommandEffect(driver.takeDeeds && input.deeds, errorsOf(run, lines, each, Math.floor(nextInputAt)), mask),
      step,
      failed,
    });
  }
  const pairs = green ? pairCommands({ commands, screens }, green) : [];
  return {
    platform: driver.platform,
    commands: commands.map(({ target, ...command }, at) => ({
      ...command,
      target: target && withKnownIcon(target, green?.commands[pairs[at] ?? -1]?.target),
      green: pairs[at],
    })),
    screens,
  };
}
