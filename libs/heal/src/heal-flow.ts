import path from 'node:path';
import { addUsage, type FileChange, type HealResult, noUsage, type Usage } from '@maestrosmith/contracts';
import { type HealFiles, whyNotWritable, type WriteScope } from '@maestrosmith/project';
import type { Registry } from '@maestrosmith/registry';
import type { AppAccess } from '@maestrosmith/runtime';
import type { HealContext, HealEngine } from './advisor.ts';
import { bugReport } from './bug-report.ts';
import { approvalOf, diffOf } from './changes.ts';
import { findCause } from './diagnose/causes.ts';
import { type Examination, examine, toDiagnosis } from './diagnose/diagnose.ts';
import { whyUnsound } from './expectations.ts';
import { FlowSet } from './flow-set.ts';
import { combined, overlay } from './overlay.ts';
import { flowsReaching, recheck } from './regressions.ts';
import { type Proposal, remediesFor } from './remedies.ts';
import type { Situation } from './swaps.ts';

/** Rule 3 of docs/healing.md. */
export const MAX_ATTEMPTS = 2;

export interface HealRequest {
  files: HealFiles;
  /** Absolute, in `files.tree`. */
  file: string;
  scope: WriteScope;
  /** Earlier versions of the registry, newest first. */
  history?: Registry[];
  onProgress?(message: string): void;
}

type Ending = Pick<HealResult, 'verdict' | 'explanation'> & Partial<HealResult>;

class Healing {
  private readonly request: HealRequest;
  private readonly engine: HealEngine;
  private readonly app: AppAccess;
  private readonly context: HealContext;
  /** The fixes that got the flow further. */
  private readonly kept: Proposal[] = [];
  private readonly failed: Proposal[] = [];
  private readonly refused = new Set<string>();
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
      attempts: this.kept.length + this.failed.length,
      changes: [],
      refused: [...this.refused],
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

  private async heal(): Promise<Ending> {
    const first = await this.tryWith([]);
    if (!first.finding) return { verdict: 'passed', explanation: 'The flow passes as it is.' };
    let seen = first;
    while (seen.run && seen.finding) {
      this.request.onProgress?.(seen.finding.summary);
      const { openings } = seen.finding;
      if (!openings) return this.giveUp(seen);
      if (this.kept.length + this.failed.length === MAX_ATTEMPTS)
        return this.giveUp(seen, `${MAX_ATTEMPTS} fixes were tried, which is the limit.`);
      const flows = new FlowSet(overlay(this.request.files, this.changes), this.request.files.root, this.request.file);
      const proposal = await this.propose({ flows, run: seen.run, openings }, seen);
      if ('verdict' in proposal) return proposal;
      this.request.onProgress?.(`Trying a fix. ${proposal.explanation}`);
      const trial = await this.tryWith(combined(this.changes, proposal.changes));
      const passedSteps = ({ report }: Examination): number =>
        report.steps.filter(({ status }) => status === 'passed').length;
      // Choosing another match is a guess, so it is kept only if more steps pass with it.
      if (trial.finding && openings.ambiguity && passedSteps(trial) <= passedSteps(seen)) this.failed.push(proposal);
      else {
        this.kept.push(proposal);
        seen = trial;
      }
    }
    return this.conclude(first);
  }

  private tryWith(changes: FileChange[]): Promise<Examination> {
    const { files, file, history } = this.request;
    return examine(
      { tree: overlay(files, changes), root: files.root, file, history, catalog: this.context.catalog },
      this.app,
    );
  }

  /** Rules 1 and 5, before anything is tried, and whoever proposed it. */
  private objections(situation: Situation, changes: FileChange[]): string[] {
    const { files, scope } = this.request;
    const found = changes.flatMap((change) => {
      const why = whyNotWritable(files, scope, path.resolve(files.root, change.file)) ?? whyUnsound(situation, change);
      return why ? `The change to ${change.file} is refused: ${why}.` : [];
    });
    for (const objection of found) this.refused.add(objection);
    return found;
  }

  private async propose(situation: Situation, seen: Examination): Promise<Proposal | Ending> {
    const isNew = ({ changes }: Proposal): boolean =>
      changes.length > 0 && !this.failed.some((tried) => diffOf(tried.changes) === diffOf(changes));
    const objections = (changes: FileChange[]): string[] => this.objections(situation, changes);
    const suggestions = remediesFor(situation).filter((each) => isNew(each) && objections(each.changes).length === 0);
    const { healAdvisor } = this.engine;
    if (!healAdvisor) return suggestions[0] ?? this.giveUp(seen, [...this.refused].at(-1));
    const advice = await healAdvisor.advise(
      { situation, diagnosis: toDiagnosis(seen), suggestions, failed: this.failed, objections },
      this.context,
    );
    this.usage = addUsage(this.usage, advice.usage);
    if (advice.proposal && isNew(advice.proposal)) return advice.proposal;
    if (advice.verdict !== 'app_bug' || !seen.finding) return this.giveUp(seen, advice.explanation);
    return this.giveUp({ ...seen, finding: { ...seen.finding, cause: 'app_bug', summary: advice.explanation } });
  }

  private giveUp(seen: Examination, note?: string): Ending {
    // No other match got further, so the selector was not at fault.
    const cleared =
      seen.run &&
      seen.finding?.cause === 'ambiguous_selector' &&
      this.failed.length >= (seen.finding.openings?.ambiguity?.alternatives.length ?? Infinity);
    const diagnosis = toDiagnosis(cleared && seen.run ? { ...seen, finding: findCause(seen.run, true) } : seen);
    const heldBack =
      this.kept.length > 0 &&
      `It got this far with a fix that is not kept. ${this.kept.map(({ explanation }) => explanation).join(' ')}`;
    const explanation = [diagnosis.summary, note, heldBack].filter(Boolean).join(' ');
    if (diagnosis.cause !== 'app_bug') return { verdict: 'unresolved', explanation, diagnosis };
    return { verdict: 'app_bug', explanation, diagnosis, bugReport: bugReport(seen.report, diagnosis) };
  }

  private async conclude(first: Examination): Promise<Ending> {
    const { files, scope, file, onProgress } = this.request;
    const { changes } = this;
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
      diff: diffOf(changes),
      approval: approvalOf(changes),
      ...checks,
    };
  }
}

/**
 * Diagnoses a flow, and proves a fix by running it from memory. It writes nothing: `applyChanges` does, once approved.
 */
export function healFlow(
  request: HealRequest,
  engine: HealEngine,
  app: AppAccess,
  context: HealContext = {},
): Promise<HealResult> {
  return new Healing(request, engine, app, context).result();
}
