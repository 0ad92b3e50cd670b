// A case's id and title stand in its flow's header, where reports read them. They change no command.
import type { TestCase } from '@maestrosmith/contracts';
import { applyEdits, escapeExpressions, parseFlow, type PlainMap, toPlainMap, updateFields } from '@maestrosmith/flow';
import { asksTheSame } from '@maestrosmith/generate';
import type { Recipe } from '../provenance.ts';
import type { Made } from './decide.ts';

/** A name that a person gave the flow stays. */
export function withLabel(yaml: string, from: TestCase, to: TestCase): string {
  const flow = parseFlow(yaml);
  if (!flow.header) return yaml;
  const header = toPlainMap(flow.header);
  const name = header.name === escapeExpressions(from.title) ? escapeExpressions(to.title) : header.name;
  const { testCaseId: _old, ...others } = (header.properties ?? {}) as PlainMap;
  const all = { ...(to.id && { testCaseId: escapeExpressions(to.id) }), ...others };
  const properties = Object.keys(all).length > 0 ? all : undefined;
  return applyEdits(yaml, updateFields(flow, flow.header, { ...header, name, properties }));
}

/** `made` under the id and title that its case has now. Nothing if it has those, or if the case asks something else. */
export function relabelled<Result extends Made>(made: Result, recipe: Recipe): Result | undefined {
  const { testCase } = recipe;
  const isLabelled = (made.testCase.id || '') === (testCase.id || '') && made.testCase.title === testCase.title;
  if (isLabelled || !asksTheSame(made.testCase, testCase)) return undefined;
  const { id, title } = made.provenance.label ?? made.testCase;
  return {
    ...made,
    testCase,
    provenance: { ...made.provenance, label: { id, title } },
    flow: { ...made.flow, caseId: testCase.id || undefined, yaml: withLabel(made.flow.yaml, made.testCase, testCase) },
  };
}
