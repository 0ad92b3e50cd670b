// One flow on its app, driven through the command line as a user would.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { type Change, changedScript, flowFileOf } from './changes.ts';
import { SCRIPT, serveWatched, type Site } from './site.ts';

export const FLOW = 'flow.yaml';
const SCREEN_SIZE = '480x860';

const screenSchema = z.object({
  nodes: z.array(z.object({ text: z.string().optional(), label: z.string().optional() })),
});
const flowSchema = z.object({
  error: z.string().optional(),
  failure: z.object({ screen: screenSchema.optional() }).optional(),
});
const runSchema = z.object({ status: z.string(), flows: z.tuple([flowSchema]) });
const healSchema = z.object({
  verdict: z.string(),
  explanation: z.string(),
  diff: z.string(),
  diagnosis: z.object({ cause: z.string() }).optional(),
});

export interface Setup {
  builds: string;
  cli: string;
  out: string;
  /** How many flows are worked on at a time. */
  width: number;
  withRecord: boolean;
  reuse: boolean;
}

export interface Ran {
  passed: boolean;
  error?: string;
  /** On the screen where it failed. */
  texts: string[];
  presses: string[];
}

export type Healed = z.infer<typeof healSchema> & { presses: string[] };

export function originalScript({ builds }: Setup, { app }: Change): string {
  return readFileSync(path.join(builds, app, SCRIPT), 'utf8');
}

function emptied(folder: string): string {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(path.join(folder, 'workspace'), { recursive: true });
  return folder;
}

/** A trial's folder holds its `workspace`, and each command's answer and artifacts. */
export class Stage {
  /** What the flow pressed on the unchanged app. */
  green: string[] = [];
  private greenFolder = '';
  private readonly setup: Setup;
  private readonly site: Site;

  private constructor(setup: Setup, site: Site) {
    this.setup = setup;
    this.site = site;
  }

  /** Runs the change's flow on the unchanged app, where it has to pass, and then does the work at the same address. */
  static async afterGreenRun(setup: Setup, change: Change, work: (stage: Stage) => Promise<void>): Promise<void> {
    const stage = new Stage(setup, await serveWatched(path.join(setup.builds, change.app)));
    try {
      await stage.runGreen(change);
      await work(stage);
    } finally {
      await stage.site.close();
    }
  }

  private async runGreen(change: Change): Promise<void> {
    const flow = flowFileOf(change);
    this.greenFolder = emptied(path.join(this.setup.out, 'green', change.app, change.flow));
    cpSync(flow, path.join(this.greenFolder, 'workspace', FLOW));
    const { passed, error, presses } = await this.runOn(originalScript(this.setup, change), this.greenFolder, 'run');
    if (!passed) throw new Error(`${flow} fails on the unchanged app: ${error}`);
    if (presses.length === 0) throw new Error(`No press of ${flow} was seen, so a wrong one would not be seen either.`);
    this.green = presses;
  }

  /** Fills the folder with the workspace as the green run left it, or with the flow alone. */
  prepare(change: Change, folder: string): void {
    const workspace = path.join(emptied(folder), 'workspace');
    if (this.setup.withRecord) cpSync(path.join(this.greenFolder, 'workspace'), workspace, { recursive: true });
    else cpSync(flowFileOf(change), path.join(workspace, FLOW));
  }

  run(change: Change, folder: string, name: string): Promise<Ran> {
    return this.runOn(changedScript(originalScript(this.setup, change), change), folder, name);
  }

  async heal(change: Change, folder: string): Promise<Healed> {
    const script = changedScript(originalScript(this.setup, change), change);
    const args = ['heal', '--engine', 'rules', '--yes'];
    const { answer, presses } = await this.site.showing(script, () => this.ask(args, folder, 'heal', healSchema));
    return { ...answer, presses };
  }

  private async runOn(script: string, folder: string, name: string): Promise<Ran> {
    const { answer, presses } = await this.site.showing(script, () => this.ask(['run'], folder, name, runSchema));
    const [{ error, failure }] = answer.flows;
    const texts =
      failure?.screen?.nodes.flatMap(({ text, label }) => [label, text].flatMap((each) => each || [])) ?? [];
    return { passed: answer.status === 'passed', error, texts, presses };
  }

  /** The exit status is 1 for every "no", so only the answer counts. */
  private async ask<Answer>(args: string[], folder: string, name: string, schema: z.ZodType<Answer>): Promise<Answer> {
    const target = ['--url', this.site.url, '--screen-size', SCREEN_SIZE];
    const command = [this.setup.cli, ...args, FLOW, ...target, '--out', path.join(folder, name), '--json'];
    const options = { cwd: path.join(folder, 'workspace'), maxBuffer: Infinity };
    const printed = await new Promise<string>((resolve) => {
      execFile(process.execPath, command, options, (_error, stdout, stderr) => resolve(stdout || stderr));
    });
    const file = path.join(folder, `${name}.json`);
    writeFileSync(file, printed);
    try {
      return schema.parse(JSON.parse(printed));
    } catch (cause) {
      throw new Error(`"${args[0]}" gave no result. What it printed is in ${file}.`, { cause });
    }
  }
}
