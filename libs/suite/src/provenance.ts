import { createHash } from 'node:crypto';
import type { GeneratedFlow, TestCase } from '@maestrosmith/contracts';
import { agendaOf, type AppMap, type Knowledge, mapsOf, parsedFlow } from '@maestrosmith/generate';
import { contentWords } from '@maestrosmith/language';
import { type Catalog, literalOf, type Widget } from '@maestrosmith/registry';

const NEAR_WIDGETS = 5;

/** All that a flow is made from, apart from the registry. */
export interface Recipe extends Knowledge {
  testCase: TestCase;
  map?: AppMap;
  appId: string;
  includeAssertions: boolean;
  /** `Engine.signature`. */
  engine: string;
}

/** Digests by which to tell later whether a flow has to be made again. */
export interface Provenance {
  inputs: string;
  /** Of what it was made with beside its case: widgets, step files, controls, routes and the steps of other cases. */
  widgets: string;
  /** The id and title that `inputs` is of, if the case has others by now. */
  label?: Pick<TestCase, 'id' | 'title'>;
  /** A gateway gave it for this case, as the script that it had kept from an earlier wording. */
  stale?: boolean;
}

export type MadeFlow = Pick<GeneratedFlow, 'yaml' | 'unresolved'> & Partial<Pick<GeneratedFlow, 'steps'>>;

/** It was made on the live app. */
export function wasTried({ steps }: MadeFlow): boolean {
  return steps?.some(({ verified }) => verified !== undefined) ?? false;
}

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

/** Tags are no part of it: the workspace adds them. */
export function inputsDigest({
  testCase: { id, title, preconditions, steps },
  appId,
  includeAssertions,
  engine,
}: Recipe): string {
  const stated = steps.map(({ order, action, expected }) => [order, action, expected]);
  return digestOf([id ?? '', title, preconditions ?? '', stated, appId, includeAssertions, engine]);
}

/** The widgets that a flow names, their namesakes by label, and those that could now resolve what it left open. */
function widgetsBehind({ yaml, unresolved }: MadeFlow, catalog: Catalog): Widget[] {
  const named = parsedFlow(yaml).selectors.flatMap(({ selector }) => {
    const [id, text] = [selector.text('id'), selector.text('text')];
    if (id === undefined) {
      const phrase = literalOf(text ?? '') ?? '';
      return [...catalog.withCaption(phrase), ...catalog.namedLike(phrase).slice(0, NEAR_WIDGETS)];
    }
    const own = catalog.selectedBy(id) ?? [];
    return [...own, ...own.flatMap(({ label }) => (label ? catalog.withCaption(label) : []))];
  });
  const words = unresolved.flatMap(({ text }) => contentWords(text));
  const rare = words.map((word) => catalog.words.having(word)).filter(({ length }) => length <= 4 * NEAR_WIDGETS);
  return [...named, ...rare.flat().map(({ widget }) => widget)];
}

/** What the step book, the project's controls and the other cases give to this case. Empty if that is nothing. */
function lessonsBehind(recipe: Recipe): unknown[] {
  const { book, otherCases, testCase } = recipe;
  if (!book?.hasLessons && !(otherCases && testCase.preconditions)) return [];
  const { taught, lenders, request, amendments } = agendaOf(recipe, recipe);
  const { safeControls = [], neverTouch = [] } = book?.controls ?? {};
  const lessons = [
    // Git on Windows changes line ends, which is no change.
    taught.map(({ text, step, rival }) => [text, JSON.stringify(step.files).replaceAll('\\r\\n', '\\n'), rival?.path]),
    lenders.map((lender) => inputsDigest({ ...recipe, testCase: lender })),
    request.tasks?.flatMap(({ names = {} }) => Object.entries(names)) ?? [],
    safeControls,
    neverTouch,
  ];
  return [...(lessons.some(({ length }) => length > 0) ? [lessons] : []), ...amendments];
}

/** What the maps give to a draft. A flow that was made on the app rests on what was seen there. */
function routesBehind({ testCase, map }: Recipe, flow: MadeFlow, catalog: Catalog | undefined): unknown[] {
  if (wasTried(flow)) return [];
  const text = [testCase.preconditions, ...testCase.steps.flatMap(({ action, expected }) => [action, expected])];
  return mapsOf(map, catalog).flatMap((each) => each.bearingOn(text.join('\n')) ?? []);
}

export function provenanceOf(recipe: Recipe, flow: MadeFlow, catalog: Catalog | undefined): Provenance {
  // A widget's line and file move with every edit of the app, and change no flow.
  const facts = (catalog ? widgetsBehind(flow, catalog) : []).map(
    ({ eventName, pattern, kind, label, hint, screen, reachesSemantics }) =>
      JSON.stringify([eventName, pattern, kind, label, hint, screen, reachesSemantics]),
  );
  const known = [...lessonsBehind(recipe), ...routesBehind(recipe, flow, catalog)];
  const widgets = digestOf([catalog !== undefined, [...new Set(facts)].sort(), ...known]);
  return { inputs: inputsDigest(recipe), widgets };
}

/** Whether a flow that was made earlier still stands. `flow` is as the engine made it. */
export function isCurrent(made: Provenance, recipe: Recipe, flow: MadeFlow, catalog: Catalog | undefined): boolean {
  return made.inputs === inputsDigest(recipe) && made.widgets === provenanceOf(recipe, flow, catalog).widgets;
}
