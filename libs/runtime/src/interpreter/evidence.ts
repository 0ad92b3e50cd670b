import type { Failure, Glimpse, LogLine, Screen } from '@maestrosmith/contracts';
import type { StepFailure } from '../failure.ts';
import { nodesWithSecrets, secretsUnder, withMaskedBoxes } from '../screen-secrets.ts';
import { probe } from './probe.ts';
import type { FlowState } from './step.ts';

const KEPT_LOG_LINES = 50;
const MAX_LINE_CHARS = 2000;
const KEPT_TAP_SCREENS = 20;
const MAX_GLIMPSED_TEXTS = 5;
const MAX_QUOTED_CHARS = 200;

/** The page under a dialog or a menu is still drawn, though no capture has it. */
export function screensUnder({ host, policy }: FlowState, screen: Screen, earlier = policy.inputScreens): Screen[] {
  const isPage = (shown: Screen): boolean => !host.describer.screen(shown).popup;
  return isPage(screen) ? [] : earlier.slice(Math.max(0, earlier.findLastIndex(isPage)));
}

/** A picture in which no element shows a secret. `earlier` are the screens that the last inputs were sent to. */
export function withoutSecrets(run: FlowState, png: Uint8Array, screen: Screen, earlier?: Screen[]): Uint8Array {
  const { host, log } = run;
  if (log.secrets.isEmpty) return png;
  const below = screensUnder(run, screen, earlier);
  const boxes = [
    ...nodesWithSecrets(screen, log.secrets).map(({ box }) => box),
    ...secretsUnder(screen, below, log.secrets),
  ];
  return boxes.length === 0 ? png : host.pictures.blankOut(png, boxes, screen.width);
}

export async function recentLogs({ driver, log }: FlowState): Promise<LogLine[]> {
  const ofApp = (await driver.logs().catch(() => []))
    .map(({ time, text, ...line }) => ({
      ...line,
      atMs: Math.round(time - log.startedAt),
      text: log.secrets.mask(text).slice(0, MAX_LINE_CHARS),
    }))
    .filter(({ atMs }) => atMs >= 0);
  const lines = [...ofApp, ...log.printed].sort((a, b) => a.atMs - b.atMs);
  // A chatty app must not push its own errors out.
  const kept = new Set([
    ...lines.filter(({ level }) => level === 'error').slice(-KEPT_LOG_LINES),
    ...lines.slice(-KEPT_LOG_LINES),
  ]);
  return lines.filter((line) => kept.has(line));
}

/** Keeps a screen's tree, and its picture if there is one. */
async function attachScreen(
  run: FlowState,
  name: string,
  captured: Screen,
  png: Uint8Array | undefined,
): Promise<{ screen: Screen; screenshot?: string }> {
  const { log } = run;
  const screen = withMaskedBoxes(captured, log.secrets);
  const tree = new TextEncoder().encode(JSON.stringify(log.secrets.maskAll(screen), null, 1));
  await log.attach(`${name}.json`, 'application/json', tree);
  return {
    screen,
    screenshot: png && (await log.attach(`${name}.png`, 'image/png', withoutSecrets(run, png, captured))),
  };
}

async function glimpsesOf(run: FlowState): Promise<Glimpse[]> {
  const { log, tracer } = run;
  const glimpses: Glimpse[] = [];
  for (const { step, at, gone, screen, picture } of tracer?.passingTexts.glimpsed ?? []) {
    // One box of a code is a piece of a secret, which no mask would know.
    const hidden = new Set(nodesWithSecrets(screen, log.secrets).map(({ text }) => text));
    const texts = [...new Set(gone)]
      .filter((text) => log.secrets.isIn(text) || !hidden.has(text))
      .slice(0, MAX_GLIMPSED_TEXTS)
      .map((text) => log.secrets.mask(text).slice(0, MAX_QUOTED_CHARS).toWellFormed());
    if (texts.length === 0) continue;
    const kept = await attachScreen(run, `glimpse-${glimpses.length + 1}`, screen, picture);
    glimpses.push({ step, atMs: Math.round(at - log.startedAt), texts, ...kept });
  }
  return glimpses;
}

function describeGlimpse({ step, texts }: Glimpse): string {
  const quoted = texts.map((text) => `"${text.replace(/\s+/g, ' ')}"`).join(', ');
  return `For a moment after ${step > 0 ? `step ${step}` : 'the start'}, the screen showed ${quoted}.`;
}

async function tapScreensOf({ tracer, log, icons }: FlowState): Promise<Failure['tapScreens']> {
  const taps = tracer?.commands.filter(({ input, typed }) => input && typed === undefined) ?? [];
  const kept: Failure['tapScreens'] = [];
  for (const { step, screen, picture } of taps.slice(-KEPT_TAP_SCREENS))
    if (screen)
      kept.push({
        step,
        screen: withMaskedBoxes(picture ? await icons.addFrom(picture, screen) : screen, log.secrets),
      });
  return kept;
}

/** Keeps whatever the device can still give. A dead one gives nothing, which must not hide the failure. */
export async function gatherEvidence(
  run: FlowState,
  { kind, message, at, nearest, selector }: StepFailure,
): Promise<Failure> {
  const { driver, policy, tracer } = run;
  const failure: Failure = { kind, message, at, nearest, logs: await recentLogs(run) };
  if (selector) {
    const { id, text, ...others } = selector;
    failure.sought = { id, text, narrowed: Object.keys(others).length > 0, selector };
  }
  if (run.job.options.probe) failure.earlierScreen = policy.earlierScreen;
  failure.deadTap = policy.waits.deadTap;
  const glimpses = await glimpsesOf(run);
  if (glimpses.length > 0) {
    failure.glimpses = glimpses;
    failure.message = [message, ...glimpses.map(describeGlimpse)].join(' ');
  }
  if (run.job.options.probe) failure.tapScreens = await tapScreensOf(run);
  const captured = await driver.capture({ aiming: true }).catch(() => policy.latestScreen);
  if (!captured) return failure;
  const png = await driver.screenshot().catch(() => undefined);
  const screen = tracer && png && !captured.asking ? await run.icons.add(captured, false) : captured;
  tracer?.noteFailure(screen);
  Object.assign(failure, await attachScreen(run, 'failure', screen, png));
  if (run.job.options.probe && kind === 'not_found' && selector) failure.probe = await probe(run, selector);
  return failure;
}
