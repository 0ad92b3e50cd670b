import { MaestroSmithError, type RunEvent, type Screen } from '@maestrosmith/contracts';
import { type FlowFile, FlowLibrary, memoryPath, memoryTree, printMap } from '@maestrosmith/flow';
import type { LiveApp } from '../app-access.ts';
import type { Driver } from '../driver.ts';
import type { FlowOptions } from '../executor.ts';
import { FlowLog } from '../flow-log.ts';
import type { Host, RunOutput } from '../host.ts';
import { whyInvalid } from '../plan.ts';
import { Secrets } from '../secrets.ts';
import { FlowRun } from './flow-run.ts';

const NAME = 'live.yaml';

export interface LiveAppParts {
  appId: string;
  options: FlowOptions;
  secrets: string[];
  driver: Driver;
  host: Host;
  output: RunOutput;
  /** For its artifacts. */
  folder?: string;
  signal: AbortSignal;
}

/** Commands that come one by one run as those of a flow do, under the same policy. */
export function openLiveApp({
  appId,
  options,
  secrets,
  driver,
  host,
  output,
  folder = 'app',
  signal,
}: LiveAppParts): LiveApp {
  const read = (commands: string): { library: FlowLibrary; flow: FlowFile } => {
    const library = new FlowLibrary(
      memoryTree({ [NAME]: `${printMap({ appId }).join('\n')}\n---\n${commands.trim() ? commands : '[]'}\n` }),
    );
    const flow = library.load(memoryPath(NAME));
    const fault = whyInvalid(library, flow, 'The commands');
    if (fault) throw new MaestroSmithError('VALIDATION_ERROR', fault);
    return { library, flow };
  };
  let warnings: string[] = [];
  const emit = (event: RunEvent): void => {
    if (event.type === 'warning' || event.type === 'interaction_retry_withheld') warnings.push(event.message);
    output.emit(event);
  };
  const parts = { clock: host.clock, output: { ...output, emit }, secrets: new Secrets(secrets), folder };
  const log = new FlowLog({ file: NAME, name: 'The live app', tags: [], properties: {} }, parts);
  const run = new FlowRun({ job: { ...read(''), options, nameOf: () => NAME }, driver, host, log, signal });

  return {
    async perform(commands) {
      const { flow } = read(commands);
      let screen: Screen | undefined;
      warnings = [];
      log.forgetWarnings();
      const failure = await run.attempt(async () => {
        await run.runCommands(flow.flow.commands, flow);
        screen = await run.policy.waits.stillScreen(undefined, { aiming: true });
      });
      screen ??= failure?.screen ?? { width: 0, height: 0, nodes: [], source: '', partial: true };
      return log.secrets.maskAll({ failure, screen, warnings });
    },
    async close() {
      await run.close();
      await driver.close();
    },
  };
}
