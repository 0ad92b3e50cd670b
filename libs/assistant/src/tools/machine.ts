import type { Diagnosis, EngineName, GeneratedFlow, HealRecord, RunReport, TestCase } from '@maestrosmith/contracts';
import type { FileTree } from '@maestrosmith/flow';
import type { Planner, SuiteCase, WorkbenchSetup } from '@maestrosmith/generate';
import type { ProjectFolder } from '@maestrosmith/project';
import type { Catalog } from '@maestrosmith/registry';
import type { AppAccess, RunOutput } from '@maestrosmith/runtime';
import type { Call } from './call.ts';
import type { Arguments } from './table.ts';

/** Where an app is, and what it is given. */
export type Place = Pick<Arguments<'run'>, 'url' | 'device' | 'env' | 'screenSize'>;

export interface ListedFile {
  name: string;
  kind: 'maestro' | 'patrol';
  tags: string[];
  file: string;
}

export interface FilesToRun {
  /** Absolute. */
  files: string[];
  /** In place of the project's, where a flow is not saved. Such a run leaves no record. */
  tree?: FileTree;
}

export interface CaseToOpen {
  /** Absolute. It need not exist yet. */
  workspace: string;
  key: string;
  testCase: TestCase;
  /** As it is stored. */
  flow?: GeneratedFlow;
  engine?: EngineName;
}

/**
 * What the tools need of the machine that holds a project. Tests are given by their absolute paths, and a screenshot
 * in a result is a file of the project.
 */
export interface Machine {
  readonly project: ProjectFolder;
  devices(): Promise<object[]>;
  patrolTests(): ListedFile[];
  /** Refuses a name that is no test of the project. */
  testFile(name: string): string;
  /** From a registry file, or else from the app's source. */
  catalog(registry?: string): Promise<Catalog | undefined>;
  /** The app id of the project's registry file. */
  appId(): string | undefined;
  planner(engine?: EngineName): Promise<Planner>;
  /** Those of the place, and those that the operator has set. */
  variables(place: Place): Record<string, string>;
  /** Refuses a place that may not be opened. */
  checkPlace(place: Place): void;
  app(place: Place, control: RunOutput & { signal: AbortSignal }): AppAccess;
  /** Those of a workspace that have a flow. */
  cases(workspace: string): Required<SuiteCase>[];
  /** Those of a spreadsheet or another file of cases. */
  readCases(file: string): TestCase[];
  /** What a session on a case is made of. `closed` is to be called once that has let go of its app. */
  workbench(
    what: CaseToOpen,
    place: Place & { appId?: string },
    signal: AbortSignal,
  ): Promise<{ setup: WorkbenchSetup; closed(): void }>;
  run(what: FilesToRun, place: Place, call: Call): Promise<{ report: RunReport; html?: string }>;
  diagnose(file: string, wish: Arguments<'diagnose'>, call: Call): Promise<Diagnosis>;
  heal(file: string, wish: Arguments<'heal'>, call: Call): Promise<HealRecord>;
  close(): Promise<void>;
}
