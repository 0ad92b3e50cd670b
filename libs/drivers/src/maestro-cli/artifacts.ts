import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Failure } from '@maestrosmith/contracts';
import { relativeName } from '@maestrosmith/flow';
import type { FlowLog } from '@maestrosmith/runtime';
import { type MaestroNode, readHierarchy } from './hierarchy.ts';

interface Executed {
  metadata?: {
    status?: string;
    depth?: number;
    artifacts?: { type: string; path: string }[];
    evaluatedCommand?: Record<string, { env?: Record<string, string> } | undefined>;
  };
}

interface Manifest {
  entries?: { kind: string; metadata?: { message?: string } }[];
}

export interface Evidence extends Pick<Failure, 'screen' | 'screenshot'> {
  crash?: string;
}

async function filesUnder(folder: string): Promise<string[]> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  return names.sort().map((name) => path.join(folder, name));
}

/** Evidence is a help, so a file that is missing or cut off does not change the verdict. */
async function readJson<Content>(file: string): Promise<Content | undefined> {
  try {
    return JSON.parse(await readFile(file, 'utf8')) as Content;
  } catch {
    return undefined;
  }
}

/** The innermost step of the failure that ended the flow. Earlier failures were tried again. */
function fatalStep(steps: Executed[]): Executed | undefined {
  const failed = (step?: Executed): boolean => step?.metadata?.status === 'FAILED';
  const start = steps.findIndex((step) => failed(step) && !step.metadata?.depth);
  if (start < 0) return undefined;
  const end = steps.findIndex((step, at) => at > start && !step.metadata?.depth);
  return steps.slice(start, end < 0 ? undefined : end).findLast(failed);
}

/** Keeps the flow's own screenshots and videos, and gives what Maestro kept of a failure. */
export async function collectArtifacts(output: string, copies: string, log: FlowLog): Promise<Evidence> {
  const files = await filesUnder(output);
  const commands = files.find((file) => path.basename(file) === 'commands.json');
  if (commands === undefined) return {};
  const folder = path.dirname(commands);
  const read = await readJson<Executed[]>(commands);
  const steps = Array.isArray(read) ? read : [];
  // Only Maestro knows what a variable with an expression came to.
  for (const { metadata } of steps)
    for (const command of Object.values(metadata?.evaluatedCommand ?? {})) log.secrets.learn(command?.env ?? {});

  for (const file of files) {
    const [, name, type] =
      /^(?:takeScreenshot|startRecording)\/(.+\.(png|mp4))$/.exec(relativeName(folder, file)) ?? [];
    // Maestro does not tell what was on the screen meanwhile.
    if (type === 'mp4' && !log.secrets.isEmpty)
      log.warn(`${name} was not kept, as it may show a secret. Record with the built-in executor, or with no secret.`);
    else if (name) await log.attach(name, type === 'png' ? 'image/png' : 'video/mp4', await readFile(file));
  }
  const fatal = fatalStep(steps);
  if (fatal)
    for (const file of await filesUnder(copies))
      if (file.endsWith('_diff.png')) await log.attach(path.basename(file), 'image/png', await readFile(file));

  const kept = (kind: string): string | undefined => {
    const name = fatal?.metadata?.artifacts?.find(({ type }) => type === kind)?.path;
    return files.find((file) => relativeName(folder, file) === name);
  };
  const [picture, hierarchy] = [kept('SCREENSHOT'), kept('SCREEN_HIERARCHY')];
  const root = hierarchy === undefined ? undefined : await readJson<MaestroNode>(hierarchy);
  const manifest = await readJson<Manifest>(path.join(folder, 'manifest.json'));
  const crash = manifest?.entries?.find(({ kind }) => kind === 'CRASH_REPORT');
  return {
    // Its own name holds a part of the step's text, which may be a secret cut too short to be masked.
    screenshot: picture && (await log.attach('failure.png', 'image/png', await readFile(picture))),
    screen: root && readHierarchy(root),
    crash: crash && (crash.metadata?.message ?? 'Maestro gave no cause'),
  };
}
