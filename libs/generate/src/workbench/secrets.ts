import type { PickedDeed, WorkbenchOrder } from '@maestrosmith/contracts';

const TYPED_KEYS = new Set(['text', 'reason', 'action', 'expected']);
/** A shorter value is part of too many other words. */
const MIN_CHARS_INSIDE = 4;

/** An order or a deed with `${NAME}` wherever a person has typed the value of a secret variable. */
export function withoutSecrets<Given extends WorkbenchOrder | PickedDeed>(
  given: Given,
  secrets: Record<string, string>,
): Given {
  const longestFirst = Object.entries(secrets).sort(([, a], [, b]) => b.length - a.length);
  const hide = (text: string): string =>
    longestFirst.reduce(
      (hidden, [name, value]) =>
        value !== '' && (hidden === value || value.length >= MIN_CHARS_INSIDE)
          ? hidden.replaceAll(value, () => `\${${name}}`)
          : hidden,
      text,
    );
  return JSON.parse(JSON.stringify(given), (key, value: unknown) =>
    TYPED_KEYS.has(key) && typeof value === 'string' ? hide(value) : value,
  ) as Given;
}
