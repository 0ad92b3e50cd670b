import { type CallContext, type Diagnosis, type FileChange, noUsage, type Usage } from '@maestrosmith/contracts';
import type { PatrolAdvisor } from './advisor.ts';
import { concernsDrift, type EditableSources, reviewEdits } from './edits.ts';

export interface Proposal {
  changes: FileChange[];
  appIsWrong: boolean;
  explanation: string;
  refused: string[];
  usage: Usage;
}

export interface ProposalInput {
  editable: EditableSources;
  diagnosis: Diagnosis;
  /** What became of earlier attempts. */
  history: string[];
}

/** The model sees sites and no source, where a password may be written. */
export async function propose(
  advisor: PatrolAdvisor,
  { editable, diagnosis, history }: ProposalInput,
  context: CallContext,
): Promise<Proposal> {
  const sites = editable.sources.flatMap(({ name: file, sites: all, inApp, barred }) =>
    all
      .filter((site) => !barred && editable.drifts.some((drift) => concernsDrift(site, inApp, drift)))
      .map(({ line, kind, value, use }) => ({ file, line, kind, from: value, use, inApp })),
  );
  const refused = new Set<string>();
  const proposal = await advisor.advise(
    {
      diagnosis,
      missing: editable.drifts,
      sites,
      earlierAttempts: history,
      review({ edits, appIsWrong, explanation }) {
        const { changes, problems } = reviewEdits(editable, appIsWrong ? [] : edits);
        for (const problem of problems) refused.add(problem);
        const said = problems.length === 0 ? explanation : 'The rules refused every fix that was proposed.';
        return { result: { changes, appIsWrong, explanation: said }, problems };
      },
    },
    context,
  );
  return { ...proposal, refused: [...refused] };
}

/** With no model: a missing name that has one successor follows it, in the tests alone. */
export function proposeByRules(editable: EditableSources): Proposal {
  const nothing = { changes: [], appIsWrong: false, refused: [], usage: noUsage('rules') };
  const open = editable.drifts.find(({ successors }) => successors.length !== 1);
  if (open) {
    const explanation = `"${open.value}" may have become any of ${open.successors.join(', ')}. Choose by hand, or set ANTHROPIC_API_KEY.`;
    return { ...nothing, explanation };
  }
  const inTests = editable.sources.filter(({ inApp, barred }) => !inApp && !barred);
  const edits = editable.drifts.flatMap((drift) =>
    inTests.flatMap(({ name: file, sites }) =>
      sites
        .filter((site) => concernsDrift(site, false, drift) && (site.kind === 'key' || site.use === 'action'))
        .map(({ line }) => ({ file, line, from: drift.value, to: drift.successors[0] ?? '' })),
    ),
  );
  const { changes, problems } = reviewEdits(editable, edits);
  const renames = editable.drifts.map(
    ({ kind, value, successors }) => `The ${kind} "${value}" is now "${successors[0]}".`,
  );
  return { ...nothing, changes, refused: problems, explanation: [...renames, ...problems].join(' ') };
}
