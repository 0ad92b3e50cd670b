import type { FileChange, FlowRecord, FlowReport } from '@maestrosmith/contracts';
import { type Command, type Flow, hasExpression, parseFlow } from '@maestrosmith/flow';
import { describeCommand, looksSecret, Secrets } from '@maestrosmith/runtime';

function inputsOf({ allCommands }: Flow): Command[] {
  return allCommands.filter(({ name }) => name === 'inputText');
}

/**
 * Which of a flow's `inputText` commands may type a secret. Only the screen knows that a field hides its text, so that is
 * each one that no run has shown in the clear.
 */
export function secretInputsOf(flow: Flow, { steps }: FlowReport, record: FlowRecord | undefined): number[] {
  const done = [...steps.filter(({ status }) => status === 'passed'), ...(record?.commands ?? [])];
  const shown = new Set(done.map(({ description }) => description));
  return inputsOf(flow).flatMap((command, at) =>
    shown.has(describeCommand(command)) && !hasExpression(command.args.text('text') ?? '') ? [] : at,
  );
}

/** The secrets that stand in flows' own text: their variables, and what they type into a secret field. */
export function secretsWrittenIn(files: { flow: Flow; secretInputs?: number[] }[]): Secrets {
  const secrets = new Secrets();
  const typedNames = new Set<string>();
  for (const { flow, secretInputs = [] } of files) {
    const hidden = inputsOf(flow).filter((_command, at) => secretInputs.includes(at));
    let isSecretField = false;
    for (const command of flow.allCommands) {
      const text = command.args.text('text') ?? '';
      if (command.name === 'tapOn') isSecretField = looksSecret(describeCommand(command));
      if (command.name !== 'inputText' || !(isSecretField || hidden.includes(command))) continue;
      if (hasExpression(text)) for (const name of text.match(/\w+/g) ?? []) typedNames.add(name);
      else secrets.add(text);
    }
  }
  for (const { key, value, spec } of files.flatMap(({ flow }) => flow.strings))
    if (spec.means === 'variable' && !hasExpression(value) && (typedNames.has(key) || secrets.isSecretName(key)))
      secrets.add(value);
  return secrets;
}

export function secretsOf(changes: FileChange[]): Secrets {
  const flows = changes.filter(({ file }) => /\.ya?ml$/i.test(file));
  return secretsWrittenIn(flows.map(({ before, secretInputs }) => ({ flow: parseFlow(before), secretInputs })));
}

interface WithChanges {
  changes: FileChange[];
  fixes?: WithChanges[];
  groups?: WithChanges[];
}

/** A heal that is fit to print. Its `changes` can no longer be written. */
export function withoutSecrets<Heal extends WithChanges>(heal: Heal): Heal {
  const secrets = secretsOf(heal.changes);
  const changes = heal.changes.map(({ file, before, after }) => ({
    file,
    before: secrets.mask(before),
    after: secrets.mask(after),
  }));
  return { ...heal, changes, fixes: heal.fixes?.map(withoutSecrets), groups: heal.groups?.map(withoutSecrets) };
}
