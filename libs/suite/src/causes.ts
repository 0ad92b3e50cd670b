// What is unproven, by the one lesson that would mend it.
import type { GeneratedFlow, UnprovenCause, UnresolvedStep } from '@maestrosmith/contracts';
import { fileStem, setupFileOf } from '@maestrosmith/generate';
import { readPassages, sentencesOf, splitTestData, STEP_FOLDER, textOf, type Token } from '@maestrosmith/steps';

export interface CauseGroup {
  kind: Exclude<UnprovenCause['kind'], 'untried'>;
  /** The wording with variables for its values, or else the file, variable or control. */
  subject: string;
  /** The file to write, for a wording. */
  file?: string;
  /** The first one's. */
  reason: string;
  cases: Set<number>;
}

/** `Tap "Save"` and `Tap "Send"` are two causes: what a step taps or looks for is no value. */
function labelsIn(sentence: string, voice: 'action' | 'expected'): Set<string | undefined> {
  const moves = readPassages(sentence, voice).flatMap(({ readings }) => readings.flatMap((reading) => reading.moves));
  return new Set(
    moves.map((move) => {
      if (move.kind === 'check')
        return move.claim.kind === 'shows' || move.claim.kind === 'absent' ? move.claim.target.name : undefined;
      if (move.kind === 'type') return move.field?.name;
      if (move.kind === 'choose') return move.from.name;
      return move.kind === 'tap' || move.kind === 'goTo' || move.kind === 'toggle' ? move.target.name : undefined;
    }),
  );
}

/** A text as the `name` of a step file. */
function wordingOf(text: string, voice: 'action' | 'expected'): string {
  let count = 0;
  const sentences = sentencesOf(splitTestData(text).rest).map((tokens) => {
    const labels = labelsIn(textOf(tokens), voice);
    const isValue = ({ quoted, text: word }: Token): boolean =>
      (quoted || /^\P{L}*\d|@/u.test(word)) && !labels.has(word);
    const words = tokens.map((token, at) => {
      const gap = at > 0 && tokens[at - 1]?.end !== token.start ? ' ' : '';
      return gap + (isValue(token) ? `\${VALUE${++count > 1 ? `_${count}` : ''}}` : textOf([token]));
    });
    return words.join('');
  });
  return sentences.join('. ');
}

/** A finding may be about one item of a list, and a file teaches a sentence. */
function sentenceOf({ order, text }: UnresolvedStep, { steps }: GeneratedFlow): string {
  const step = steps.find((each) => each.order === order);
  const sentences = [step?.expected, step?.action].flatMap((whole = '') => sentencesOf(whole).map(textOf));
  return sentences.find((sentence) => sentence.includes(text)) ?? text;
}

function lessonFor(
  gap: UnresolvedStep,
  flow: GeneratedFlow,
): Pick<CauseGroup, 'kind' | 'subject' | 'file'> | undefined {
  const { kind, name = '' } = gap.cause ?? { kind: gap.order === 0 ? 'precondition' : 'action' };
  if (kind === 'untried') return undefined;
  if (kind !== 'action' && kind !== 'expected' && kind !== 'precondition') return { kind, subject: name };
  const subject = kind === 'expected' ? wordingOf(sentenceOf(gap, flow), kind) : wordingOf(gap.text, 'action');
  const words = subject.replace(/\$\{\w+\}/g, ' ');
  const isSubflow = kind === 'precondition' && words === subject;
  return { kind, subject, file: isSubflow ? setupFileOf(gap.text) : `${STEP_FOLDER}/${fileStem(words)}.yaml` };
}

/** Most cases first. `cases` are places in `flows`. */
export function causesOf(flows: (GeneratedFlow | undefined)[]): CauseGroup[] {
  const groups = new Map<string, CauseGroup>();
  for (const [at, flow] of flows.entries()) {
    for (const gap of flow?.unresolved ?? []) {
      const lesson = flow && lessonFor(gap, flow);
      if (!lesson) continue;
      const isByFile = lesson.file !== undefined && !lesson.file.startsWith(STEP_FOLDER);
      const said = lesson.subject.toLowerCase().replace(/["'“”‘’]/g, '');
      const key = isByFile ? `${lesson.file}` : `${lesson.file === undefined ? lesson.kind : 'wording'} ${said}`;
      const group = groups.get(key) ?? { ...lesson, reason: gap.reason, cases: new Set<number>() };
      groups.set(key, group);
      group.cases.add(at);
    }
  }
  return [...groups.values()].sort((a, b) => b.cases.size - a.cases.size);
}
