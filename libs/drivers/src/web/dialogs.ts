import type { Incident } from '@maestrosmith/contracts';
import type { DriverIncident } from '@maestrosmith/runtime';
import type { Dialog, Page } from 'playwright-core';
import type { DialogPart, DialogView } from './dialog-nodes.ts';

const MAX_NOTICES = 10;

/** A `confirm` or a `prompt`. The page stands still until it is answered. */
interface Question {
  dialog: Dialog;
  incident: DriverIncident;
  /** What the flow has made of a prompt's default. */
  typed?: string;
}

/** A dialog that has closed with no word from the flow. */
interface Notice {
  text?: string;
  hasButton: boolean;
}

/**
 * The browser's own dialogs, which are in no page's tree. A question stays open for the flow to answer. Any other is
 * closed at once, so that the page goes on, and stays on the screen until the next input for the flow to check.
 */
export class Dialogs {
  private readonly report: (incident: DriverIncident) => void;
  private readonly waiting = new Set<() => void>();
  private question?: Question;
  private notices: Notice[] = [];

  constructor(report: (incident: DriverIncident) => void) {
    this.report = report;
  }

  get questionView(): DialogView | undefined {
    if (!this.question) return undefined;
    const { dialog, incident } = this.question;
    return {
      role: 'dialog',
      texts: [incident.text],
      value: dialog.type() === 'prompt' ? this.value : undefined,
      buttons: ['ok', 'cancel'],
    };
  }

  get noticeView(): DialogView | undefined {
    if (this.notices.length === 0) return undefined;
    const texts = this.notices.flatMap(({ text }) => text ?? []);
    return { role: 'alert', texts, buttons: this.notices.some(({ hasButton }) => hasButton) ? ['ok'] : [] };
  }

  private get value(): string {
    return this.question?.typed ?? this.question?.dialog.defaultValue() ?? '';
  }

  watch(page: Page): void {
    page.on('dialog', (dialog) => this.open(dialog));
    page.on('filechooser', () => {
      this.report({ time: Date.now(), kind: 'file_chooser', text: '' });
      this.notice({ hasButton: false });
    });
    page.on('close', () => this.question?.dialog.page() === page && void this.dismiss());
  }

  /** Gives nothing if a question is open, or opens before the work is done. The work then goes on after its answer. */
  async unlessAsked<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    if (this.question) return undefined;
    return new Promise((resolve, reject) => {
      const onQuestion = (): void => resolve(undefined);
      this.waiting.add(onQuestion);
      work()
        .then(resolve, reject)
        .finally(() => this.waiting.delete(onQuestion));
    });
  }

  /** For work that needs the page's answer: dismisses every question that would hold it up. */
  async unhindered<Result>(work: () => Promise<Result>): Promise<Result> {
    const onQuestion = (): void => void this.dismiss();
    this.waiting.add(onQuestion);
    return this.dismiss()
      .then(work)
      .finally(() => this.waiting.delete(onQuestion));
  }

  /** Cancels a question that the flow has passed over. */
  async dismiss(): Promise<void> {
    if (this.question) this.notice({ text: this.question.incident.text, hasButton: false });
    await this.close('unanswered');
  }

  /** For an input that is meant for the page. */
  async leave(): Promise<void> {
    this.notices = [];
    await this.close('unanswered');
  }

  async press(part: DialogPart): Promise<void> {
    if (part === 'body') return;
    if (this.question) return this.close(part === 'ok' ? 'accepted' : 'cancelled');
    this.notices.splice(0, this.notices.findIndex(({ hasButton }) => hasButton) + 1);
  }

  /** A prompt opens with its default selected, so the first keys replace it. */
  type(text: string): void {
    if (this.question) this.question.typed = (this.question.typed ?? '') + text;
  }

  erase(count: number): void {
    if (this.question) this.question.typed = [...this.value].slice(0, -count || Infinity).join('');
  }

  private open(dialog: Dialog): void {
    const kind = dialog.type() as Incident['kind'];
    const incident = { time: Date.now(), kind, text: dialog.message() };
    if (kind === 'confirm' || kind === 'prompt') {
      // Another tab's.
      void this.dismiss();
      this.question = { dialog, incident };
      for (const tell of this.waiting) tell();
      return;
    }
    this.report(incident);
    if (kind === 'alert') this.notice({ text: incident.text, hasButton: true });
    dialog.accept().catch(() => undefined);
  }

  private notice(notice: Notice): void {
    if (this.notices.push(notice) > MAX_NOTICES) this.notices.shift();
  }

  private async close(answer: NonNullable<Incident['answer']>): Promise<void> {
    const { question, value } = this;
    if (!question) return;
    this.question = undefined;
    this.report({ ...question.incident, answer });
    // Its page may be gone.
    await (answer === 'accepted' ? question.dialog.accept(value) : question.dialog.dismiss()).catch(() => undefined);
  }
}
