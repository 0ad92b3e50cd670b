import type { Fields, FlowFile } from '@maestrosmith/flow';
import { isSemanticsArgument, resolveBeside } from '@maestrosmith/flow';
import { type Driver, type Launch, ORIENTATIONS } from '../driver.ts';
import { StepFailure } from '../failure.ts';
import { type CommandRule, type CommandRules, type FlowState, numberOf, type Step, supported, textOf } from './step.ts';

const MAX_MEDIA_BYTES = 200 * 1024 * 1024;
const UPDATES_PER_LEG = 50;
const EARTH_RADIUS_M = 6_371_000;

/** The app that a command is about. The run's `url` replaces any but another web address that the command names. */
export async function appOf({ job, variables }: FlowState, file: FlowFile, args?: Fields): Promise<string> {
  const header = file.flow.header?.text('url') ?? file.flow.header?.text('appId') ?? '';
  const own = args?.text('appId');
  const { url } = job.options;
  if (own === undefined || own === header) return url ?? variables.expand(header);
  const named = await variables.expand(own);
  return url !== undefined && !/^https?:\/\//i.test(named) ? url : named;
}

async function launchArguments({ run, args }: Step): Promise<Launch['arguments']> {
  const entries: [string, string | number | boolean][] = [];
  for (const [name, { node }] of args.fields('arguments')?.byName ?? []) {
    if (node.kind !== 'scalar') continue;
    const { type, text } = node;
    const number = type === 'int' || type === 'float' ? Number(text.replaceAll('_', '')) : NaN;
    const value =
      type === 'bool'
        ? /^(?:true|yes|on)$/i.test(text)
        : Number.isNaN(number)
          ? await run.variables.expand(text)
          : number;
    entries.push([await run.variables.expand(name), value]);
  }
  return Object.fromEntries(entries);
}

export function startApp(run: FlowState, launch: Launch): Promise<void> {
  const start = (): Promise<void> => run.driver.launch(launch);
  return run.job.starts?.attempt(run, launch, start) ?? start();
}

async function launchApp(step: Step): Promise<void> {
  const { run, args, file } = step;
  const { driver, policy, variables } = run;
  const appId = await appOf(run, file, args);
  const permissions = args.has('permissions')
    ? await variables.expandMap(args.fields('permissions'))
    : { all: 'allow' };
  const launch = { appId, stopFirst: args.flag('stopApp') ?? true, arguments: await launchArguments(step) };
  policy.showsLabels ||= Object.keys(launch.arguments).some(isSemanticsArgument);
  await policy.waits.flush();
  await policy.send({ kind: 'launch' }, async () => {
    if (args.flag('clearKeychain')) await driver.clearKeychain?.();
    if (args.flag('clearState')) await driver.clearState?.(appId);
    await driver.setPermissions?.(appId, permissions);
    await startApp(run, launch);
  });
}

async function openLink(step: Step): Promise<void> {
  const { run, args, file } = step;
  const link = (await textOf(step, 'link')) ?? '';
  const options = {
    appId: await appOf(run, file),
    autoVerify: args.flag('autoVerify') ?? false,
    browser: args.flag('browser') ?? false,
  };
  await run.policy.waits.flush();
  await run.policy.send(
    { kind: 'launch', before: run.driver.platform === 'web' ? undefined : run.policy.latestScreen },
    async () => run.driver.openLink?.(link, options),
  );
}

function metresBetween([latA = 0, lonA = 0]: number[], [latB = 0, lonB = 0]: number[]): number {
  const radians = (degrees: number): number => (degrees * Math.PI) / 180;
  const haversine =
    Math.sin(radians(latB - latA) / 2) ** 2 +
    Math.cos(radians(latA)) * Math.cos(radians(latB)) * Math.sin(radians(lonB - lonA) / 2) ** 2;
  return 2 * EARTH_RADIUS_M * Math.asin(Math.sqrt(haversine));
}

async function travel({ run, args }: Step): Promise<void> {
  const points = args.texts('points').map((point) => point.split(',').map(Number));
  const speed = args.number('speed') ?? 4;
  if (speed <= 0 || points.some((point) => point.length !== 2 || point.some(Number.isNaN)))
    throw new StepFailure('invalid_flow', 'travel takes points such as "48.85,2.29", and a speed above 0.');
  for (const [at, to] of points.entries()) {
    const from = points[at - 1];
    const updates = from ? UPDATES_PER_LEG : 1;
    for (let update = 1; update <= updates; update++) {
      if (from) await run.host.clock.sleep((1000 * metresBetween(from, to)) / speed / updates, run.signal);
      const [latitude = 0, longitude = 0] = to.map(
        (end, axis) => end - (end - (from?.[axis] ?? end)) * (1 - update / updates),
      );
      await run.driver.setLocation?.(latitude, longitude);
    }
  }
}

async function setOrientation(step: Step): Promise<void> {
  const written = (await textOf(step, 'orientation')) ?? '';
  const orientation = ORIENTATIONS.find(
    (each) => each.replaceAll('_', '') === written.replaceAll('_', '').toUpperCase(),
  );
  if (!orientation)
    throw new StepFailure('invalid_flow', `"${written}" is no orientation. Use ${ORIENTATIONS.join(', ')}.`);
  await step.run.driver.setOrientation?.(orientation);
}

function addMedia({ run, args, file }: Step): Promise<void> | undefined {
  const files = args.texts('files').map((written) => ({
    name: written.replace(/^.*[/\\]/, ''),
    bytes: run.job.library.tree.read(resolveBeside(file.file, written), MAX_MEDIA_BYTES),
  }));
  return run.driver.addMedia?.(files);
}

/** A command that changes the device through one optional part of the driver. */
function through(part: keyof Driver, work: (step: Step) => Promise<void> | undefined, passive = false): CommandRule {
  return {
    passive,
    lacks: (driver) => driver[part] === undefined && '',
    async act(step) {
      await step.run.policy.waits.flush();
      await step.run.policy.send({ kind: 'other' }, async () => work(step));
    },
  };
}

function onApp(part: 'stopApp' | 'killApp' | 'clearState'): CommandRule {
  return through(part, async ({ run, file, args }) => run.driver[part]?.(await appOf(run, file, args)));
}

function switching(part: 'airplaneMode' | 'darkMode'): CommandRule {
  return through(part, async (step) => {
    const [mode, wanted] = [supported(step.run.driver[part], step), step.args.text('value')];
    await mode.set(wanted === undefined ? !(await mode.isOn()) : wanted === 'enabled');
  });
}

function assertTheme(dark: boolean): CommandRule {
  return {
    passive: true,
    lacks: (driver) => !driver.darkMode && '',
    async act(step) {
      if ((await supported(step.run.driver.darkMode, step).isOn()) === dark) return;
      throw new StepFailure('assertion', `Assertion is false: the theme is ${dark ? 'dark' : 'light'}.`);
    },
  };
}

export const APP_COMMANDS: CommandRules = {
  launchApp: {
    act: launchApp,
    lacks: (driver, args) =>
      (args.flag('clearState') && !driver.clearState && 'with clearState') ||
      (args.flag('clearKeychain') && !driver.clearKeychain && 'with clearKeychain') ||
      (args.has('permissions') && !driver.setPermissions && 'with permissions'),
  },
  openLink: { act: openLink, lacks: (driver) => !driver.openLink && '' },
  stopApp: onApp('stopApp'),
  killApp: onApp('killApp'),
  clearState: onApp('clearState'),
  clearKeychain: through('clearKeychain', ({ run }) => run.driver.clearKeychain?.(), true),
  setPermissions: through(
    'setPermissions',
    async ({ run, file, args }) =>
      run.driver.setPermissions?.(
        await appOf(run, file, args),
        await run.variables.expandMap(args.fields('permissions')),
      ),
    true,
  ),
  setLocation: through('setLocation', async (step) =>
    step.run.driver.setLocation?.(await numberOf(step, 'latitude'), await numberOf(step, 'longitude')),
  ),
  travel: through('setLocation', travel),
  setOrientation: through('setOrientation', setOrientation),
  addMedia: through('addMedia', addMedia),
  setAirplaneMode: switching('airplaneMode'),
  toggleAirplaneMode: switching('airplaneMode'),
  setDarkMode: switching('darkMode'),
  toggleDarkMode: switching('darkMode'),
  assertDarkMode: assertTheme(true),
  assertLightMode: assertTheme(false),
};
