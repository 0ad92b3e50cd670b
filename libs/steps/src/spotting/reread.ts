// The second reader, for a live app. It starts from the app's texts in the sentence, and then explains each other word.
import type { Voice } from '../passage.ts';
import type { Passage } from '../plan.ts';
import { sentencesOf, textOf } from '../tokens.ts';
import { claimClauses, isStatement } from './claim-clauses.ts';
import { orderVerb } from './complements.ts';
import type { Clause } from './forms.ts';
import { type AppWords, withBracketsApart } from './marks.ts';
import { orderClauses } from './order-clauses.ts';
import { setUpClauses } from './set-up.ts';
import { readSignIn } from './sign-in.ts';

const MAX_TOKENS = 80;

/** A clause with no ways ends the chain, as what follows it cannot be done. A claim with none is only left unproven. */
function chain(clauses: Clause[], text: string): Passage {
  const [first, ...later] = clauses;
  if (!first) return { text, readings: [] };
  const words = textOf(first.tokens) || text;
  const rest = later.length > 0 ? chain(later, textOf(later.flatMap(({ tokens }) => tokens))) : undefined;
  const readings = first.ways.map((moves) => ({ text: words, moves, rest }));
  return { text, readings };
}

/** Reads one sentence. With no readings it is not understood. */
export function reread(text: string, voice: Voice, app: AppWords): Passage {
  const [sentence = []] = sentencesOf(text);
  const tokens = withBracketsApart(sentence);
  if (tokens.length > MAX_TOKENS) return { text, readings: [] };
  const signing = voice === 'expected' ? undefined : readSignIn(tokens);
  if (signing) {
    const { move, rest } = signing;
    const later = rest.length > 0 ? reread(textOf(rest), voice, app) : undefined;
    return {
      text,
      readings: [{ text: textOf(tokens.slice(0, tokens.length - rest.length)), moves: [move], rest: later }],
    };
  }
  const isCheck = orderVerb(tokens.slice(0, 1))[0] === 'check' || tokens[0]?.word === 'make';
  const orders = voice !== 'expected' || isCheck ? orderClauses(tokens, app) : undefined;
  const setUp = voice === 'precondition' ? setUpClauses(tokens, app) : undefined;
  const isOrder = orders?.[0] !== undefined && (voice !== 'precondition' || orders[0].ways.length > 0);
  if (setUp || isOrder) return chain(setUp ?? orders ?? [], text);
  // An order that is not understood must not pass for a claim.
  return chain(voice !== 'action' || isStatement(tokens, app) ? claimClauses(tokens, app) : [], text);
}
