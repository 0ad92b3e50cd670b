import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { decodeText, MaestroSmithError, MAX_FLOW_CHARS } from '@maestrosmith/contracts';
import { validateFlow } from '@maestrosmith/flow';
import { onFile, readCatalog, readInput } from '../files.ts';
import { GatewayClient, type RegistryOptions } from '../gateway-client.ts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';

function flowsAt(given: string): string[] {
  if (!onFile('read', given, () => statSync(given)).isDirectory()) return [given];
  const names = readdirSync(given, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /(?<!(?:^|[\\/])config)\.ya?ml$/.test(name),
  );
  if (names.length === 0)
    throw new MaestroSmithError('VALIDATION_ERROR', `${given} holds no .yaml files. Check the path.`);
  return names.sort().map((name) => path.join(given, name));
}

export async function validate(paths: string[], options: RegistryOptions, terminal: Terminal): Promise<Outcome> {
  const gateway = GatewayClient.from(options, terminal);
  const catalog = readCatalog(options.registry);
  const results = [];
  for (const file of paths.flatMap(flowsAt)) {
    const yaml = decodeText(readInput(file, MAX_FLOW_CHARS));
    const { valid, errors, warnings, diagnostics } = (await gateway?.validate(yaml)) ?? validateFlow(yaml, { catalog });
    results.push({ file, valid, errors, warnings, diagnostics });
  }
  const invalid = results.filter(({ valid }) => !valid).length;
  const findings = results.flatMap(({ file, diagnostics }) =>
    diagnostics.map(
      ({ line, column, severity, message, rule }) => `${file}:${line}:${column} ${severity}: ${message} [${rule}]`,
    ),
  );
  return {
    ok: invalid === 0,
    json: { results },
    text: asLines([...findings, `${count(results.length, 'file')}, ${invalid} invalid`]),
  };
}
