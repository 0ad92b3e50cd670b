import type { ConsoleMessage, Page } from 'playwright-core';

const FRAME = /^\s+at /;
/** Flutter trims the first one. */
const APP_FRAME = /^\s*at .*\/main\.dart\.(?:js|mjs|wasm)\b/;
const LATER_EXCEPTION = /^Another exception was thrown: /;
const DEBUG_BANNER = /^═+╡ EXCEPTION CAUGHT BY /;
/** The lines of one message are printed no further apart. */
const BURST_MS = 25;
/** A line as old as this is not the message of a stack. */
const STALE_MS = 2000;
const MAX_MESSAGE_LINES = 6;

export interface PageException {
  text: string;
  stack?: string;
}

/**
 * Flutter catches what a widget throws, and prints it line by line. A release build prints the first exception and
 * then its stack, and one line for each later one. A debug build opens the first with a banner.
 */
export class FlutterConsole {
  private lines: string[] = [];
  private printedAt = -Infinity;
  private isInBanner = false;

  /** Gives the exception that this message completes, if any. */
  read(message: string, at: number): string | undefined {
    if (at - this.printedAt > STALE_MS && !this.isInBanner) this.lines = [];
    if (LATER_EXCEPTION.test(message)) return message.replace(LATER_EXCEPTION, '');
    if (DEBUG_BANNER.test(message)) {
      this.isInBanner = true;
      this.lines = [];
      return this.readBanner(message.split('\n').slice(1));
    }
    if (this.isInBanner) return this.readBanner(message.split('\n'));
    // An app that prints a stack which it has caught does so in one message.
    if (APP_FRAME.test(message) && !message.includes('\n')) return this.takeMessage();
    // A stack may open with a blank line or a bare name, and holds frames of other files.
    if (/^(?:Error)?$/.test(message.trim()) || FRAME.test(message)) return undefined;
    this.lines = [...(at - this.printedAt <= BURST_MS ? this.lines.slice(1 - MAX_MESSAGE_LINES) : []), message];
    this.printedAt = at;
    return undefined;
  }

  /** The message is the banner's first paragraph. */
  private readBanner(lines: string[]): string | undefined {
    for (const line of lines) {
      if (!/^═*$/.test(line.trim()) && this.lines.push(line) < MAX_MESSAGE_LINES) continue;
      this.isInBanner = false;
      return this.takeMessage();
    }
    return undefined;
  }

  private takeMessage(): string | undefined {
    return this.lines.splice(0).join('\n') || undefined;
  }
}

function describe({ stack, message }: Error): PageException {
  const lines = (stack || message).split('\n');
  const firstFrame = lines.findIndex((line) => FRAME.test(line));
  if (firstFrame < 0) return { text: lines.join('\n') };
  return { text: lines.slice(0, firstFrame).join('\n').trim(), stack: lines.slice(firstFrame).join('\n') };
}

/** Tells of each exception that the page's own code did not handle. Gives the function that stops it. */
export function watchExceptions(page: Page, tell: (exception: PageException) => void): () => void {
  const flutter = new FlutterConsole();
  const onError = (error: Error): void => tell(describe(error));
  const onConsole = (message: ConsoleMessage): void => {
    // The browser's own messages have no arguments, and the engine's are warnings.
    if (message.args().length === 0 || !['log', 'error'].includes(message.type())) return;
    const text = flutter.read(message.text(), message.timestamp());
    if (text !== undefined) tell({ text });
  };
  page.on('pageerror', onError).on('console', onConsole);
  return () => void page.off('pageerror', onError).off('console', onConsole);
}
