import path from 'node:path';
import { type Inspection, type ListedElement, MaestroSmithError } from '@maestrosmith/contracts';
import { escapeExpressions } from '@maestrosmith/flow';
import { diskTree } from '@maestrosmith/project';
import { ANY_APP, inspectScreen, launchToLook, openToLook } from '@maestrosmith/screen';
import { RunFolder } from '../runs/run-folder.ts';
import { interruptionOf, readTarget, type TargetOptions, withRunner } from '../runs/target.ts';
import { asLines, type Outcome, type Terminal } from '../terminal.ts';

export interface InspectOptions extends TargetOptions {
  after?: string;
  appId?: string;
  out?: string;
}

function describe({ number, role, name, icon, id, value, row, states, selector, portable }: ListedElement): string[] {
  const facts = Object.entries({ icon, id, value, row }).flatMap(([key, text]) =>
    text === undefined ? [] : `${key}=${JSON.stringify(text)}`,
  );
  const called = name === undefined ? [] : [JSON.stringify(name)];
  const head = [role, ...called, ...facts, ...(states ? [`(${states.join(', ')})`] : [])].join(' ');
  // JSON is YAML too, so the line can be pasted after "tapOn:".
  const line = `${JSON.stringify(selector)}${portable === false ? '  # not for Maestro itself' : ''}`;
  return [`${String(number).padStart(3)}  ${head}`, `       ${line}`];
}

export async function inspect(options: InspectOptions, terminal: Terminal): Promise<Outcome> {
  const { url, device, after, appId } = options;
  if (url === undefined && (device === 'web' || device === undefined))
    throw new MaestroSmithError('VALIDATION_ERROR', 'Say which app to look at, with --url ADDRESS or --device ID.');
  const target = readTarget(options, terminal);
  const firstFlow = after === undefined ? undefined : { tree: diskTree(), file: path.resolve(after), name: after };
  const folder = new RunFolder(options.out);
  const control = { signal: interruptionOf(terminal), emit: () => {}, saveArtifact: folder.saveArtifact };

  return withRunner(options, terminal, async (runner) => {
    const opened = appId ?? url;
    const app = await runner.access({ ...target, firstFlow }, control).open(escapeExpressions(opened ?? ANY_APP));
    try {
      const launch = firstFlow || opened === undefined ? [] : [launchToLook(url)];
      const { screen, failure } = await openToLook(app, launch);
      if (failure && (!firstFlow || screen.nodes.length === 0))
        throw new MaestroSmithError('RUN_FAILED', `The app could not be opened. ${failure.message}`);
      const to = screen.url !== undefined && appId === undefined ? 'web' : 'phone';
      const { elements, screenshot } = await inspectScreen(app, screen, to, 'screen');
      const found: Inspection = { elements, screenshot: screenshot && path.resolve(folder.fileOf(screenshot)) };
      return {
        ok: !failure,
        json: { ...found, failure: failure?.message },
        text: asLines([
          ...elements.flatMap(describe),
          ...(screenshot ? [`Screenshot: ${folder.fileOf(screenshot)}`] : []),
        ]),
        notes: failure && [`${after} failed, and this is the screen where it stopped. ${failure.message}`],
      };
    } finally {
      await app.close();
    }
  });
}
