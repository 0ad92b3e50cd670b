// Whose turn it is: the session works, shows a view, and waits for one order.
import { MaestroSmithError, type WorkbenchOrder, type WorkbenchView } from '@maestrosmith/contracts';

/** Leaves the walk, for another from a clean start. */
export class Rewind extends Error {}

class Pending<Value> {
  resolve!: (value: Value) => void;
  reject!: (reason: unknown) => void;
  readonly promise: Promise<Value>;

  constructor() {
    this.promise = new Promise((resolve, reject) => Object.assign(this, { resolve, reject }));
  }
}

/** Why a session that shows this view takes no order about that revision. */
export function whyNotAwaited(
  view: Pick<WorkbenchView, 'phase' | 'revision'>,
  revision: number,
): MaestroSmithError | undefined {
  if (view.phase === 'closed')
    return new MaestroSmithError('CONFLICT', 'The workbench is closed. Open the case again.');
  if (view.phase !== 'working' && view.revision === revision) return undefined;
  return new MaestroSmithError('CONFLICT', 'The workbench has moved on since that view. Look at it, and try again.');
}

export class Turns {
  view: WorkbenchView;
  private readonly onView?: (view: WorkbenchView) => void;
  private readonly signal: AbortSignal;
  private settling = new Pending<WorkbenchView>();
  private waiting?: Pending<WorkbenchOrder>;

  constructor(first: WorkbenchView, signal: AbortSignal, onView?: (view: WorkbenchView) => void) {
    this.view = first;
    this.signal = signal;
    this.onView = onView;
    signal.addEventListener('abort', () => this.waiting?.reject(signal.reason));
  }

  show(change: Partial<WorkbenchView>): void {
    this.view = { ...this.view, ...change, revision: this.view.revision + 1 };
    this.onView?.(this.view);
    if (this.view.phase !== 'working') this.settling.resolve(this.view);
  }

  settled(): Promise<WorkbenchView> {
    return this.settling.promise;
  }

  /** Rejects when the session is closed. */
  nextOrder(change: Partial<WorkbenchView>): Promise<WorkbenchOrder> {
    this.signal.throwIfAborted();
    const waiting = (this.waiting = new Pending<WorkbenchOrder>());
    this.show({ ...change, doing: undefined });
    return waiting.promise;
  }

  /** Throws if the session is not waiting, or has moved on since `revision`. */
  give(order: WorkbenchOrder, revision = this.view.revision): void {
    const { waiting, view } = this;
    const refusal = whyNotAwaited(this.signal.aborted ? { ...view, phase: 'closed' } : view, revision);
    if (refusal) throw refusal;
    this.waiting = undefined;
    this.settling = new Pending();
    this.show({ phase: 'working', refusal: undefined });
    waiting?.resolve(order);
  }
}
