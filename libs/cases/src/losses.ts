import { type Loss, placeOfPassage } from './ledger.ts';
import { listPlaces, quote, type Report } from './report.ts';

function grouped(losses: Loss[], keyOf: (loss: Loss) => string): [Loss, ...Loss[]][] {
  const groups = new Map<string, [Loss, ...Loss[]]>();
  for (const loss of losses) {
    const group = groups.get(keyOf(loss));
    if (group) group.push(loss);
    else groups.set(keyOf(loss), [loss]);
  }
  return [...groups.values()];
}

/** Names the text that is in no case: one warning for a sheet's unread columns, and one for each label that recurs, and one for the rest. */
export function warnOfLosses(report: Report): void {
  const losses = report.ledger.losses();
  const inFields = losses.filter(({ wholeField }) => wholeField);
  for (const group of grouped(inFields, ({ passage }) => passage.scope ?? '')) {
    const names = [...new Set(group.map(({ caption }) => caption))].map(quote).join(', ');
    report.warn(
      placeOfPassage(group[0].passage),
      `from here on, text under ${names} is in no case. If a flow needs it, ${report.advice.column('data')}, or likewise for another field.`,
    );
  }
  const others = losses.filter(({ wholeField }) => !wholeField);
  const byCaption = grouped(others, ({ passage, caption }) => `${passage.scope}\n${caption}`);
  const recurring = new Set(byCaption.filter((group) => group.length > 1).flat());
  const keyOf = (loss: Loss): string => `${loss.passage.scope}\n${recurring.has(loss) ? loss.caption : ''}`;
  for (const group of grouped(others, keyOf)) {
    const [{ passage, text, caption }] = group;
    const more = [...new Set(group.map((loss) => loss.passage.at))].slice(1);
    const under = caption && !text.startsWith(caption) ? ` under ${quote(caption)}` : '';
    const likewise = more.length > 0 ? `, nor is text at ${listPlaces(more)}` : '';
    report.warn(
      placeOfPassage(passage),
      `${quote(text)}${under} is in no case${likewise}. If a flow needs it, move it to a case's steps, data or results.`,
    );
  }
}
