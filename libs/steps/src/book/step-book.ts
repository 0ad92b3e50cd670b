import type { Amendment, ControlSettings, Lessons } from '@maestrosmith/contracts';
import { clausesOf, standsAlone } from '../passage.ts';
import { FUNCTION_WORDS, sentencesOf, textOf, type Token } from '../tokens.ts';
import { OwnNames } from './own-names.ts';
import { readStepFiles, type StepFile } from './step-files.ts';
import { joinSentences, matchWording, unitsOf } from './wording.ts';

const MAX_CLAUSES = 20;

/** Words of a case that the book has a file for. */
export interface Taught {
  text: string;
  step: StepFile;
  values: Map<string, string>;
  /** Another file that fits just as well. Neither may be run then. */
  rival?: StepFile;
}

/** What a team has taught: wordings, its own names for controls, and which controls may be pressed. */
export class StepBook {
  readonly controls: ControlSettings;
  readonly names: OwnNames;
  /** By a case's id, or else its title. */
  readonly amendments: ReadonlyMap<string, Amendment[]>;
  /** Each file under its longest fixed word, so that a sentence is tried against few. */
  private readonly byWord = new Map<string, StepFile[]>();

  /** Throws, with the file and the cause, if a file cannot be used. */
  constructor({ files = {}, amendments = {}, ...controls }: Lessons = {}) {
    this.amendments = new Map(Object.entries(amendments));
    this.controls = controls;
    this.names = new OwnNames(controls.names);
    for (const step of readStepFiles(files)) {
      const [word = ''] = step.wording.words.toSorted((a, b) => b.length - a.length);
      if (!this.byWord.get(word)?.push(step)) this.byWord.set(word, [step]);
    }
  }

  /** Throws as the constructor does. */
  static check({ files = {} }: Lessons): void {
    readStepFiles(files);
  }

  get hasLessons(): boolean {
    return (
      this.byWord.size + this.amendments.size > 0 ||
      Object.values(this.controls).some((each) => Object.keys(each ?? {}).length > 0)
    );
  }

  /** Of several wordings that fit, the one with most fixed words is meant. */
  find(tokens: Token[]): Taught | undefined {
    if (this.byWord.size === 0) return undefined;
    const units = unitsOf(tokens);
    const size = ({ step }: Taught): number => step.wording.words.length;
    const [best, next] = [...new Set(units.map(({ key }) => key))]
      .flatMap((key) => this.byWord.get(key) ?? [])
      .flatMap((step): Taught[] => {
        const values = matchWording(step.wording, units);
        return values ? [{ text: textOf(tokens), step, values }] : [];
      })
      .sort((a, b) => size(b) - size(a));
    return best && next && size(next) === size(best) ? { ...best, rival: next.step } : best;
  }

  /** The file for a whole text, of however many sentences. */
  findWhole(text: string): Taught | undefined {
    return this.byWord.size === 0 ? undefined : this.find(joinSentences(sentencesOf(text)));
  }

  /** A text in its order: what is taught, and between that what an engine has to read. */
  divide(text: string): (Taught | string)[] {
    if (this.byWord.size === 0) return text.trim() === '' ? [] : [text];
    const whole = this.findWhole(text);
    if (whole) return [whole];
    const parts: (Taught | Token[])[] = [];
    for (const part of sentencesOf(text).flatMap((sentence) => this.divideSentence(sentence))) {
      const last = parts.at(-1);
      if (Array.isArray(last) && Array.isArray(part)) last.push(...part);
      else parts.push(Array.isArray(part) ? [...part] : part);
    }
    if (parts.every(Array.isArray)) return text.trim() === '' ? [] : [text];
    return parts.map((part) => (Array.isArray(part) ? textOf(part) : part));
  }

  /** A clause is taken out only where no other can govern it, as a condition does, or lean on it, as an item of a list. */
  private divideSentence(sentence: Token[]): (Taught | Token[])[] {
    const whole = this.find(sentence);
    if (whole) return [whole];
    const clauses = clausesOf(sentence);
    if (clauses.length < 2 || clauses.length > MAX_CLAUSES) return [sentence];
    const parts = clauses.map((clause) => this.find(clause) ?? clause);
    const isOwnClause = (clause: Token[]): boolean => {
      const word = clause[0]?.word ?? '';
      return (word === 'the' || !FUNCTION_WORDS.has(word)) && standsAlone(clause);
    };
    const isParted = !parts.every(Array.isArray) && parts.every((part) => !Array.isArray(part) || isOwnClause(part));
    return isParted ? parts : [sentence];
  }
}
