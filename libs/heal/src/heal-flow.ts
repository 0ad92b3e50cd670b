import path from 'node:path';
import {
  addUsage,
  type FileChange,
  type Fix,
  type FlowRecord,
  type HealResult,
  noUsage,
  type Usage,
} from '@maestrosmith/contracts';
import { parseFlow, validateFlow } from '@maestrosmith/flow';
import { type HealFiles, whyNotWritable, type WriteScope } from '@maestrosmith/project';
import type { Registry } from '@maestrosmith/registry';
import { type AppAccess, neverTouching } from '@maestrosmith/runtime';
import type { HealContext, HealEngine } from './advisor.ts';
import { bugReport } from './bug-report.ts';
import { approvalOf, diffOf } from './changes.ts';
import type { Mended } from './compare/runs.ts';
import { type Examination, examine, findCause, toDiagnosis } from './diagnose/diagnose.ts';
import type { FlowSet } from './flow-set.ts';
import { combined, overlay } from './overlay.ts';
import { flowsReaching, recheck } from './regressions.ts';
import { type Proposal, remedyFor } from './remedies.ts';
import { secretInputsOf, secretsWrittenIn } from './written-secrets.ts';

/** Rule 3 of docs/heal.md. */
const MAX_ATTEMPTS = { inVain: 2, inAll: 12 };

export interface HealRequest {
  files: HealFiles;
  /** Absolute, in `files.tree`. */
  file: string;
  scope: WriteScope;
  /** Labels and ids of the controls that none of its runs may press. */
  neverTouch?: string[];
  /** Earlier versions of the registry, newest first. */
  history?: Registry[];
  onProgress?(message: string): void;
}

type Ending = Pick<HealResult, 'verdict' | 'explanation'> & Partial<HealResult>;

/** Without the steps that fixes have added. */
function passedSteps({ report }: Examination, mended: Mended[] = []): number {
  const added = new Set(mended.filter(({ serves }) => serves).map(({ now }) => now));
  return report.steps.filter(({ status, description }) => status === 'passed' && !added.has(description)).length;
}

function whyUnfit(flows: FlowSet, { file, after }: FileChange): string | undefined {
  if (flows.named(file)?.flow.findings.some(({ rule }) => rule === 'not-utf-8'))
    return 'it is not UTF-8, so it could not be written back as it was. Save it as UTF-8';
  const [error] = validateFlow(after).errors;
  return error && `it would be invalid. ${error}`;
}

class Healing {
  private readonly request: HealRequest;
  private readonly engine: HealEngine;
  private readonly app: AppAccess;
  private readonly context: HealContext;
  /** The fixes that got the flow further. */
  private readonly kept: (Fix & Proposal)[] = [];
  private readonly refused: string[] = [];
  private attempts = 0;
  private record?: FlowRecord;
  private usage: Usage;

  constructor(request: HealRequest, engine: HealEngine, app: AppAccess, context: HealContext) {
    this.request = request;
    this.engine = engine;
    this.app = app;
    this.context = context;
    this.usage = noUsage(engine.healAdvisor ? '' : engine.name);
  }

  async result(): Promise<HealResult> {
    const ending = await this.heal();
    return {
      diff: '',
      applied: false,
      attempts: this.attempts,
      changes: [],
      refused: this.refused,
      rechecked: [],
      regressions: [],
      engine: this.engine.name,
      usage: this.usage,
      ...ending,
    };
  }

  private get changes(): FileChange[] {
    return this.kept.map(({ changes }) => changes).reduce(combined, []);
  }

  private get mended(): Mended[] {
    return this.kept.flatMap(({ mended }) => mended);
  }

  private async heal(): Promise<Ending> {
    const first = await this.tryWith();
    if (!first.finding) return { verdict: 'passed', explanation: 'The flow passes as it is.' };
    this.record = first.report.lastGreen;
    let seen = first;
    let inVain = 0;
    while (seen.finding) {
      const { run, finding } = seen;
      this.request.onProgress?.(finding.summary);
      if (!run?.flows || !finding.opening) return this.giveUp(seen);
      if (inVain === MAX_ATTEMPTS.inVain) return this.giveUp(seen, `${inVain} fixes got the flow no further.`);
      if (this.attempts === MAX_ATTEMPTS.inAll)
        return this.giveUp(seen, `${this.attempts} fixes were tried, which is the limit.`);
      const proposal = remedyFor(run.flows, run, finding.opening);
      if (!proposal) return this.giveUp(seen, 'No edit of the flow says that, so a person has to change it.');
      const objection = await this.objectionTo(proposal, run.flows, seen);
      if (objection) return objection;
      this.request.onProgress?.(`Trying a fix. ${proposal.explanation}`);
      this.attempts++;
      const trial = await this.tryWith(proposal);
      // The other match did not get further, so the selector was not at fault.
      if (trial.finding && finding.opening.isGuess && passedSteps(trial) <= passedSteps(seen))
        return this.giveUp({ ...seen, finding: findCause(run, true) });
      this.kept.push({ ...proposal, diagnosis: toDiagnosis(seen) });
      if (passedSteps(trial, this.mended) <= passedSteps(seen, this.mended)) inVain++;
      seen = trial;
    }
    return this.conclude(first, seen);
  }

  private withSecretInputs(changes: FileChange[], { report }: Examination): FileChange[] {
    return changes.map((change) => {
      const secretInputs = secretInputsOf(parseFlow(change.before), report, this.record);
      return secretInputs.length > 0 ? { ...change, secretInputs } : change;
    });
  }

  private tryWith(proposal?: Proposal): Promise<Examination> {
    const { files, file, history } = this.request;
    const tree = overlay(files, combined(this.changes, proposal?.changes ?? []));
    const mending = proposal && { record: this.record, mended: [...this.mended, ...proposal.mended] };
    return examine({ tree, root: files.root, file, history, catalog: this.context.catalog }, this.app, mending);
  }

  /** Rule 1, and the advisor's say, before anything is tried. */
  private async objectionTo(proposal: Proposal, flows: FlowSet, seen: Examination): Promise<Ending | undefined> {
    const { files, scope } = this.request;
    for (const change of proposal.changes) {
      const why = whyNotWritable(files, scope, path.resolve(files.root, change.file)) ?? whyUnfit(flows, change);
      if (why) this.refused.push(`The change to ${change.file} is refused: ${why}.`);
    }
    if (this.refused.length > 0) return this.giveUp(seen, this.refused.join(' '));
    const secrets = secretsWrittenIn(
      flows.files.map(({ flow }) => ({ flow, secretInputs: secretInputsOf(flow, seen.report, this.record) })),
    );
    const advice = await this.engine.healAdvisor?.advise(
      { flows, diagnosis: toDiagnosis(seen), proposal, secrets },
      this.context,
    );
    if (advice) this.usage = addUsage(this.usage, advice.usage);
    if (!advice || advice.verdict === 'fix') return undefined;
    if (advice.verdict === 'unsure' || !seen.finding) return this.giveUp(seen, advice.explanation);
    return this.giveUp({ ...seen, finding: { ...seen.finding, cause: 'app_bug', summary: advice.explanation } });
  }

  private giveUp(seen: Examination, note?: string): Ending {
    const diagnosis = toDiagnosis(seen);
    const heldBack =
      this.kept.length > 0 &&
      `It got this far with a fix that is not kept. ${this.kept.map(({ explanation }) => explanation).join(' ')}`;
    const explanation = [diagnosis.summary, note, heldBack].filter(Boolean).join(' ');
    if (diagnosis.cause !== 'app_bug') return { verdict: 'unresolved', explanation, diagnosis };
    return { verdict: 'app_bug', explanation, diagnosis, bugReport: bugReport(seen.report, diagnosis) };
  }

  private async conclude(first: Examination, last: Examination): Promise<Ending> {
    const { files, scope, file, onProgress } = this.request;
    const changes = this.withSecretInputs(this.changes, last);
    const diagnosis = toDiagnosis(first);
    const others = flowsReaching(files, scope.folders, changes, file);
    if (others.length > 0) onProgress?.(`The fix works. Running the other flows that it reaches: ${others.length}.`);
    const checks = await recheck(files, others, changes, this.app);
    if (checks.regressions.length > 0)
      return {
        verdict: 'unresolved',
        explanation: `The fix was taken back, as it breaks ${checks.regressions.join(', ')}. ${diagnosis.summary}`,
        diagnosis,
        ...checks,
      };
    const explanation = this.kept.map((proposal) => proposal.explanation).join(' ');
    return {
      verdict: 'healed',
      explanation,
      diagnosis,
      changes,
      fixes: this.kept.map(({ mended: _mended, ...fix }) => ({
        ...fix,
        changes: this.withSecretInputs(fix.changes, last),
      })),
      diff: diffOf(changes),
      approval: approvalOf(changes),
      ...checks,
    };
  }
}

/**
 * Diagnoses a flow, and proves a fix by running it from memory. It writes nothing: `writeChanges` does, once approved.
 */
export function healFlow(
  request: HealRequest,
  engine: HealEngine,
  app: AppAccess,
  context: HealContext = {},
): Promise<HealResult> {
  return new Healing(request, engine, neverTouching(app, request.neverTouch), context).result();
}
