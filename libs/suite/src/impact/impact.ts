import type { AffectedFlow, Break, FileChange, Impact } from '@maestrosmith/contracts';
import { diffOf } from '@maestrosmith/heal';
import type { Change, Loss } from './change.ts';
import { Rewrites } from './rewrites.ts';
import { Suite, type SuiteFiles, type Use } from './suite.ts';
import { UNKNOWN } from './variables.ts';
import { asPattern, memoized, namesSomething } from './widget-finder.ts';

const EFFECTS: Record<Break['effect'], string> = {
  fails: 'fails',
  'cannot-fail': 'can no longer fail',
  skipped: 'is always skipped, being optional',
  'never-true': 'has a condition that never holds',
  'always-true': 'has a condition that always holds',
};

export interface ImpactFiles extends SuiteFiles {
  /** Why the diff has to leave a file alone, if it has to. */
  whyNotWritable?(file: string, source: string): string | undefined;
}

function toBreak({ site, value, via, hook }: Use, { ids, cause, reason }: Loss, mended: boolean): Break {
  const { scalar, command, key, effect } = site;
  const { origin = scalar } = value;
  const elsewhere = origin.file !== scalar.file || origin.start !== scalar.start;
  return {
    file: scalar.file,
    line: scalar.line,
    via,
    ...(hook && { hook }),
    command,
    key,
    selector: asPattern(value.text),
    ...(elsewhere && { definedAt: { file: origin.file, line: origin.line } }),
    ids,
    cause,
    effect,
    mended,
    message: `${command} ${EFFECTS[effect]}: ${reason}.`,
  };
}

function lossOf(change: Change, { site, value, id }: Use): Loss | undefined {
  if (site.key === 'id') return change.ofId(asPattern(value.text));
  return value.text.includes(UNKNOWN) ? undefined : change.ofText(value.text, id && asPattern(id));
}

/** The flows that a registry change breaks, and the changes to their files that its plain renames call for. */
export async function impactOf(change: Change, given: ImpactFiles): Promise<Impact & { changes: FileChange[] }> {
  const suite = new Suite(given);
  const rewrites = new Rewrites();
  const broken: { file: string; subflow: boolean; losses: [Use, Loss][] }[] = [];
  let flowCount = 0;
  for await (const { file, subflow, uses, alsoRead } of suite.walks()) {
    flowCount++;
    const losses: [Use, Loss][] = [];
    for (const scalar of alsoRead) rewrites.keep(scalar);
    for (const use of uses) {
      const { site, value } = use;
      const place = `${site.scalar.file}:${site.scalar.line}`;
      const loss = lossOf(change, use);
      const text = loss && value.origin && change.renamed(value.origin.text, loss);
      if (value.origin && text) rewrites.wish(value.origin, text);
      else if (value.origin && site.scalar.text.includes('${')) rewrites.keep(value.origin);

      if (loss?.doubtful) suite.warnings.add(`${place}: ${loss.reason}. Run the flow to be sure.`);
      else if (loss) losses.push([use, loss]);
      else if (site.key === 'id' && value.text.includes(UNKNOWN) && !namesSomething(asPattern(value.text)))
        suite.warnings.add(`${place}: the id ${site.scalar.text} is known only in a run, so it was not checked.`);
    }
    if (losses.length > 0) broken.push({ file, subflow, losses });
  }

  const changes = rewrites.changes(
    memoized((file) => {
      const why = given.whyNotWritable?.(file, suite.sourceOf(file));
      if (why) suite.warnings.add(`${file} is left out of the diff, as ${why}.`);
      return why ? undefined : suite.sourceOf(file);
    }),
  );
  const affected = broken.map(({ file, subflow, losses }): AffectedFlow => {
    const all = losses.map(([use, loss]) => toBreak(use, loss, rewrites.has(use.value.origin)));
    // A sub-flow that is called with several envs meets its constant selectors each time.
    const distinct = new Map<string, Break>();
    for (const each of all) {
      const key = JSON.stringify([each.file, each.line, each.message, each.definedAt]);
      if (!distinct.has(key)) distinct.set(key, each);
    }
    const ids = [...new Set(all.flatMap((each) => each.ids))];
    return { file, ids, subflow, mended: all.every(({ mended }) => mended), breaks: [...distinct.values()] };
  });
  const { renames } = change;
  return { flowCount, affected, renames, diff: diffOf(changes), warnings: [...suite.warnings], changes };
}
