import { openApp, readingWarnings } from '../app.ts';
import { Files } from '../patch/edits.ts';
import { loopsAround } from '../patch/loops.ts';
import { Plan, type Proposal } from '../patch/plan.ts';
import { type Call, constructedName, lastName } from '../syntax/ast.ts';
import { withReach } from '../trace/tracing.ts';
import { type Appearance, Viewer } from '../widgets/appearance.ts';
import { Builders } from '../widgets/builders.ts';
import { listWidgets } from '../widgets/listing.ts';
import { isControl } from '../widgets/names.ts';
import { findTags } from '../widgets/tags.ts';
import { Controls } from './controls.ts';
import { type AuditFinding, leftAlone, placeAt } from './finding.ts';
import { duplicates, keysOnly, swallowed } from './identifiers.ts';
import { droppingWrappers } from './wrappers.ts';

const STEPS_PER_VIEW = 1000;

export interface Audit {
  /** Buttons, fields and the like, and how many of them Maestro can find by id. */
  controls: { total: number; withIdentifier: number };
  findings: AuditFinding[];
  /** A unified diff, relative to the project's folder, that gives identifiers wherever that is safe. */
  patch?: string;
  warnings: string[];
}

function unnamed(call: Call, { kind, label, hint, spoken }: Appearance, proposal: Proposal): AuditFinding {
  const caption = label ?? hint ?? spoken;
  const type = constructedName(call) ?? lastName(call.callee);
  const fault = `The ${isControl(kind) ? kind : 'control'}${caption ? ` "${caption}"` : ''} (${type}) has no identifier.`;
  const finding = { rule: 'no-identifier' as const, ...placeAt(call.file, call.start), ids: [] };
  if ('skipped' in proposal) return { ...finding, message: fault + leftAlone(proposal.skipped), ...proposal };
  const { proposed, isShared } = proposal;
  const message = `${fault} The patch gives it ${proposed}${isShared ? ', which the rounds of its loop share' : ''}.`;
  return { ...finding, message, ...proposal };
}

/** Says how testable a Flutter app is. It parses every file, and writes nothing. */
export async function auditApp(root: string): Promise<Audit> {
  const app = await openApp(root);
  const { tracer, project } = app;
  const { program } = tracer;
  const listed = listWidgets(tracer, findTags(tracer).tags);
  const declarations = program.files.flatMap(({ topLevel, types }) => [
    ...topLevel,
    ...types.flatMap((type) => type.members()),
  ]);
  const calls = declarations.flatMap((declaration) => program.parse(declaration).calls);

  const builders = new Builders(program, calls);
  const census = new Controls(builders, listed, (call) => loopsAround(program, call).length > 0);
  const controls = census.among(calls);
  const viewer = new Viewer(tracer);
  // Callers are not asked, so that a control's name does not depend on code elsewhere.
  const look = (call: Call): Appearance =>
    tracer.within(STEPS_PER_VIEW, () => withReach(tracer, 0, () => viewer.view(call, undefined))).answer;
  const taken = listed.map(({ widget }) => widget.eventName);
  const plan = new Plan({ tracer, builders, controls: census, files: new Files(project.folder), look, taken });

  const findings = [
    ...droppingWrappers(builders, listed, plan),
    ...swallowed(tracer, listed),
    ...duplicates(listed),
    ...keysOnly(tracer, calls, listed),
    ...controls.filter(({ state }) => state === 'bare').map(({ call }) => unnamed(call, look(call), plan.name(call))),
  ];
  return {
    controls: { total: controls.length, withIdentifier: controls.filter(({ state }) => state === 'named').length },
    findings,
    patch: plan.diff() || undefined,
    warnings: readingWarnings(app),
  };
}
