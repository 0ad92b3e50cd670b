import { type EditedFlow, MaestroSmithError, type Usage } from '@maestrosmith/contracts';
import { validateFlow } from '@maestrosmith/flow';
import { NO_REGISTRY_WARNING, selectorWarnings } from '@maestrosmith/generate';
import { inventedIds, lostChecks } from './edit-checks.ts';
import type { EditContext, EditInstruction, Editor } from './editor.ts';
import { idleChecks } from './idle-checks.ts';

/** Changes a flow as an instruction says. Lines that the change does not concern keep their bytes. */
export async function editFlow(
  request: EditInstruction,
  engine: Editor,
  context: EditContext = {},
): Promise<{ edit: EditedFlow; usage: Usage }> {
  const before = validateFlow(request.yaml);
  if (!before.flow.body) {
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      `The flow cannot be read, so it was not edited. ${before.errors.join(' ')}`,
      before.diagnostics,
    );
  }
  const { usage, ...proposal } = await engine.edit(request, context);
  const after = validateFlow(proposal.yaml, { catalog: context.catalog });
  const faults = [...inventedIds(after.flow, before.flow, context.catalog), ...idleChecks(after.flow, before.flow)];
  if (after.errors.length > before.errors.length || faults.length > 0) {
    throw new Error(`The ${engine.name} engine's edit is not fit to use: ${[...after.errors, ...faults].join('; ')}`);
  }
  // Replacing one check with another is worth a warning only when the engine chose it, and not the instruction.
  const { lost, fewer } = lostChecks(after.flow, before.flow);
  const weakened = fewer || request.failure || engine.name === 'claude' ? lost : [];
  const warnings = [
    ...(context.catalog ? [] : [NO_REGISTRY_WARNING]),
    ...proposal.unresolved.map(({ text, reason }) => `Not done: "${text}". ${reason}`),
    ...weakened.map((check) => `The flow no longer checks: ${check}.`),
    ...proposal.warnings,
    ...selectorWarnings(after.flow, before.flow),
    ...after.errors.map((error) => `The flow is still invalid. ${error}`),
    ...after.warnings,
  ];
  return { edit: { ...proposal, warnings: [...new Set(warnings)], engine: engine.name }, usage };
}
