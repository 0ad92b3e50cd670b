import { type Flow, hasExpression } from '@maestrosmith/flow';
import { describeCommand, looksSecret, Secrets } from '@maestrosmith/runtime';

/** The secrets that stand in flows' own text: their variables, and what they type into a field that they call a secret. */
export function secretsWrittenIn(flows: Flow[]): Secrets {
  const secrets = new Secrets();
  for (const { strings, allCommands } of flows) {
    for (const { key, value, spec } of strings)
      if (spec.means === 'variable' && !hasExpression(value)) secrets.learn({ [key]: value });
    let isSecretField = false;
    for (const command of allCommands) {
      const text = command.args.text('text') ?? '';
      if (command.name === 'tapOn') isSecretField = looksSecret(describeCommand(command));
      else if (command.name === 'inputText' && isSecretField && !hasExpression(text)) secrets.add(text);
    }
  }
  return secrets;
}
