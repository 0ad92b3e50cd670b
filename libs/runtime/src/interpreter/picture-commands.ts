import { posix } from 'node:path';
import { resolveBeside } from '@maestrosmith/flow';
import { StepFailure } from '../failure.ts';
import { withoutSecrets } from './evidence.ts';
import { Recording } from './recording.ts';
import { type CommandRules, lookupTime, numberOf, selectorOf, type Step, supported, textOf } from './step.ts';

const MAX_PICTURE_BYTES = 50 * 1024 * 1024;

async function artifactPath(step: Step): Promise<string> {
  const written = (await textOf(step, 'path')) ?? '';
  const path = posix.normalize(written.replaceAll('\\', '/'));
  if (written.trim() !== '' && !/^\.{0,2}(?:\/|$)|\/$|^[A-Za-z]:|[\x00-\x1f]/.test(path)) return path;
  throw new StepFailure(
    'invalid_flow',
    `"${written}" names no file inside the run's own folder. Write a name such as "login/home".`,
  );
}

/** `shareable` is the picture with secrets blanked out. */
async function takePicture(step: Step): Promise<{ png: Uint8Array; shareable: Uint8Array }> {
  const { policy, driver, host } = step.run;
  const cropOn = step.args.fields('cropOn');
  const found =
    cropOn &&
    (await policy.waits.atRest(await selectorOf(step, cropOn), { timeoutMs: lookupTime(step), touching: false }));
  const screen = await policy.waits.stillScreen();
  const cut = (png: Uint8Array): Uint8Array =>
    found ? host.pictures.crop(png, found.matches[0].box, screen.width) : png;
  const whole = await driver.screenshot();
  const [png, safe] = [cut(whole), withoutSecrets(step.run, whole, screen)];
  return { png, shareable: safe === whole ? png : cut(safe) };
}

async function takeScreenshot(step: Step): Promise<void> {
  const path = `${await artifactPath(step)}.png`;
  const { png, shareable } = await takePicture(step);
  step.run.screenshots.set(path, png);
  await step.run.log.attach(`takeScreenshot/${path}`, 'image/png', shareable);
}

async function assertScreenshot(step: Step): Promise<void> {
  const { job, host, log, screenshots } = step.run;
  const written = (await textOf(step, 'path')) ?? '';
  const path = /\.(?:png|jpe?g|gif|bmp)$/i.test(written) ? written : `${written}.png`;
  const [file, { tree }] = [resolveBeside(step.file.file, path), job.library];
  const expected =
    tree.kindOf(file) === 'file' ? tree.read(file, MAX_PICTURE_BYTES) : screenshots.get(posix.normalize(path));
  if (!expected)
    throw new StepFailure('assertion', `There is no picture "${path}" beside the flow. Make one with takeScreenshot.`);
  const threshold = await numberOf(step, 'thresholdPercentage');
  const { png, shareable } = await takePicture(step);
  const result = host.pictures.compare(expected, png);
  if ('mismatch' in result) throw new StepFailure('assertion', `The screen cannot match "${path}": ${result.mismatch}`);
  if (result.percentage >= threshold) return;
  // The difference would show what was blanked out.
  if (shareable === png) await log.attach(`${posix.parse(path).name}_diff.png`, 'image/png', result.diff);
  throw new StepFailure(
    'assertion',
    `The screen matches "${path}" in ${result.percentage.toFixed(1)}% of its pixels, and ${threshold}% is asked.`,
  );
}

/** Paint can move with no change in the tree, so this alone also compares pictures. */
async function waitForAnimationToEnd(step: Step): Promise<void> {
  const { policy, driver, host, log } = step.run;
  const deadline = host.clock.now() + (await numberOf(step, 'timeout'));
  let earlier: Uint8Array | undefined;
  do {
    await policy.waits.stillScreen(deadline - host.clock.now(), {}, earlier === undefined);
    const png = await log.spend('settling', () => driver.screenshot());
    const result = earlier && host.pictures.compare(earlier, png);
    if (result && 'percentage' in result && result.percentage >= 99.995) return;
    earlier = png;
  } while (host.clock.now() < deadline);
}

async function startRecording(step: Step): Promise<void> {
  const { run } = step;
  const path = await artifactPath(step);
  await run.recording?.end();
  const stop = supported(await run.driver.startRecording?.(), step);
  await new Recording(run, `startRecording/${path}.mp4`, stop).begin();
}

export const PICTURE_COMMANDS: CommandRules = {
  takeScreenshot: { act: takeScreenshot, passive: true, onScreen: true },
  assertScreenshot: { act: assertScreenshot, passive: true, onScreen: true },
  waitForAnimationToEnd: { act: waitForAnimationToEnd, onScreen: true },
  startRecording: { act: startRecording, passive: true, lacks: (driver) => !driver.startRecording && '' },
  stopRecording: { act: async ({ run }) => run.recording?.end(), passive: true },
};
