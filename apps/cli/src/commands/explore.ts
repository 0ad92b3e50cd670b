import path from 'node:path';
import { MaestroSmithError, type MapScreen } from '@maestrosmith/contracts';
import { escapeExpressions } from '@maestrosmith/flow';
import { exploreApp } from '@maestrosmith/generate';
import { diskTree, readCatalog, settingsFinder } from '@maestrosmith/project';
import { ANY_APP } from '@maestrosmith/screen';
import { APP_MAP_FILE, AppMapFile } from '../app-map-file.ts';
import { interruptionOf, readTarget, type TargetOptions, withRunner } from '../runs/target.ts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';

export interface ExploreOptions extends TargetOptions {
  out: string;
  after?: string;
  appId?: string;
  registry?: string;
  maxTaps: string;
}

function describe({ name, controls }: MapScreen): string[] {
  return [
    name,
    ...controls.map(
      (control) =>
        `  ${control.role} ${JSON.stringify(control.name)}${control.row ? ` in ${JSON.stringify(control.row)}` : ''}${control.opens ? ` -> ${control.opens}` : ''}`,
    ),
  ];
}

export async function explore(options: ExploreOptions, terminal: Terminal): Promise<Outcome> {
  const { url, device, after, out } = options;
  if (url === undefined && (device === 'web' || device === undefined))
    throw new MaestroSmithError('VALIDATION_ERROR', 'Say which app to explore, with --url ADDRESS or --device ID.');
  if (!/^\d+$/.test(options.maxTaps))
    throw new MaestroSmithError('VALIDATION_ERROR', '--max-taps takes a whole number, such as 200.');
  const target = readTarget(options, terminal);
  const catalog = readCatalog(options.registry);
  const appId = options.appId || catalog?.registry.appId || undefined;
  const kept = new AppMapFile(out);
  const { map } = kept;
  const controls = settingsFinder()(path.resolve(out, APP_MAP_FILE));
  const firstFlow = after === undefined ? undefined : { tree: diskTree(), file: path.resolve(after), name: after };
  const signal = interruptionOf(terminal);
  const opened = appId ?? url;

  const { taps, isComplete } = await withRunner(options, terminal, async (runner) => {
    const access = runner.access(
      { ...target, catalog, firstFlow },
      { signal, emit: () => {}, saveArtifact: async () => {} },
    );
    const app = await access.open(escapeExpressions(opened ?? ANY_APP));
    try {
      return await exploreApp(app, {
        map,
        catalog,
        controls,
        signal,
        to: url !== undefined && appId === undefined ? 'web' : 'phone',
        launch: firstFlow || opened === undefined ? undefined : { launchApp: { clearState: true } },
        maxTaps: Number(options.maxTaps),
        values: Object.values(target.env),
        progress: (name) => terminal.err(asLines([`Found ${name}`])),
      });
    } finally {
      kept.save();
      await app.close();
    }
  });
  const { screens } = map.toJSON();
  if (screens.length === 0)
    throw new MaestroSmithError('RUN_FAILED', 'The app shows no title and no control. See its screen with "inspect".');
  const rest = isComplete ? '' : ' Some controls were left untried: raise --max-taps.';
  return {
    ok: true,
    json: { screens, taps, complete: isComplete, file: kept.file },
    text: asLines(screens.flatMap(describe)),
    notes: [`${kept.file} has ${count(screens.length, 'screen')}, after ${count(taps, 'tap')}.${rest}`],
  };
}
