import path from 'node:path';
import { chooseEngine, type Engine } from '@maestrosmith/claude';
import { GatewayHttp } from '@maestrosmith/client/transport';
import {
  type EngineName,
  type FlowReport,
  type GeneratedFlow,
  type Kept,
  keySchema,
  type Lessons,
  MaestroSmithError,
  MAX_PARALLEL_FLOWS,
  mergeLessons,
  parseInput,
  readSettings,
  type TestCase,
  type Usage,
} from '@maestrosmith/contracts';
import { agendaOf, type AppMap, type GenerateContext, generateFlow } from '@maestrosmith/generate';
import { readCatalog } from '@maestrosmith/project';
import type { Catalog } from '@maestrosmith/registry';
import { type AppAccess, neverTouching, secretsAmong, tellingOfRuns } from '@maestrosmith/runtime';
import { StepBook } from '@maestrosmith/steps';
import { numberOf } from './flags.ts';
import { GatewayClient, type RegistryOptions } from './gateway/gateway-client.ts';
import { RemoteBatches } from './gateway/remote-batch.ts';
import { RunFolder } from './runs/run-folder.ts';
import { speakersOn } from './runs/speakers.ts';
import { StepPictures } from './runs/step-pictures.ts';
import type { Target, TargetOptions } from './runs/target.ts';
import { replayFile, Replays } from './runs/replays.ts';
import { asLines, type Terminal } from './terminal.ts';

export interface MakerOptions extends RegistryOptions, Omit<TargetOptions, 'url'> {
  appId?: string;
  engine?: EngineName;
  assertions: boolean;
  /** The address of the app to verify on. */
  verify?: string;
  parallel?: string;
  force?: boolean;
  overwrite?: boolean;
}

export type Source = TestCase | string;
export type FlowMaker = (
  source: Source,
  context?: Pick<GenerateContext, 'calls' | 'beforeCall' | 'subflows' | 'otherCases' | 'map'> & { sheet?: string },
) => Promise<{ flow: GeneratedFlow; usage: Usage; kept?: Kept }>;

/** What flows are made with. A gateway has its own engine and registry. */
export interface Making {
  /** When verifying on this machine. */
  replays?: Replays;
  /** There too: runs a flow's file, and gives why it failed, if it did. */
  replay?: (file: string) => Promise<string | undefined>;
  /** How many cases are verified side by side. */
  browsers?: number;
  /** Whether those could have disturbed each other, through the app's server. */
  hasSentData?: () => boolean;
  appId: string;
  includeAssertions: boolean;
  engine?: Engine;
  catalog?: Catalog;
  map?: AppMap;
  /** The workspace's own, which a gateway is sent. */
  lessons: Lessons;
  /** With a gateway, it has the project's lessons too. */
  book: StepBook;
  /** The values of the secret variables. */
  secrets: string[];
  /** Where a gateway makes a whole suite. Not for verifying, which goes case by case. */
  batches?: RemoteBatches;
}

/** With no app id, the flow takes it from `-e APP_ID=...`, and a warning says so. */
export const APP_ID_VARIABLE = '${APP_ID}';

export function isVerifying({ verify, device }: MakerOptions): boolean {
  return verify !== undefined || device !== undefined;
}

function throughGateway(gateway: GatewayClient, making: Making, options: MakerOptions, app?: Target): FlowMaker {
  const { url, device, ...given } = app ?? {};
  const { appId, includeAssertions, book, lessons: stepBook } = making;
  return async (source, { subflows, otherCases, map, sheet } = {}) => {
    const lenders =
      typeof source === 'string' ? [] : agendaOf({ testCase: source, includeAssertions }, { book, otherCases }).lenders;
    const input =
      typeof source === 'string'
        ? { inputMethod: 'description' as const, description: source }
        : { inputMethod: 'test_case' as const, testCase: source };
    const { data, usage } = await gateway.generate({
      ...input,
      ...(app && { ...given, target: { url, device }, subflows: subflows && Object.fromEntries(subflows) }),
      stepBook,
      appMap: map?.moves.length ? map.toJSON() : undefined,
      otherCases: lenders,
      source: sheet,
      options: {
        appId,
        includeAssertions,
        projectId: gateway.projectId,
        engine: options.engine,
        force: options.force,
        overwrite: options.overwrite,
      },
    });
    const { kept, offer: _offer, ...flow } = data;
    return { flow, usage, kept };
  };
}

/** Gives `work` the way to make flows that the flags ask for: blind or on the live app, here or on a gateway. */
export async function withFlowMaker<Result>(
  options: MakerOptions,
  lessons: Lessons,
  terminal: Terminal,
  work: (makeFlow: FlowMaker, making: Making) => Promise<Result>,
): Promise<Result> {
  const parallel = numberOf('--parallel', options.parallel, 1, MAX_PARALLEL_FLOWS);
  const forApp = options.env ?? options.secret ?? options.screenSize ?? options.headed ?? parallel;
  if (!isVerifying(options) && forApp !== undefined)
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      '-e, --secret, --screen-size, --parallel and --headed are for the live app. Add --verify URL or --device ID.',
    );
  // Only verifying pays for loading the drivers.
  const runs = isVerifying(options) ? await import('./runs/target.ts') : undefined;
  const target = runs?.readTarget({ ...options, url: options.verify }, terminal);
  const gateway = GatewayClient.from(options, terminal);
  const catalog = readCatalog(options.registry);
  const given = parseInput(keySchema.optional(), options.appId, '--app-id');
  const appId = given || catalog?.registry.appId || (await gateway?.appId()) || options.verify || APP_ID_VARIABLE;
  if (target && appId === APP_ID_VARIABLE && target.env.APP_ID === undefined)
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      'Say which app to open on the device, with --app-id or --registry.',
    );
  const shared = { appId, includeAssertions: options.assertions };
  const book = new StepBook(gateway ? mergeLessons(await gateway.stepBook(), lessons) : lessons);
  const secrets = Object.values(secretsAmong(target?.env ?? {}, target?.secrets));
  const known = { ...shared, lessons, book, secrets };
  const settings = readSettings(terminal.env);
  if (gateway) {
    const http = new GatewayHttp(options.server ?? '', settings.MAESTROSMITH_TOKEN ?? '');
    const batches = target ? undefined : new RemoteBatches(http, gateway.projectId);
    return work(throughGateway(gateway, known, options, target), { ...known, batches, browsers: parallel });
  }

  const engine = await chooseEngine(settings, options.engine);
  const making = { ...known, engine, catalog };
  if (!runs)
    return work(
      (source, context) => generateFlow({ ...shared, source }, engine, { book, catalog, ...context }),
      making,
    );
  const browsers = options.device === undefined ? (parallel ?? runs.browsersAtOnce()) : 1;
  const signal = runs.interruptionOf(terminal);
  const say = (line: string): void => terminal.err(asLines([line]));
  return runs.withRunner(options, terminal, (runner) => {
    const [folder, replays, nextSpeaker] = [new RunFolder(), new Replays(), speakersOn(say)];
    const appFor = (saveArtifact: StepPictures['hold']): AppAccess =>
      runner.access({ ...target, catalog }, { signal, emit: () => {}, saveArtifact });
    const replay = (file: string): Promise<string | undefined> => {
      say(`Replaying ${path.basename(file)}`);
      const quiet = appFor(async () => {});
      return replayFile(neverTouching(quiet, book.controls.neverTouch), file);
    };
    return work(
      async (source, context) => {
        const [speaker, pictures] = [nextSpeaker(), new StepPictures(folder)];
        let lastRun: FlowReport | undefined;
        const app = tellingOfRuns(appFor(pictures.hold), (report) => (lastRun = report));
        speaker.say(`Verifying ${typeof source === 'string' ? 'the description' : source.title}`);
        const { flow, usage } = await generateFlow({ ...shared, source }, engine, {
          app,
          book,
          catalog,
          signal,
          values: Object.values(target?.env ?? {}),
          ...context,
          progress: (line) => speaker.say(`  ${line}`),
        }).finally(speaker.end);
        replays.claim(flow, lastRun);
        return { flow: await pictures.save(flow), usage };
      },
      { ...making, replays, replay, browsers, hasSentData: () => runner.hasSentData },
    );
  });
}
