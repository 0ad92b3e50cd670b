import type { Registry } from './format.ts';

type Compared = Pick<Registry, 'appId' | 'widgets' | 'screens'>;

/** Why a registry should not take another's place unless a person says so. */
export interface Objection {
  kind: 'empty' | 'other-app';
  reason: string;
}

/** What a refactoring may keep. Any two apps share a `main.dart` or an "OK", so a few of those prove nothing. */
const TRAITS: { least: number; of(registry: Compared): (string | undefined)[] }[] = [
  { least: 1, of: ({ widgets }) => widgets.map(({ eventName }) => eventName) },
  { least: 3, of: ({ widgets }) => widgets.map(({ label, hint }) => label ?? hint) },
  { least: 3, of: ({ widgets }) => widgets.map(({ file }) => file.split('/').at(-1)) },
  { least: 1, of: ({ screens = [] }) => screens.map(({ name }) => name) },
];

/** Whether they share half of the identifiers, labels, file names or screens of the one that has fewer. */
function overlap(a: Compared, b: Compared): boolean {
  return TRAITS.some(({ least, of }) => {
    const ofA = new Set(of(a).filter(Boolean));
    const ofB = new Set(of(b).filter(Boolean));
    const shared = [...ofA].filter((trait) => ofB.has(trait)).length;
    return shared >= Math.max(least, Math.min(ofA.size, ofB.size) / 2);
  });
}

function isBlank({ widgets, screens = [] }: Compared): boolean {
  return widgets.length + screens.length === 0;
}

/** A build flavour adds a part to the app's id, as in `com.example.bank.staging`. */
function areFlavours(a: string, b: string): boolean {
  return a.startsWith(`${b}.`) || b.startsWith(`${a}.`);
}

/** The app's id decides, so no refactoring is too large. Only where it cannot does what the two hold in common. */
export function objectionTo(next: Compared, current: Compared): Objection | undefined {
  if (next.widgets.length === 0 && (current.widgets.length > 0 || (isBlank(next) && !isBlank(current))))
    return { kind: 'empty', reason: 'it lists no widgets, and would leave flows with nothing to be checked against' };
  if (next.appId !== '' && current.appId !== '') {
    if (next.appId === current.appId) return undefined;
    if (!areFlavours(next.appId, current.appId) || !overlap(next, current))
      return {
        kind: 'other-app',
        reason: `it is of the app ${next.appId}, and would replace that of ${current.appId}`,
      };
  }
  if (isBlank(current) || overlap(next, current)) return undefined;
  const reason = "it seems to be another app's, as the two share no app id and few identifiers, labels or files";
  return { kind: 'other-app', reason };
}
