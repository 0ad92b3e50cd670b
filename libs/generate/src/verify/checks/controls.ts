import { escapeExpressions, type PlainMap } from '@maestrosmith/flow';
import type { ElementState } from '../../rules/grammar/expectation.ts';
import type { Target } from '../../rules/grammar/target.ts';
import { type Element, elementsOf, nameOf, valueOf } from '../screen/elements.ts';
import { findElement } from '../screen/find.ts';
import { type Session, Stuck } from '../session.ts';
import { includesAll, tellingWords } from '../words.ts';
import { proofOfNoText } from './absence.ts';
import { type Proof, proofOfElement, proofOfValue } from './proof.ts';

const JUST_TOUCHED = /^(?:it|check ?box|box|switch|toggle|radio button|field|text field|input|tab|button)$/i;

/** The control that a claim names. "It" and "the checkbox" are the one that was last worked. */
export function controlNamed(session: Session, target: Target): Element | undefined {
  const last = session.tapped ?? session.typed?.field;
  if (last && !target.quoted && JUST_TOUCHED.test(target.label)) return session.current(last);
  const finding = findElement(session.screen, target, session.catalog);
  if (!('element' in finding)) return undefined;
  const { element } = finding;
  // A checkbox goes by its caption.
  return element.control
    ? element
    : elementsOf(session.screen).find(({ control, namedBy }) => control && namedBy === element.node);
}

export function proofOfState(session: Session, element: Element, state: ElementState): Proof {
  const { node } = element;
  const [said = 'enabled'] = Object.keys(state) as (keyof ElementState)[];
  const wanted = state[said] ?? true;
  // A switch that is "enabled" or "selected" is on. No other control is ever "checked".
  const key = node.role === 'toggle' && said !== 'focused' ? 'checked' : said;
  if (node[key] === undefined || (key === 'checked' && node.role !== 'toggle' && !node.checked))
    throw new Stuck(`The app does not tell whether ${nameOf(element)} is ${said}.`);
  if (node[key] !== wanted) throw new Stuck(`${nameOf(element)} is ${wanted ? 'not ' : ''}${key}.`);
  const facts: PlainMap = { [key]: wanted };
  return proofOfElement(session, element, facts);
}

/** No selector says "empty", so the text that the field last held is asserted to be gone. */
export function proofOfEmpty(session: Session, field: Element): Proof {
  if (valueOf(field) !== '') throw new Stuck(`${nameOf(field)} is not empty.`);
  const held = session.history
    .flatMap(elementsOf)
    .findLast((other) => other.names[0] === field.names[0] && valueOf(other) !== '');
  if (!held || held.node.secure || session.typed?.text.startsWith('${'))
    throw new Stuck(`${nameOf(field)} is empty, but no assertion can say so: it has held no text that the flow knows.`);
  return proofOfNoText(session, valueOf(held));
}

/** That the text which was last typed is in its field. `subject` is what the claim calls it. */
export function proofOfTyped(session: Session, subject: string): Proof | undefined {
  const { typed } = session;
  const field = typed && session.current(typed.field);
  if (!typed || !field) return undefined;
  const known = tellingWords([...field.names, typed.text, 'text value input typed entered word'].join(' '));
  if (!includesAll(known, tellingWords(subject))) return undefined;
  const isVariable = /^\$\{\w+\}$/.test(typed.text);
  if (valueOf(field) === '' || !(isVariable || field.node.secure || escapeExpressions(valueOf(field)) === typed.text))
    throw new Stuck(`${nameOf(field)} holds "${valueOf(field)}".`);
  return proofOfValue(session, field, isVariable ? typed.text : undefined);
}
