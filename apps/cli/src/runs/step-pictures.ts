import type { GeneratedFlow } from '@maestrosmith/contracts';
import type { RunFolder } from './run-folder.ts';

/** Verifying a case takes many pictures on its way. Only those of the steps that fell short are written. */
export class StepPictures {
  private readonly folder: RunFolder;
  private readonly held = new Map<string, Uint8Array>();

  constructor(folder: RunFolder) {
    this.folder = folder;
  }

  readonly hold = async (name: string, bytes: Uint8Array): Promise<void> => void this.held.set(name, bytes);

  /** Gives the flow with files in the place of its artifacts' names. */
  async save(flow: GeneratedFlow): Promise<GeneratedFlow> {
    const steps = [];
    for (const step of flow.steps) {
      const bytes = this.held.get(step.screen?.screenshot ?? '');
      const name = `${flow.name.replace(/\.yaml$/, '')}/${step.screen?.screenshot}`;
      if (bytes) await this.folder.saveArtifact(name, bytes);
      steps.push(
        step.screen && bytes ? { ...step, screen: { ...step.screen, screenshot: this.folder.fileOf(name) } } : step,
      );
    }
    return { ...flow, steps };
  }
}
