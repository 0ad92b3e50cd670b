import type { Failure, LogLine, Screen } from '@maestrosmith/contracts';
import type { StepFailure } from '../failure.ts';
import { nodesWithSecrets, withMaskedBoxes } from '../screen-secrets.ts';
import { probe } from './probe.ts';
import type { FlowState } from './step.ts';

const KEPT_LOG_LINES = 50;
const MAX_LINE_CHARS = 2000;

/** A picture in which no element shows a secret. */
export function withoutSecrets({ host, log }: FlowState, png: Uint8Array, screen: Screen): Uint8Array {
  const showing = nodesWithSecrets(screen, log.secrets);
  return showing.length === 0
    ? png
    : host.pictures.blankOut(
        png,
        showing.map(({ box }) => box),
        screen.width,
      );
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

/** Keeps whatever the device can still give. A dead one gives nothing, which must not hide the failure. */
export async function gatherEvidence(
  run: FlowState,
  { kind, message, at, nearest, selector }: StepFailure,
): Promise<Failure> {
  const { driver, log, policy } = run;
  const failure: Failure = { kind, message, at, nearest, logs: await recentLogs(run) };
  if (selector) {
    const { id, text, ...others } = selector;
    failure.sought = { id, text, narrowed: Object.keys(others).length > 0, selector };
  }
  if (run.job.options.probe) failure.earlierScreen = policy.earlierScreen;
  const screen = await driver.capture({ aiming: true }).catch(() => policy.latestScreen);
  if (!screen) return failure;
  failure.screen = withMaskedBoxes(screen, log.secrets);
  const tree = new TextEncoder().encode(JSON.stringify(log.secrets.maskAll(failure.screen), null, 1));
  await log.attach('failure.json', 'application/json', tree);
  const png = await driver.screenshot().catch(() => undefined);
  if (png) failure.screenshot = await log.attach('failure.png', 'image/png', withoutSecrets(run, png, screen));
  if (run.job.options.probe && kind === 'not_found' && selector) failure.probe = await probe(run, selector);
  return failure;
}
