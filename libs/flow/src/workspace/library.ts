import path from 'node:path';
import { closest } from '@maestrosmith/language';
import { didYouMean, excerpt, type Finding, isError } from '../findings.ts';
import { emptyFlow, type ParsedFlow, parseFlow } from '../grammar/parse.ts';
import type { Command, StringUse } from '../model.ts';
import { LineIndex } from '../yaml/lines.ts';
import { type FileTree, relativeName, resolveBeside } from './file-tree.ts';
import { type FileText, readText } from './text.ts';

export const MAX_SUBFLOW_DEPTH = 100;
const MAX_GUESSES = 200;
const NOUNS: Record<string, string | undefined> = {
  flowFile: 'sub-flow',
  scriptFile: 'script',
  mediaFile: 'media file',
};

export interface Reference {
  use: StringUse;
  target: string;
  exists: boolean;
}

export interface FlowFile {
  file: string;
  flow: ParsedFlow;
  references: Reference[];
}

export interface Call {
  caller: FlowFile;
  command: Command;
}

/** Why Maestro would refuse a flow: the first fault in it, or in anything that it includes. */
type Fault = { in: FlowFile; finding: Finding } | { cycle: FlowFile[] };

/** Tells which findings of a file its project and its comments have left on. */
export type FindingFilter = (file: FlowFile, findings: Finding[]) => Finding[];

/** Flows with all that they include. Each file is read and parsed once. */
export class FlowLibrary {
  readonly tree: FileTree;
  private readonly keep: FindingFilter;
  private readonly texts = new Map<string, FileText>();
  private readonly loaded = new Map<string, FlowFile>();
  private readonly calls = new Map<FlowFile, Call[]>();
  private readonly checked = new Map<FlowFile, { findings: Finding[]; fault?: Fault }>();
  private guesses = 0;

  constructor(tree: FileTree, keep: FindingFilter = (_file, findings) => findings) {
    this.tree = tree;
    this.keep = keep;
  }

  text(file: string): FileText {
    const text = this.texts.get(file) ?? readText(this.tree, file);
    this.texts.set(file, text);
    return text;
  }

  load(file: string): FlowFile {
    const identity = this.tree.identify(file);
    const known = this.loaded.get(identity);
    if (known) return known;
    const { source, finding } = this.text(file);
    const flow = source === undefined ? emptyFlow('') : parseFlow(source);
    if (finding) flow.findings.unshift(finding);
    const references = flow.strings
      .filter(({ spec }) => NOUNS[spec.means ?? ''])
      .map((use) => {
        const target = resolveBeside(file, use.value);
        return { use, target, exists: this.tree.kindOf(target) === 'file' };
      });
    const flowFile = { file, flow, references };
    this.loaded.set(identity, flowFile);
    return flowFile;
  }

  /** The flow that a `runFlow` or `retry` of this file includes. */
  subflowOf({ file }: FlowFile, { name, args }: Command): FlowFile | undefined {
    const written = name === 'runScript' ? undefined : args.text('file');
    const target = written === undefined ? undefined : resolveBeside(file, written);
    return target !== undefined && this.tree.kindOf(target) === 'file' ? this.load(target) : undefined;
  }

  /** The calls of a flow from those whose references have been checked. */
  callsOf(subflow: FlowFile): Call[] {
    return this.calls.get(subflow) ?? [];
  }

  /** What the grammar found in the file, and the faults of its references. */
  findingsOf(flowFile: FlowFile): Finding[] {
    return this.check(flowFile, []).findings;
  }

  private check(flowFile: FlowFile, callers: FlowFile[]): { findings: Finding[]; fault?: Fault } {
    const known = this.checked.get(flowFile);
    if (known) return known;
    const chain = [...callers, flowFile];
    const findings = [...flowFile.flow.findings];
    const causes = new Map<Finding, Fault>();
    for (const reference of flowFile.references) {
      const { use, exists, target } = reference;
      if (!exists) findings.push(this.describeMissing(reference));
      else if (use.spec.means === 'flowFile' && use.command) {
        const subflow = this.load(target);
        const calls = this.callsOf(subflow);
        calls.push({ caller: flowFile, command: use.command });
        this.calls.set(subflow, calls);
        const fault = this.faultOf(subflow, chain);
        if (!fault) continue;
        const finding = describeFault(fault, flowFile, use);
        findings.push(finding);
        causes.set(finding, fault);
      }
    }
    const [first] = this.keep(flowFile, findings.filter(isError));
    const result = { findings, fault: first && (causes.get(first) ?? { in: flowFile, finding: first }) };
    this.checked.set(flowFile, result);
    return result;
  }

  private faultOf(subflow: FlowFile, chain: FlowFile[]): Fault | undefined {
    if (chain.includes(subflow)) return { cycle: chain.slice(chain.indexOf(subflow)) };
    if (chain.length <= MAX_SUBFLOW_DEPTH) return this.check(subflow, chain).fault;
    const message = `Sub-flows are nested more than ${MAX_SUBFLOW_DEPTH} deep. Flatten them.`;
    return { in: subflow, finding: { rule: 'too-large', at: { start: 0, end: 0 }, message } };
  }

  private describeMissing({ use: { value, node, spec }, target }: Reference): Finding {
    const noun = NOUNS[spec.means ?? ''];
    if (this.tree.kindOf(target) === 'folder')
      return { rule: 'missing-file', at: node, message: `${excerpt(value)} is a folder. Name a ${noun} in it.` };
    const name = path.basename(target);
    const siblings = this.guesses++ < MAX_GUESSES ? this.tree.entries(path.dirname(target)) : [];
    const guess = closest(
      name,
      siblings.map((entry) => entry.name).filter((other) => other !== name),
    );
    const advice = value.includes('${')
      ? ' Variables are not expanded in paths: use one runFlow with "when" for each file.'
      : didYouMean(guess && value.slice(0, -name.length) + guess) || ' Paths are relative to this file.';
    return { rule: 'missing-file', at: node, message: `The ${noun} ${excerpt(value)} does not exist.${advice}` };
  }
}

function describeFault(fault: Fault, from: FlowFile, { node }: StringUse): Finding {
  const nameOf = ({ file }: FlowFile): string => relativeName(path.dirname(from.file), file);
  if ('cycle' in fault) {
    const at = Math.max(0, fault.cycle.indexOf(from));
    const names = [...fault.cycle.slice(at), ...fault.cycle.slice(0, at + 1)].map(nameOf).join(' > ');
    const message = `Flows include each other without end: ${names}. Maestro loads sub-flows whatever "when" says, so use repeat.`;
    return { rule: 'flow-cycle', at: node, message };
  }
  const { line } = new LineIndex(fault.in.flow.source).positionOf(fault.finding.at.start);
  return { rule: 'broken-subflow', at: node, message: `${nameOf(fault.in)}, line ${line}: ${fault.finding.message}` };
}
