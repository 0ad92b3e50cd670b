// Applies the policy's decisions to a ledger. The files follow in write-suite.ts.
import type { Kept } from '@maestrosmith/contracts';
import { asksTheSame } from '@maestrosmith/generate';
import { groupBy } from '@maestrosmith/registry';
import {
  caseQuotedIn,
  judgeResult,
  type LedgerFlow,
  type LedgerMade,
  matchCases,
  relabelled,
  type StoredFlow,
} from '@maestrosmith/suite';
import type { KeyedEntry } from './entries.ts';
import type { Ledger } from './ledger.ts';

export interface Settled {
  entry: KeyedEntry;
  /** As it was before. */
  stored: StoredFlow;
  /** The ledger's line, as it is now. */
  line: LedgerFlow;
  /** The result has taken the flow's place. */
  isReplaced: boolean;
  kept?: Kept;
  /** The digest of the `.new` file as it was last written. */
  offered?: string;
}

/** A file that the ledger has lost, or that was copied in, is its case's flow if it quotes that case. */
export function adoptStrangers(ledger: Ledger): void {
  const unnamed = [...ledger.cases.values()].filter(({ name }) => name === undefined);
  const strangers = (unnamed.length > 0 ? ledger.strangers() : []).flatMap((name) => {
    const testCase = caseQuotedIn(ledger.textOf(name) ?? '');
    return testCase ? { name, testCase } : [];
  });
  for (const [at, { flow }] of matchCases(unnamed, strangers).entries()) {
    const line = unnamed[at];
    if (line && flow && asksTheSame(line.testCase, flow.testCase)) line.name = flow.name;
  }
}

/** A sheet whose cases all came again under another name has been renamed. */
export function followSources(entries: KeyedEntry[], ledger: Ledger): void {
  const sources = new Map(entries.map(({ key, source }) => [key, source]));
  const live = [...ledger.cases.values()].filter(({ removed }) => removed === undefined);
  for (const [source, lines] of groupBy(live, (line) => line.source ?? '')) {
    if (source !== '' && !lines.every((line) => sources.has(line.case))) continue;
    for (const line of lines) line.source = sources.get(line.case) ?? line.source;
  }
}

function take(line: LedgerFlow, { source = line.source, testCase, provenance, flow }: LedgerMade): void {
  Object.assign(line, { source, testCase, provenance, flow: { ...flow, cached: false } });
}

/** Its id, title and tags are the case's, whichever text stands. */
function followCase(line: LedgerFlow, { testCase, request }: KeyedEntry): void {
  take(line, relabelled(line, request.recipe) ?? line);
  if (asksTheSame(line.testCase, testCase)) line.testCase = testCase;
}

/** Nothing for a case that has no flow. */
export function settle(entry: KeyedEntry, ledger: Ledger): Settled | undefined {
  const { key, plan, request, result, testCase } = entry;
  const line = ledger.cases.get(key);
  const before = ledger.stored(key);
  if (!line || !before || !entry.flow) return undefined;
  const stored = { ...before, made: { ...line } };
  const { offer } = line;
  const settled = { entry, stored, line, isReplaced: false, offered: offer?.digest };
  if (line.name === undefined && result) return { ...settled, isReplaced: true };
  if (!result) {
    const isEdited = stored.standing === 'edited' || stored.standing === 'healed';
    // A replay that passed, or a case that is as it was, answers an offer. One to merge into an edit is still open.
    const isOpen = isEdited && offer && offer.flow.verdict !== 'mismatch' && asksTheSame(offer.testCase, testCase);
    if (!isOpen) line.offer = undefined;
    followCase(line, entry);
    return { ...settled, kept: plan.action === 'keep' ? plan.kept : undefined };
  }
  const current = relabelled(result, request.recipe) ?? result;
  const decision = judgeResult(stored, current, request);
  if (decision.action === 'store') {
    take(line, { ...current, testCase, source: entry.source });
    line.offer = undefined;
    line.healed = undefined;
    return { ...settled, isReplaced: true };
  }
  const { kept } = decision;
  followCase(line, entry);
  if (decision.isNews || kept.stale || plan.action === 'offer') {
    line.offer = { ...current, testCase, source: entry.source, digest: offer?.digest };
    return { ...settled, kept };
  }
  line.offer = undefined;
  // The edit is of the very text that would be generated now.
  if (kept.why === 'edited' || kept.why === 'healed') line.provenance = current.provenance;
  return settled;
}
