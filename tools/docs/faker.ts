import { FAKER_CALLS } from '../../libs/drivers/src/host/sandbox/datafaker.ts';
import { blocks, code, table } from './markdown.ts';

const INTRO = `A flow's [scripts](../run.md#variables-and-scripts) can make these Datafaker calls, as in \`faker.name().firstName()\` or
\`faker.expression("#{number.numberBetween '1' '10'}")\`. Any other call is an error. The data is English, and comes from
Faker.js. \`regexify\` takes no nested groups.`;

export function fakerPage(): string {
  const methodsOf = new Map<string, string[]>();
  for (const call of FAKER_CALLS) {
    const [method = '', provider] = call.split('.').reverse();
    const owner = provider ? `faker.${provider}()` : 'faker';
    methodsOf.set(owner, [...(methodsOf.get(owner) ?? []), method]);
  }
  const rows = [...methodsOf].map(([owner, methods]) => [code(owner), methods.map(code).join(', ')]);
  return blocks('# faker', INTRO, table(['On', 'Methods'], rows));
}
