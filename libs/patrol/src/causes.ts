import type { Cause, Failure, NearMatch, Screen, ScreenNode } from '@maestrosmith/contracts';
import { likeness, toNearMatch } from '@maestrosmith/runtime';
import { type Drift, type InSource, type Missing, type Name, nameOn, successorsOn } from './successors.ts';

const NETWORK = /SocketException|Connection (?:refused|timed out)|Failed host lookup|HandshakeException/;
const APP_FAULT =
  /EXCEPTION CAUGHT BY (?!FLUTTER TEST)|Unhandled Exception|Null check operator|NoSuchMethodError|LateInitializationError|is not a subtype of|\b(?:status|HTTP)\D{0,12}5\d\d\b/i;

export interface FailureFacts {
  failure: Failure;
  sought?: Missing;
  /** At the point of failure: the test's own dump, or else a post-mortem that got there. */
  screen?: Screen;
  inSource?: InSource;
  /** Of the post-mortem's launch. */
  runtimeErrors: string[];
}

export interface Explanation {
  cause: Cause;
  summary: string;
  evidence?: string[];
  elements?: NearMatch[];
  drift?: Drift;
  /** The cause is only the likeliest, which is too little to blame the app. */
  unsure?: boolean;
}

function describe({ kind, value }: Name): string {
  return `the ${kind} ${JSON.stringify(value)}`;
}

function logged({ failure }: FailureFacts, form: RegExp): string[] {
  const lines = [...failure.logs.map(({ text }) => text), ...failure.message.split('\n')];
  const found = lines.flatMap((line, at) => {
    // Flutter's banner names only the library that caught the exception. The next lines have the error.
    const detail = line.includes('EXCEPTION CAUGHT') ? lines.slice(at + 1, at + 3) : [];
    return form.test(line) ? `The log says: ${[line.replace(/[═╡╞]+/g, '').trim(), ...detail].join(' ')}` : [];
  });
  return [...new Set(found)].slice(0, 5);
}

function fromLogs(facts: FailureFacts): Explanation | undefined {
  const offline = logged(facts, NETWORK);
  if (offline.length > 0)
    return {
      cause: 'environment',
      summary: 'The app could not reach a server. Start it, and run again.',
      evidence: offline,
    };
  const faults = logged(facts, APP_FAULT);
  if (faults.length === 0) return undefined;
  return {
    cause: 'app_bug',
    summary: 'The app reported an error before the test failed. Fix the app.',
    evidence: faults,
  };
}

function drifted(sought: Name, successors: string[], evidence: string[], elements: NearMatch[] = []): Explanation {
  const unique = [...new Set(successors)];
  const names = unique.map((name) => JSON.stringify(name)).join(' or ');
  const summary = `The finder looks for ${describe(sought)}, which the app now calls ${names}. Change the finder, or heal the test.`;
  return {
    cause: 'selector_drift',
    summary,
    evidence,
    elements,
    drift: { kind: sought.kind, value: sought.value, successors: unique },
  };
}

function hidden(screen: Screen | undefined, elements: NearMatch[]): Explanation {
  if (screen?.nodes.some(({ role }) => role === 'dialog'))
    return { cause: 'covered', summary: 'The widget is there, behind a dialog. Close that first.', elements };
  const summary = 'The widget is there, but a tap would not reach it. Call scrollTo() first, or see what lies over it.';
  return { cause: 'off_screen', summary, elements };
}

function neighbours(screen: Screen, { kind, value }: Name): NearMatch[] {
  const score = (node: ScreenNode): number => likeness(value, nameOn(node, kind) ?? '');
  return screen.nodes
    .filter((node) => nameOn(node, kind) !== undefined && score(node) > 0.3)
    .sort((a, b) => score(b) - score(a))
    .slice(0, 3)
    .map((node) => toNearMatch(node, 'looks alike, but means something else'));
}

function missingFromScreen(facts: FailureFacts, sought: Missing, screen: Screen, matches: NearMatch[]): Explanation {
  if (matches.length > 0) {
    const summary = `The app shows ${describe(sought)}, but not in time. Wait for it with waitUntilVisible().`;
    return fromLogs(facts) ?? { cause: 'timing', summary, elements: matches };
  }
  const successors = successorsOn(screen, sought);
  const lacks = `The widget tree of the ${screen.source} lacks ${describe(sought)}.`;
  if (successors.length > 0) {
    const elements = successors.map((node) => toNearMatch(node, 'means the same'));
    return drifted(
      sought,
      successors.flatMap((node) => nameOn(node, sought.kind) ?? []),
      [lacks],
      elements,
    );
  }
  const fault = fromLogs(facts);
  if (fault) return fault;
  if (facts.runtimeErrors.length === 0 && screen.nodes.some(({ role }) => role === 'progress'))
    return {
      cause: 'timing',
      summary: 'The app was still loading. Give it longer, or see why it is slow.',
      evidence: [lacks],
    };
  const summary = `The screen has neither ${describe(sought)} nor anything that means the same. Fix the app, unless the widget is far down a list.`;
  return { cause: 'app_bug', summary, evidence: [lacks], elements: neighbours(screen, sought) };
}

function missingUnseen(facts: FailureFacts, sought: Name): Explanation {
  const { keptIn, successors = [] } = facts.inSource ?? {};
  const gone = `No file in lib/ spells ${describe(sought)}.`;
  const places = successors.map(({ value, place }) => `${place} has ${JSON.stringify(value)}.`);
  if (successors.length > 0)
    return drifted(
      sought,
      successors.map(({ value }) => value),
      [gone, ...places],
    );
  return {
    cause: 'app_bug',
    summary: `The app did not show ${describe(sought)}, and nothing says that it was renamed. To see the screen, call debugDumpApp() when a test fails.`,
    evidence: [keptIn === undefined ? gone : `${keptIn} still spells ${describe(sought)}.`],
    unsure: true,
  };
}

export function explain(facts: FailureFacts): Explanation {
  const { failure, sought, screen } = facts;
  const { kind, message } = failure;
  if (kind === 'device') return { cause: 'environment', summary: message };
  if (kind === 'forbidden') return { cause: 'unclear', summary: message };
  if (kind === 'invalid_flow')
    return { cause: /(?:: |^)lib\/\S+\.dart:\d/.test(message) ? 'app_bug' : 'invalid_test', summary: message };
  if (kind === 'app_crashed') return fromLogs(facts) ?? { cause: 'app_bug', summary: message, unsure: true };

  const found = sought && screen?.nodes.filter((node) => nameOn(node, sought.kind) === sought.value);
  const matches = (found ?? []).map((node) => toNearMatch(node, 'matches'));
  if (kind === 'not_tappable') return hidden(screen, matches);
  if (/is too many|ambiguously found/.test(message)) {
    const summary = 'The finder matches more widgets than the test expects. Narrow it, unless the app shows one twice.';
    return { cause: 'ambiguous_selector', summary, elements: matches };
  }
  if (kind === 'not_found' && sought && screen) return missingFromScreen(facts, sought, screen, matches);
  const fault = fromLogs(facts);
  if (fault) return fault;
  if (kind === 'not_found' && sought) return missingUnseen(facts, sought);
  if (kind === 'not_found') {
    const summary = 'The finder found nothing, and is not one of a plain key or text. Compare it with the widget tree.';
    return { cause: 'selector_drift', summary, unsure: true };
  }
  if (/pumpAndSettle timed out|TimeoutException/.test(message))
    return { cause: 'timing', summary: 'The app did not come to rest in time. Look for an endless animation.' };
  if (kind === 'script')
    return { cause: 'invalid_test', summary: 'The test threw an error of its own. See its stack trace.' };
  return { cause: 'app_bug', summary: 'The app does not do what the test expects. Fix the app.', elements: matches };
}
