import type { PlainCommand } from '@maestrosmith/flow';
import type { Role } from '@maestrosmith/language';
import type { Expectation } from './expectation.ts';
import type { Target } from './target.ts';
import type { TypingReading } from './typing.ts';

export type Gesture = 'tapOn' | 'doubleTapOn' | 'longPressOn' | 'copyTextFrom';
export type Direction = 'UP' | 'DOWN' | 'LEFT' | 'RIGHT';

/** What one clause asks for, before any widget is looked up. */
export type Intent =
  | { kind: 'launch'; again: boolean; clean: boolean }
  | { kind: 'device'; commands: PlainCommand[]; warning?: string }
  | { kind: 'gesture'; gesture: Gesture; target: Target }
  | { kind: 'navigate'; target: Target; said: string }
  | { kind: 'goal'; said: string; otherwise?: Intent[] }
  | { kind: 'choose'; option: Target; chooser: Target; whole: Target }
  /** `intents` where the registry says that the target has this role. */
  | { kind: 'ifRole'; target: Target; role: Role; intents: Intent[]; otherwise: Intent[] }
  | { kind: 'type'; readings: TypingReading[]; replace?: boolean; submit?: boolean; whole?: string }
  /** "Fill in the form": only the step's test data can say what goes where. */
  | { kind: 'typeData' }
  | { kind: 'clear'; target?: Target }
  | { kind: 'scrollTo'; target: Target; direction: Direction }
  | { kind: 'swipe'; target: Target; direction: Direction }
  | { kind: 'check'; expectations: Expectation[]; timeoutMs?: number }
  | { kind: 'repeat'; times: number; intents: Intent[] }
  | { kind: 'if'; condition: Expectation[]; intents: Intent[] }
  | { kind: 'nothing' }
  | { kind: 'unclear'; reason: string };
