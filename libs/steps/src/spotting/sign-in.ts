// Signing in, as a step or as a precondition, however its two values are set out.
import { wordSet } from '@maestrosmith/language';
import { keywords } from '../grammar.ts';
import type { Move } from '../plan.ts';
import type { Token } from '../tokens.ts';
import { Cursor } from './cursor.ts';

const signsIn = keywords({ 'log~ in|login|log~ on|sign~ in|sign-in|log-in|log~ into|sign~ into': true });
const AUXILIARIES = wordSet('is am are has have been already');
/** What stands around the two values. */
const LINKS = wordSet(`as with using and the to app a valid credentials account user username name id email e-mail
  address password / ( ) , : =`);

/** The move, and the words of the sentence that follow it. Nothing where a word before them is left over. */
export function readSignIn(tokens: Token[]): { move: Move; rest: Token[] } | undefined {
  const cursor = new Cursor(tokens);
  // Whoever signs in, the values say who that is.
  cursor.takeWord('the', 'an', 'a');
  if (
    !cursor.sees(signsIn) &&
    !AUXILIARIES.has(cursor.peek()?.word ?? '') &&
    /^\p{L}+$/u.test(cursor.peek()?.word ?? '')
  ) {
    if (/^(?:not|never|don't|no|nobody|if)$/.test(cursor.peek()?.word ?? '')) return undefined;
    cursor.at++;
  }
  while (AUXILIARIES.has(cursor.peek()?.word ?? '')) cursor.at++;
  if (!cursor.take(signsIn)) return undefined;
  const values: Token[] = [];
  for (let token = cursor.peek(); token && values.length < 2; token = cursor.peek()) {
    const before = cursor.peek(-1)?.word ?? '';
    // "With a wrong password" describes a value, and gives none.
    const isGiven =
      token.quoted ||
      /[\d@]/.test(token.text) ||
      /^(?:as|username|password|\/)$/.test(before) ||
      cursor.peek(1)?.word === '/';
    if (isGiven && (token.quoted || !LINKS.has(token.word))) values.push(token);
    else if (!LINKS.has(token.word)) return undefined;
    cursor.at++;
  }
  const [user, password] = values;
  const between = tokens.slice(tokens.indexOf(user as Token), cursor.at).map(({ word }) => word);
  if (!user || !password || !between.some((word) => word === 'password' || word === '/')) return undefined;
  cursor.takeWord(')');
  if (!cursor.isDone && !cursor.takeWord(',', 'and', 'then')) return undefined;
  return { move: { kind: 'signIn', user: user.text, password: password.text }, rest: tokens.slice(cursor.at) };
}
