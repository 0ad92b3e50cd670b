import { readFileSync } from 'node:fs';
import { rulesEngine } from '@maestrosmith/claude';
import { MAX_FLOW_CHARS, MAX_STEP_CHARS } from '@maestrosmith/contracts';
import { editFlow } from '@maestrosmith/edit';
import { generateFlow } from '@maestrosmith/generate';
import { type Reader, tokens } from '../reader.ts';
import { catalog, FLOW_TOKENS, FLOWS } from '../samples.ts';

const WORDS = tokens(
  ' and ¦ then ¦, ¦. ¦the ¦tap ¦if ¦not ¦ in ¦ to ¦"a" ¦ twice¦ 0 times¦ after ¦a: b, ¦“¦ > ¦1. ¦ is ',
);
const engine = rulesEngine();

/** The wordings that a page of the manual gives as examples. */
function wordingsIn(page: string): string[] {
  const text = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), 'utf8');
  return [...text.matchAll(/`([A-Z"][^`\n]* [^`\n]*)`/g)].map(([, wording = '']) => wording);
}

const INSTRUCTIONS = wordingsIn('editing.md');

// Both functions throw a plain error if the flow that they made is not valid.
export const readers: Record<string, Reader> = {
  step: {
    seeds: wordingsIn('rules-engine.md'),
    tokens: WORDS,
    limit: MAX_STEP_CHARS,
    async read(text) {
      const steps = [{ order: 1, action: text, expected: text }];
      const testCase = { title: text || 'Untitled', preconditions: text, steps };
      await generateFlow({ source: testCase, appId: 'a.b' }, engine, { catalog });
      if (text.trim()) await generateFlow({ source: text, appId: 'a.b' }, engine);
    },
  },
  instruction: {
    seeds: INSTRUCTIONS,
    tokens: WORDS,
    limit: MAX_STEP_CHARS,
    read: (instruction) => Promise.all(FLOWS.map((yaml) => editFlow({ yaml, instruction }, engine, { catalog }))),
  },
  'edited-flow': {
    seeds: [...FLOWS],
    files: /\.ya?ml$/,
    tokens: tokens(FLOW_TOKENS),
    limit: MAX_FLOW_CHARS,
    read(yaml) {
      // Chosen by the start, which stays the same as a flow is stretched.
      const choice = Buffer.from(yaml.slice(0, 1000)).reduce((sum, byte) => sum + byte, 0);
      return editFlow({ yaml, instruction: INSTRUCTIONS[choice % INSTRUCTIONS.length] ?? '' }, engine, { catalog });
    },
  },
};
