import path from 'node:path';
import {
  countVerdicts,
  fallsShort,
  generateRequestSchema,
  type Lessons,
  MaestroSmithError,
  otherWarnings,
  parseInput,
  placeOfStep,
  readSettings,
  shortfallsOf,
  type Usage,
  VERDICTS,
} from '@maestrosmith/contracts';
import { type CostEstimate, OtherCases } from '@maestrosmith/generate';
import { diskTree, readLessons } from '@maestrosmith/project';
import { layOutSuite, refuseUnpricedBudget, SUMMARY_FILE } from '@maestrosmith/suite';
import { AppMapFile } from '../app-map-file.ts';
import { type FlowMaker, isVerifying, type MakerOptions, type Making, withFlowMaker } from '../flow-maker.ts';
import { entriesOf, isRemoved } from '../suite/entries.ts';
import { Ledger, withWorkspaceLock } from '../suite/ledger.ts';
import { estimateOf, makeSuite, type SuiteWork } from '../suite/make-suite.ts';
import { estimateRemotely, makeSuiteRemotely } from '../suite/remote-suite.ts';
import { Replies } from '../suite/replies.ts';
import { readSuite, type Sheet } from '../suite/sources.ts';
import { readOwnSubflows, withoutCopies } from '../suite/subflows.ts';
import { writeSuite, type WrittenFlow, type WrittenSuite } from '../suite/write-suite.ts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';
import type { ReadFlags } from './cases.ts';

/** A bigger suite has its warnings in the summary file alone. */
const MAX_FLOWS_WARNED_OF = 20;

export interface GenerateOptions extends MakerOptions, ReadFlags {
  description?: string;
  out?: string;
  estimate?: boolean;
  budget?: string;
  halfPrice?: boolean;
}

interface Generated extends WrittenSuite {
  usage: Usage;
  warnings: string[];
  failed: { caseId?: string; title: string; error: string }[];
}

function wrongCall(message: string): MaestroSmithError {
  return new MaestroSmithError('VALIDATION_ERROR', message);
}

function summarise({ flows, usage, failed }: Generated): string {
  const counts = countVerdicts(flows.map(({ verdict }) => verdict));
  const verdicts = VERDICTS.filter((verdict) => counts[verdict] > 0).map((verdict) => `${counts[verdict]} ${verdict}`);
  const cached = flows.filter((flow) => flow.cached && !flow.kept).length;
  const kept = flows.filter((flow) => flow.kept).length;
  const parts = [
    `${count(flows.length, 'flow')}${verdicts.length > 0 ? `: ${verdicts.join(', ')}` : ''}`,
    ...(cached > 0 ? [`${cached} cached`] : []),
    ...(kept > 0 ? [`${kept} kept`] : []),
    ...(failed.length > 0 ? [`${count(failed.length, 'case')} failed`] : []),
  ];
  return `${parts.join('; ')} (engine ${flows[0]?.engine ?? 'none'}${usage.costUsd > 0 ? `, USD ${usage.costUsd.toFixed(4)}` : ''})`;
}

function notesOn(flow: WrittenFlow): string[] {
  const notes = [
    ...shortfallsOf(flow).map(
      ({ verdict, order, text, reason }) => `${verdict}: ${placeOfStep(order, flow.steps)}: "${text}". ${reason}`,
    ),
    ...flow.steps.flatMap(({ order, screen }) =>
      screen?.screenshot ? `the screen of step ${order}: ${screen.screenshot}` : [],
    ),
    ...otherWarnings(flow).map((warning) => `warning: ${warning}`),
  ];
  return notes.map((note) => `${flow.name}: ${note}`);
}

function outcomeOf(generated: Generated, options: GenerateOptions): Outcome {
  const { out } = options;
  const { notes, ...json } = generated;
  const { flows, warnings, failed, conflicts } = json;
  const ofFlows =
    out !== undefined && flows.length > MAX_FLOWS_WARNED_OF
      ? [`Mismatches, what is unproven and warnings are listed by case in ${path.join(out, SUMMARY_FILE)}.`]
      : flows.flatMap(notesOn);
  const printed = flows.map(({ name, yaml }) => (flows.length > 1 ? `# ===== ${name} =====\n${yaml}` : yaml));
  const isUntried = ({ verified, edited }: WrittenFlow): boolean => isVerifying(options) && !verified && !edited;
  const isWhole = !flows.some((flow) => fallsShort(flow.verdict) || isUntried(flow));
  return {
    ok: isWhole && failed.length === 0 && conflicts.length === 0,
    json,
    text: out === undefined ? printed.join('\n') : asLines(flows.map((flow) => flow.file ?? '')),
    notes: [
      ...warnings.map((warning) => `warning: ${warning}`),
      ...ofFlows,
      ...notes,
      ...failed.slice(0, MAX_FLOWS_WARNED_OF).map(({ caseId, title, error }) => `${caseId ?? title}: failed: ${error}`),
      summarise(generated),
    ],
  };
}

function describeEstimate({ cases, costUsd, halfPriceUsd }: CostEstimate, total: number): string {
  const price =
    costUsd > 0
      ? `about USD ${costUsd.toFixed(2)}, or ${halfPriceUsd.toFixed(2)} with --half-price`
      : 'at no known cost';
  return `${cases} of ${count(total, 'case')} to make, ${price}.`;
}

/** With `out`, it has to run under the workspace's lock. */
export async function generateSuite(
  { cases, warnings }: Sheet,
  makeFlow: FlowMaker,
  making: Making,
  options: GenerateOptions,
  terminal: Terminal,
): Promise<Outcome> {
  const [{ out, halfPrice, budget }, verifying] = [options, isVerifying(options)];
  const { batches } = making;
  if (halfPrice && !batches && (!making.engine?.bulk || verifying || out === undefined))
    throw wrongCall('--half-price needs the claude engine and --out, and does not go with --verify.');
  const { appId, includeAssertions, engine, catalog, book, map, replay } = making;
  const settings = readSettings(terminal.env);
  const budgetUsd = budget === undefined ? undefined : Number(budget);
  refuseUnpricedBudget(engine ?? {}, budgetUsd, settings.MAESTROSMITH_MODEL);
  const ledger = new Ledger(out);
  const overwrite = options.overwrite === true;
  // A gateway knows what still stands, and a description has no steps by which to tell.
  const force = options.force === true || !engine || options.description !== undefined;
  let otherCases = new OtherCases([], book);
  const all = entriesOf(cases, ledger, (known) => {
    otherCases = new OtherCases(known, book);
    const shared = { appId, includeAssertions, book, otherCases, map, engine: engine?.signature ?? '' };
    return (testCase) => ({ recipe: { ...shared, testCase }, catalog, verifying, force, overwrite });
  });
  const entries = all.filter((entry) => !isRemoved(entry));
  const work: SuiteWork = {
    ...making,
    makeFlow,
    ledger,
    terminal: verifying ? { ...terminal, columns: undefined } : terminal,
    concurrency: verifying ? (making.browsers ?? 1) : settings.MAESTROSMITH_CONCURRENCY,
    budgetUsd,
    halfPrice,
    otherCases,
    replay: replay && out !== undefined ? (name) => replay(path.resolve(out, name)) : undefined,
    replies: verifying && out !== undefined && engine ? new Replies(out, making.secrets) : undefined,
    askAgain: options.force === true,
    subflows:
      verifying && out !== undefined
        ? readOwnSubflows(
            out,
            ledger,
            entries.map(({ key }) => key),
          )
        : undefined,
  };
  const remote = batches && entries.length > 0 && { ...work, batches, engineName: options.engine, overwrite };
  const estimate = remote ? await estimateRemotely(entries, remote) : estimateOf(entries, work);
  if (options.estimate)
    return { ok: true, json: { estimate, warnings }, text: asLines([describeEstimate(estimate, cases.length)]) };
  if (estimate.cases > 1 && estimate.costUsd > 0 && !verifying)
    terminal.err(asLines([describeEstimate(estimate, cases.length)]));

  ledger.open();
  const usage = await (remote ? makeSuiteRemotely(entries, remote) : makeSuite(entries, work));
  const failed = entries.flatMap(({ testCase: { id, title }, error }) =>
    error === undefined ? [] : { caseId: id || undefined, title, error },
  );
  // With no folder there is nowhere to put a sub-flow, so each flow stands alone.
  const written =
    out === undefined
      ? {
          flows: layOutSuite(entries, [], undefined, false).flows.flatMap((flow) => flow ?? []),
          conflicts: [],
          notes: [],
        }
      : writeSuite(out, all, ledger, options.description === undefined);
  work.replies?.keepOnly((key) => ledger.has(ledger.cases.get(key)?.name));
  const notes = entries.flatMap(({ keptRemotely: kept, testCase: { id, title } }) =>
    kept
      ? `${id || title}: the gateway has kept its script. ${kept.reason} ${kept.why === 'removed' ? '"suite restore" brings it back' : 'Pass --overwrite to replace it'}.`
      : [],
  );
  notes.push(...((await making.replays?.keepRecords(written.flows)) ?? []));
  const outcome = outcomeOf({ ...written, notes: [...written.notes, ...notes], usage, warnings, failed }, options);
  return { ...outcome, ok: outcome.ok && !entries.some(({ keptRemotely }) => keptRemotely?.stale) };
}

/** `cases` is where to look for the settings if the workspace has none. */
function lessonsFor({ out, server }: GenerateOptions, cases = '.'): Lessons {
  const lessons = readLessons(diskTree(), out, path.join(cases, 'any'));
  return server === undefined ? lessons : withoutCopies(lessons, new Ledger(out));
}

export function generate(file: string | undefined, options: GenerateOptions, terminal: Terminal): Promise<Outcome> {
  const { description, budget, estimate, halfPrice, server } = options;
  if (budget !== undefined && !(Number(budget) > 0)) throw wrongCall('--budget takes an amount in USD, such as 2.50.');
  const isBatchless = description !== undefined || (server !== undefined && isVerifying(options));
  if ((budget ?? estimate ?? halfPrice) !== undefined && isBatchless)
    throw wrongCall(
      '--estimate, --budget and --half-price are for a file of cases, and not for verifying on a gateway.',
    );
  if ((file === undefined) === (description === undefined))
    throw wrongCall('Give either a file of test cases or --description.');
  const text = parseInput(generateRequestSchema.shape.description, description, '--description');
  const described = { cases: [{ testCase: { title: text ?? '', steps: [] } }], warnings: [] };
  const sheet = file === undefined ? described : readSuite(file, options);
  const work = (): Promise<Outcome> => {
    const mapFile = new AppMapFile(options.out);
    const { map } = mapFile;
    return withFlowMaker(options, lessonsFor(options, file), terminal, (makeFlow, making) => {
      const withMap: FlowMaker = (source, context) =>
        makeFlow(text ?? source, { ...context, map }).finally(() => isVerifying(options) && mapFile.save());
      const batches = text === undefined ? making.batches : undefined;
      return generateSuite(sheet, withMap, { ...making, map, batches }, options, terminal);
    });
  };
  return options.out === undefined || estimate ? work() : withWorkspaceLock(options.out, work, terminal);
}
