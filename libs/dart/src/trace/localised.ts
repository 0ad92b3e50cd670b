import { textOf } from '../source/declarations.ts';
import { type Expression, lastName } from '../syntax/ast.ts';
import type { Tracing } from './tracing.ts';
import { type Outcome, printed, type Scope, andThen, UNKNOWN, type Value, type World } from './values.ts';

const LONGEST_KEY = 500;

/** How apps name the object that holds their texts. */
const TEXTS =
  /l10n|i18n|intl|locali[sz]|translation|strings|LocaleKeys|(?:^|\.)_?(?:S|s|t|tr|l|loc|lang|locale|texts?)(?:$|\.of\(|\.current)/i;
const TRANSLATES = /^(?:tr|translate|i18n|plural)$/;

function holdsTexts(expression: Expression): boolean {
  if (expression.end - expression.start < 100 && TEXTS.test(textOf(expression))) return true;
  const variable = expression.kind === 'name' ? expression.variable : undefined;
  return (
    variable !== undefined &&
    [variable.type ?? '', ...variable.values.map(textOf)].some((origin) => origin.length < 100 && TEXTS.test(origin))
  );
}

function toValue(message: string): Value {
  // A plural or a select has no one text.
  if (/\{\w+, *(?:plural|select)/.test(message)) return UNKNOWN;
  const parts = message
    .split(/(\$?\{\w*\}|\$[a-z]\w*)/)
    .map((part, at) => (at % 2 === 0 ? part : { source: part.replace(/\W/g, '') }));
  return { kind: 'string', parts };
}

function byPath(tracer: Tracing, expression: Expression): string | undefined {
  for (let [at, key] = [expression, '']; at.kind === 'get' && at.target && key.length < LONGEST_KEY; at = at.target) {
    key = key === '' ? at.name : `${at.name}.${key}`;
    const message = tracer.translations.get(key, expression.file.absolute);
    if (message !== undefined && holdsTexts(at.target)) return message;
  }
  return undefined;
}

/** The text behind `l10n.pay`, `t.cart.pay`, `'cart.pay'.tr()` or `tr('cart.pay')`. Nothing for other expressions. */
export function localised(
  tracer: Tracing,
  expression: Expression,
  scope: Scope | undefined,
  world: World,
): Outcome[] | undefined {
  if (expression.kind !== 'get' && expression.kind !== 'call') return undefined;
  const named = expression.kind === 'call' ? expression.callee : expression;
  const message = byPath(tracer, named);
  if (message !== undefined) return [{ value: toValue(message), world }];
  if (!TRANSLATES.test(lastName(named) ?? '')) return undefined;
  const given =
    expression.kind === 'call'
      ? expression.args.find(({ name, value }) => name === undefined && lastName(value) !== 'context')?.value
      : undefined;
  const key = named.kind === 'get' && named.target && (named.target.kind === 'string' || !given) ? named.target : given;
  const isPlain = key?.kind === 'string';
  return (
    key &&
    andThen(tracer.evaluate(key, scope, world), (value, later) => {
      const found = tracer.translations.get(printed(value) ?? '', expression.file.absolute);
      const isKey = isPlain && /^[\w.]+$/.test(printed(value) ?? '');
      return [{ value: found === undefined ? (isKey ? UNKNOWN : value) : toValue(found), world: later }];
    })
  );
}
