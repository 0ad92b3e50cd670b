/** `absent` is a part that only some uses need. `broken` is one that is asked for, and does not work. */
export type Health = 'ok' | 'absent' | 'broken';

export interface Finding {
  name: string;
  status: Health;
  detail: string;
  /** How to put it right. */
  fix?: string;
}

export const ok = (name: string, detail: string): Finding => ({ name, status: 'ok', detail });
export const absent = (name: string, detail: string, fix: string): Finding => ({ name, status: 'absent', detail, fix });
export const broken = (name: string, detail: string, fix: string): Finding => ({ name, status: 'broken', detail, fix });
