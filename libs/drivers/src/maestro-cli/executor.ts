import { mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { type Failure, rootCause } from '@maestrosmith/contracts';
import { type FlowFile, withoutSemanticsScript } from '@maestrosmith/flow';
import type { Executor, FlowJob, FlowLog } from '@maestrosmith/runtime';
import { runProgram } from '../programs.ts';
import type { RunnerSetup } from '../run-request.ts';
import { collectArtifacts } from './artifacts.ts';
import { ConsoleSteps } from './console-steps.ts';
import { argumentFile, environmentFor, findMaestro } from './invocation.ts';
import { Layout } from './layout.ts';
import { readVerdict, shortened } from './verdict.ts';
import { MAESTRO_MIN_WIDTH, maestroScreenSize } from './window.ts';

/** Lets Maestro take its driver off the device. */
const GRACE_MS = 1000;

export interface MaestroTarget {
  /** By default Maestro chooses. It runs a web flow in its own browser whatever this says. */
  device?: string;
  viewport?: { width: number; height: number };
}

function targetOptions(setup: RunnerSetup, target: MaestroTarget, { flow, options }: FlowJob, log: FlowLog): string[] {
  const web = options.url !== undefined || flow.flow.header?.has('url');
  if (!web) return target.device === undefined ? [] : [`--device=${target.device}`];
  if (setup.headed) return [];
  const page = target.viewport ?? { width: 1280, height: 800 };
  if (page.width < MAESTRO_MIN_WIDTH)
    log.warn(`Maestro's page is ${MAESTRO_MIN_WIDTH} px wide, and not ${page.width}: Chrome has no narrower window.`);
  return ['--headless', `--screen-size=${maestroScreenSize(page)}`];
}

/** Maestro's messages quote expanded values, so the secret ones have to be known before it starts. */
function learnSecrets({ library, flow, options }: FlowJob, log: FlowLog): void {
  log.secrets.learn(options.env);
  const flows = new Set<FlowFile>([flow]);
  for (const file of flows) {
    for (const fields of [file.flow.header, ...file.flow.allCommands.map(({ args }) => args)])
      for (const [name, { value }] of fields?.fields('env')?.byName ?? [])
        if (typeof value !== 'object' && !String(value).includes('${')) log.secrets.learn({ [name]: String(value) });
    for (const command of file.flow.allCommands) flows.add(library.subflowOf(file, command) ?? file);
  }
}

/** Hands each flow to `maestro test`, for teams that want Maestro's own verdict. */
export async function openMaestroExecutor(
  setup: RunnerSetup,
  target: MaestroTarget,
  signal: AbortSignal,
): Promise<Executor> {
  const program = findMaestro(setup);

  async function runIn(folder: string, job: FlowJob, log: FlowLog): Promise<Failure | undefined> {
    const within = (name: string): string => path.join(folder, name);
    const [copies, output, report, variables] = [
      within('files'),
      within('output'),
      within('report.xml'),
      within('variables'),
    ];
    learnSecrets(job, log);
    const layout = new Layout(job, copies);
    await layout.addFlow(job.flow);
    await writeFile(variables, argumentFile(job.options.env), { mode: 0o600 });

    const steps = new ConsoleSteps(job, log, (text) => withoutSemanticsScript(layout.restoreNames(text)));
    const args = [
      '--verbose',
      'test',
      '--no-ansi',
      '--format=JUNIT',
      `--output=${report}`,
      `--debug-output=${output}`,
      '--flatten-debug-output',
      ...targetOptions(setup, target, job, log),
      `@${variables}`,
      layout.placeOf(job.flow.file),
    ];
    const onLine = (line: string): void => steps.read(line);
    const env = environmentFor(setup);
    const { code, stderr } = await runProgram(program, args, { env, cwd: folder, signal, graceMs: GRACE_MS, onLine });

    const junit = await readFile(report, 'utf8').catch(() => undefined);
    const fault = readVerdict(junit, code, stderr.trim() ? stderr : steps.otherLines.join('\n'));
    const { crash, ...evidence } = await collectArtifacts(output, copies, log);
    const message = shortened(log.secrets.mask(layout.restoreNames(fault?.message ?? '')));
    steps.finish(fault && message);
    if (junit !== undefined && log.step === 0)
      log.warn('This Maestro version did not log its steps, so none are listed.');
    if (!fault) return undefined;
    const cause = steps.failed?.marker ?? { kind: fault.kind, message };
    return {
      kind: crash === undefined ? cause.kind : 'app_crashed',
      message: crash === undefined ? cause.message : `The app crashed: ${crash}. ${message}`,
      at: steps.failed?.place,
      nearest: [],
      ...evidence,
      logs: log.printed,
    };
  }

  return {
    async execute(job, log) {
      let folder: string | undefined;
      try {
        // Maestro's messages name real paths, and the temporary folder may be behind a link.
        folder = await realpath(await mkdtemp(path.join(tmpdir(), 'maestrosmith-maestro-')));
        return await runIn(folder, job, log);
      } catch (error) {
        signal.throwIfAborted();
        const message = `The Maestro CLI could not be run: ${rootCause(error).replace(/\.$/, '')}. Check that "maestro test" works by itself.`;
        return { kind: 'device', message, nearest: [], logs: [] };
      } finally {
        if (folder !== undefined)
          await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
      }
    },
    close: async () => {},
  };
}
