import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import type { Arguments, Call } from '@maestrosmith/assistant';
import {
  type CaseToOpen,
  type FilesToRun,
  type ListedFile,
  type Machine,
  type Place,
  wrongCall,
} from '@maestrosmith/assistant/toolbox';
import { chooseEngine, type Engine } from '@maestrosmith/claude';
import {
  type Diagnosis,
  type EngineName,
  type HealRecord,
  readSettings,
  type RunReport,
  type TestCase,
} from '@maestrosmith/contracts';
import { type RunControl, Runner } from '@maestrosmith/drivers';
import { appIdFor, type SuiteCase, SUBFLOW_FOLDER } from '@maestrosmith/generate';
import { diagnoseFlow, healPaths } from '@maestrosmith/heal';
import type { RecordedHeal, UntriedFix } from '@maestrosmith/patrol';
import { flutterProjectOf } from '@maestrosmith/patrol/runner';
import { ProjectFolder, readCatalog } from '@maestrosmith/project';
import type { Catalog } from '@maestrosmith/registry';
import { type AppAccess, describeRunEvent, withArtifactsIn } from '@maestrosmith/runtime';
import { STEP_FOLDER } from '@maestrosmith/steps';
import type { McpOptions } from '../commands/mcp.ts';
import { healOnDisk } from '../healing/heal-on-disk.ts';
import { registryHistory } from '../healing/registry-history.ts';
import { diagnosePatrolTest, healPatrolTest, isPatrolTest } from '../patrol/index.ts';
import { patrolIn } from '../patrol/project.ts';
import { joinReports, runPatrolTests } from '../patrol/run.ts';
import { keepRecords } from '../runs/green-records.ts';
import { RunFolder } from '../runs/run-folder.ts';
import { withStaleOnes } from '../runs/stale-flows.ts';
import { readTarget, type Target } from '../runs/target.ts';
import { setupIn } from '../studio/case-setup.ts';
import { casesIn } from '../studio/folder-store.ts';
import { readSuite } from '../suite/sources.ts';
import type { Terminal } from '../terminal.ts';
import { Registries } from './registries.ts';

/** The project on this disk, with this machine's browser and phones. */
export class ThisMachine implements Machine {
  readonly project: ProjectFolder;
  private readonly terminal: Terminal;
  /** A model chooses the addresses, so they are guarded as in the service. */
  private readonly runner: Runner;
  private readonly registries: Registries;
  private runs = 0;

  constructor(folder: string, options: McpOptions, terminal: Terminal) {
    this.project = new ProjectFolder(folder);
    this.terminal = terminal;
    this.registries = new Registries(this.project, options.registry);
    const allowed = { origins: readSettings(terminal.env).MAESTROSMITH_ALLOWED_TARGETS, loopback: true };
    this.runner = new Runner({ env: terminal.env, headed: options.headed, allowed });
  }

  devices(): Promise<object[]> {
    return this.runner.devices();
  }

  patrolTests(): ListedFile[] {
    const { root, tree } = this.project;
    const inTree = (file: string): boolean => tree.kindOf(path.join(root, file)) === 'file';
    const tests = inTree('pubspec.yaml') ? patrolIn(root, this.terminal).tests() : [];
    return tests.filter(({ file }) => inTree(file)).map((test) => ({ ...test, kind: 'patrol' }));
  }

  /** Patrol works in the Flutter project around a test, so that has to lie inside too. */
  testFile(name: string): string {
    const file = this.project.resolve(name);
    if (!existsSync(file)) throw wrongCall(`The project has no file ${name}. list_tests gives the files.`);
    if (file.endsWith('.dart')) this.project.resolve(flutterProjectOf(path.dirname(file)) ?? '..');
    return file;
  }

  catalog(registry?: string): Promise<Catalog | undefined> {
    return this.registries.catalog(registry);
  }

  appId(): string | undefined {
    return readCatalog(this.registries.file())?.registry.appId || undefined;
  }

  planner(engine?: EngineName): Promise<Engine> {
    return chooseEngine(readSettings(this.terminal.env), engine);
  }

  variables(place: Place): Record<string, string> {
    return this.targetOf(place).env;
  }

  checkPlace(place: Place): void {
    const { url } = this.targetOf(place);
    if (url !== undefined) this.runner.checkUrl(url);
  }

  cases(workspace: string): Required<SuiteCase>[] {
    this.refuseLinksOut(workspace);
    return casesIn(workspace);
  }

  readCases(file: string): TestCase[] {
    if (this.project.tree.kindOf(file) === 'file') return readSuite(file, {}).cases.map(({ testCase }) => testCase);
    throw wrongCall(`${this.project.relativeNameOf(file)} is no file. Name one file of cases.`);
  }

  async workbench(
    what: CaseToOpen,
    place: Place & { appId?: string },
    signal: AbortSignal,
  ): ReturnType<Machine['workbench']> {
    const { project, runner } = this;
    const { workspace, flow } = what;
    const catalog = await this.catalog();
    const appId = place.appId ?? (flow ? appIdFor(flow, place.url) : catalog?.registry.appId || place.url);
    if (appId === undefined) throw wrongCall('Give the "url" of a web build, or the "appId" of the app on the phone.');
    const parts = {
      appId,
      catalog,
      runner,
      signal,
      engine: await this.planner(what.engine),
      target: this.targetOf(place),
    };
    const { setup, closed } = setupIn(workspace, what, parts);
    const saveFlow: typeof setup.store.saveFlow = async (...saving) => {
      const saved = await setup.store.saveFlow(...saving);
      return { ...saved, name: project.relativeNameOf(path.join(workspace, saved.name)) };
    };
    return { setup: { ...setup, store: { ...setup.store, saveFlow } }, closed };
  }

  app(place: Place, control: RunControl): AppAccess {
    return this.runner.access({ ...this.targetOf(place), catalog: readCatalog(this.registries.file()) }, control);
  }

  async run({ files, tree }: FilesToRun, place: Place, call: Call): Promise<{ report: RunReport; html?: string }> {
    const { project, terminal } = this;
    const target = this.targetOf(place);
    const { control, folder } = this.controlFor(call);
    const inDart = files.filter(isPatrolTest);
    const paths = files.filter((file) => !isPatrolTest(file));
    const reports: RunReport[] = [];
    if (paths.length > 0) {
      const trial = { tree: tree ?? project.tree, root: project.root, paths };
      const ran = await this.runner.run({ ...target, ...trial, catalog: readCatalog(this.registries.file()) }, control);
      if (!tree) await keepRecords(ran, project.root, terminal);
      reports.push(await withStaleOnes(ran, project.root));
    }
    call.signal.throwIfAborted();
    // Beside flows, an address is meant for those.
    const forPatrol =
      paths.length > 0 && target.url !== undefined ? { ...target, url: undefined, device: 'web' } : target;
    if (inDart.length > 0) reports.push(await runPatrolTests(inDart, { target: forPatrol, terminal, control }));
    const report = reports.reduce(joinReports);
    const html = folder.exists ? project.relativeNameOf(folder.writeHtml(report)) : undefined;
    return { report: withArtifactsIn(project.relativeNameOf(folder.path), report), html };
  }

  async diagnose(file: string, wish: Arguments<'diagnose'>, call: Call): Promise<Diagnosis> {
    const { project, terminal } = this;
    const target = this.targetOf(wish);
    const { control, folder } = this.controlFor(call);
    if (isPatrolTest(file)) return this.placed(folder, await diagnosePatrolTest(file, { target, terminal, control }));
    const registry = this.registries.file(wish.registry);
    const catalog = readCatalog(registry);
    const test = { tree: project.tree, root: project.root, file, catalog, history: registryHistory({ registry }) };
    return this.placed(folder, await diagnoseFlow(test, this.runner.access({ ...target, catalog }, control)));
  }

  async heal(file: string, wish: Arguments<'heal'>, call: Call): Promise<HealRecord> {
    const { project, terminal } = this;
    const { signal, progress: onProgress } = call;
    const target = this.targetOf(wish);
    const { control, folder } = this.controlFor(call);
    const consent = { approvals: wish.approval === undefined ? undefined : [wish.approval], all: wish.apply };
    const work = { ...project.writeAccessFor(file), paths: [file], consent };

    const onApp = async (approved?: UntriedFix): Promise<RecordedHeal> => {
      const engine = await this.planner(wish.engine);
      const plainRenames = wish.approval !== undefined || !wish.apply;
      if (isPatrolTest(file))
        return healPatrolTest(file, { ...work, target, terminal, control, engine, plainRenames, approved });
      const registry = this.registries.file(wish.registry);
      const catalog = readCatalog(registry);
      const request = { ...work, history: registryHistory({ registry }), onProgress };
      return healPaths(request, engine, this.runner.access({ ...target, catalog }, control), { catalog, signal });
    };
    const placed = <Each extends Pick<HealRecord, 'diagnosis'>>(result: Each): Each => ({
      ...result,
      diagnosis: result.diagnosis && this.placed(folder, result.diagnosis),
    });
    const { untried: _untried, ...record } = await healOnDisk({
      ...work,
      waitingIn: project.resolve('.maestrosmith'),
      signal,
      async heal(approved) {
        const found = await onApp(approved);
        return { ...placed(found), groups: found.groups?.map(placed) };
      },
    });
    return record;
  }

  close(): Promise<void> {
    return this.runner.close();
  }

  /** The workbench reads and writes a workspace as the command line does, which follows any link. */
  private refuseLinksOut(folder: string, isTop = true): void {
    if (this.project.tree.kindOf(folder) !== 'folder') return;
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const file = path.join(folder, entry.name);
      if (entry.isSymbolicLink()) this.project.resolve(this.project.relativeNameOf(file));
      const isItsOwn =
        !isTop || [STEP_FOLDER, SUBFLOW_FOLDER].includes(entry.name) || entry.name.startsWith('.maestrosmith-');
      if (entry.isDirectory() && isItsOwn) this.refuseLinksOut(file, false);
    }
  }

  private targetOf({ url, device, env, screenSize }: Place): Target {
    if (url !== undefined && device !== undefined && device !== 'web')
      throw wrongCall('Give "url" or "device", and not both.');
    const inherited = readTarget({ url, device, screenSize }, this.terminal);
    return { ...inherited, env: { ...inherited.env, ...env } };
  }

  /** For one call that runs something. Its files go into a folder of its own. */
  private controlFor({ signal, progress }: Call): { control: RunControl; folder: RunFolder } {
    const folder = new RunFolder(this.project.resolve(`${new RunFolder().path}-${++this.runs}`));
    const emit: RunControl['emit'] = (event) => {
      const line = describeRunEvent(event);
      if (line !== undefined) progress(line.trim());
    };
    return { control: { signal, emit, saveArtifact: folder.saveArtifact }, folder };
  }

  private placed(folder: RunFolder, diagnosis: Diagnosis): Diagnosis {
    const { screenshot } = diagnosis;
    return { ...diagnosis, screenshot: screenshot && this.project.relativeNameOf(folder.fileOf(screenshot)) };
  }
}
