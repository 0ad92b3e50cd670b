import { type Box, MaestroSmithError, type RunEvent, type Screen } from '@maestrosmith/contracts';
import { type FlowFile, FlowLibrary, memoryPath, memoryTree, printMap } from '@maestrosmith/flow';
import type { FirstFlow, LiveApp } from '../app-access.ts';
import { type Driver, DriverError } from '../driver.ts';
import type { FlowOptions } from '../executor.ts';
import { StepFailure } from '../failure.ts';
import { FlowLog } from '../flow-log.ts';
import type { Host, RunOutput } from '../host.ts';
import { whyInvalid } from '../plan.ts';
import { withMaskedBoxes } from '../screen-secrets.ts';
import { Secrets } from '../secrets.ts';
import { appOf } from './app-commands.ts';
import { withoutSecrets } from './evidence.ts';
import { FlowRun } from './flow-run.ts';

const NAME = 'live.yaml';

export interface LiveAppParts {
  appId: string;
  options: FlowOptions;
  secrets: string[];
  driver: Driver;
  host: Host;
  output: RunOutput;
  firstFlow?: FirstFlow;
  /** For its artifacts. */
  folder?: string;
  signal: AbortSignal;
}

function load({ tree, file, name }: FirstFlow): { library: FlowLibrary; flow: FlowFile } {
  const library = new FlowLibrary(tree);
  const flow = library.load(file);
  const fault = whyInvalid(library, flow, name);
  if (fault) throw new MaestroSmithError('VALIDATION_ERROR', fault);
  return { library, flow };
}

/** Commands that come one by one run as those of a flow do, under the same policy. */
export function openLiveApp({
  appId,
  options,
  secrets,
  driver,
  host,
  output,
  firstFlow,
  folder = 'app',
  signal,
}: LiveAppParts): LiveApp {
  const read = (commands: string, files: Record<string, string> = {}): ReturnType<typeof load> => {
    const text = `${printMap({ appId }).join('\n')}\n---\n${commands.trim() ? commands : '[]'}\n`;
    return load({ tree: memoryTree({ ...files, [NAME]: text }), file: memoryPath(NAME), name: 'The commands' });
  };
  let warnings: string[] = [];
  const emit = (event: RunEvent): void => {
    if (event.type === 'warning' || event.type === 'interaction_retry_withheld') warnings.push(event.message);
    output.emit(event);
  };
  const parts = { clock: host.clock, output: { ...output, emit }, secrets: new Secrets(secrets), folder };
  const log = new FlowLog({ file: NAME, name: 'The live app', tags: [], properties: {} }, parts);
  const start = firstFlow ? load(firstFlow) : read('');
  let unplayed = firstFlow && start.flow;
  const job = { ...start, options: { ...options, tracing: false }, nameOf: () => NAME };
  const run = new FlowRun({ job, driver, host, log, signal });

  async function picture(boxes: Box[]): Promise<Uint8Array | undefined> {
    try {
      const [screen, png] = [await driver.capture({}), await driver.screenshot()];
      return host.pictures.numberBoxes(withoutSecrets(run, png, screen), boxes, screen.width);
    } catch (error) {
      // An app may forbid screenshots, or be gone. Its elements are worth having all the same.
      if (error instanceof DriverError || error instanceof StepFailure) return undefined;
      throw error;
    }
  }

  return {
    async perform(commands, { files, neverTouch = [] } = {}) {
      const { flow, library } = read(commands, files);
      run.policy.neverTouch = neverTouch;
      let screen: Screen | undefined;
      warnings = [];
      log.forgetWarnings();
      const failure = await run.attempt(async () => {
        const first = unplayed;
        unplayed = undefined;
        if (first) await run.runFile(first);
        run.job = { ...run.job, library };
        await run.runCommands(flow.flow.commands, flow);
        driver.expectApp?.(await appOf(run, flow));
        screen = await run.policy.waits.stillScreen(undefined, { aiming: true });
      });
      screen ??= failure?.screen ?? { width: 0, height: 0, nodes: [], source: '', partial: true };
      // A screenshot would cancel the browser's question.
      if (!screen.asking) screen = await run.icons.add(screen, flow.flow.commands.length === 0);
      return log.secrets.maskAll({ failure, screen: withMaskedBoxes(screen, log.secrets), warnings });
    },
    picture,
    async numberedScreenshot(boxes, name) {
      const png = await picture(boxes);
      return png && log.attach(`${name}.png`, 'image/png', png);
    },
    async close() {
      await run.close();
      await driver.close();
    },
  };
}
