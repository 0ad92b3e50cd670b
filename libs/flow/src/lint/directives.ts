import { type Finding, isError } from '../findings.ts';
import type { Flow } from '../model.ts';
import { LineIndex } from '../yaml/lines.ts';
import { isRuleName } from './rules.ts';
import { unknownRule } from './settings.ts';

const DIRECTIVE = /^#\s*maestrosmith-disable(-line|-next-line)?(?=\s|$)(.*)/;
const EVERY_RULE = '*';
const EVERY_LINE = '*';

/** Drops the findings that a `# maestrosmith-disable` comment turns off. */
export function applyDirectives(
  { source, comments }: Pick<Flow, 'source' | 'comments'>,
  findings: Finding[],
): Finding[] {
  if (!source.includes('maestrosmith-disable')) return findings;
  const lines = new LineIndex(source);
  const off = new Set<string>();
  const misspelt: Finding[] = [];
  for (const at of comments) {
    const [, reach, rest] = DIRECTIVE.exec(source.slice(at.start, at.end)) ?? [];
    if (rest === undefined) continue;
    const line = reach ? lines.positionOf(at.start).line + Number(reach === '-next-line') : EVERY_LINE;
    const names = rest.split(' --', 1).flatMap((list) => list.match(/[^\s,]+/g) ?? [EVERY_RULE]);
    for (const name of names) {
      if (name === EVERY_RULE || isRuleName(name)) off.add(`${line} ${name}`);
      else misspelt.push({ rule: 'unknown-rule', at, message: unknownRule(name) });
    }
  }
  return [...findings, ...misspelt].filter((finding) => {
    // An error is turned off by name only.
    const names = isError(finding) ? [finding.rule] : [finding.rule, EVERY_RULE];
    const places = [lines.positionOf(finding.at.start).line, EVERY_LINE];
    return !places.some((place) => names.some((name) => off.has(`${place} ${name}`)));
  });
}
