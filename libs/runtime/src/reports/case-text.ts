import { caseIdOf, failingStepOf, type FlowReport } from '@maestrosmith/contracts';

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** The case and the step at which a flow stopped, in the case's own words. Nothing for a flow that quotes neither. */
export function describeFailingStep(flow: FlowReport): string[] {
  const id = caseIdOf(flow);
  const step = failingStepOf(flow);
  if (!step) return id === undefined || !flow.failure ? [] : [`Case ${id}: ${flow.name}`];
  const place = step.order === undefined ? step.action : `Step ${step.order}: ${step.action}`;
  return [
    oneLine(id === undefined ? place : `Case ${id}, ${place.charAt(0).toLowerCase()}${place.slice(1)}`),
    ...(step.expected === '' ? [] : [`Expected: ${oneLine(step.expected)}`]),
  ];
}
