import { Fields } from '@maestrosmith/flow';
import { StepFailure } from '../failure.ts';

export const STATES = ['enabled', 'checked', 'focused', 'selected'] as const;
export type State = (typeof STATES)[number];
export const SIDES = ['below', 'above', 'leftOf', 'rightOf'] as const;
const RELATIONS = [...SIDES, 'childOf', 'containsChild'] as const;

/** A selector of a flow, with its `${...}` expanded. */
export type Selector = {
  text?: string;
  id?: string;
  css?: string;
  index?: number;
  width?: number;
  height?: number;
  tolerance?: number;
  /** With spaces between them. */
  traits?: string;
  containsDescendants?: Selector[];
} & { [Key in State]?: boolean } & { [Relation in (typeof RELATIONS)[number]]?: Selector };

export async function readSelector(fields: Fields, expand: (text: string) => Promise<string>): Promise<Selector> {
  const selector: Selector = {};
  for (const key of ['text', 'id', 'css'] as const) {
    const written = fields.text(key);
    if (written !== undefined) selector[key] = await expand(written);
  }
  for (const key of ['width', 'height', 'tolerance'] as const) if (fields.has(key)) selector[key] = fields.number(key);
  for (const key of STATES) if (fields.has(key)) selector[key] = fields.flag(key);
  for (const key of RELATIONS) {
    const other = fields.fields(key);
    if (other) selector[key] = await readSelector(other, expand);
  }
  for (const item of fields.list('containsDescendants'))
    if (item instanceof Fields) (selector.containsDescendants ??= []).push(await readSelector(item, expand));
  const [traits, index] = [fields.text('traits'), fields.text('index')];
  if (traits !== undefined) selector.traits = traits.toLowerCase().replaceAll('_', '-').trim();
  if (index !== undefined) {
    const text = await expand(index);
    selector.index = Math.trunc(text.trim() === '' ? NaN : Number(text));
    if (!Number.isFinite(selector.index)) throw new StepFailure('invalid_flow', `"index" is "${text}". Give a number.`);
  }
  return selector;
}

/** A selector and all those inside it. */
export function partsOf(selector: Selector): Selector[] {
  const inner = [...RELATIONS.flatMap((key) => selector[key] ?? []), ...(selector.containsDescendants ?? [])];
  return [selector, ...inner.flatMap(partsOf)];
}

export function describeSelector(selector: Selector): string {
  const parts = Object.entries(selector).map(([key, value]) => {
    if (typeof value === 'string') return key === 'text' ? `"${value}"` : `${key} "${value}"`;
    if (typeof value !== 'object') return `${key}: ${value}`;
    const items = [value].flat().map((item) => (typeof item === 'string' ? item : describeSelector(item)));
    return `${key} (${items.join('; ')})`;
  });
  return parts.join(', ') || 'any element';
}
