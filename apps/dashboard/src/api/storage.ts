const PREFIX = 'maestrosmith:';

interface TextStore {
  recall(key: string): string | undefined;
  remember(key: string, value: string | undefined): void;
  /** Drops every key that starts so. */
  forget(start: string): void;
}

function textStore(name: 'localStorage' | 'sessionStorage'): TextStore {
  /** For a browser that refuses storage, and for a value that is too large for it. */
  const memory = new Map<string, string>();
  function attempt<Result>(use: (storage: Storage) => Result): Result | undefined {
    try {
      return use(window[name]);
    } catch {
      return undefined;
    }
  }
  function remember(key: string, value: string | undefined): void {
    memory.delete(key);
    if (value !== undefined && attempt((storage) => (storage.setItem(PREFIX + key, value), true))) return;
    attempt((storage) => storage.removeItem(PREFIX + key));
    if (value !== undefined) memory.set(key, value);
  }
  return {
    recall: (key) => memory.get(key) ?? attempt((storage) => storage.getItem(PREFIX + key)) ?? undefined,
    remember,
    forget(start) {
      const ours = (attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
      for (const key of [...memory.keys(), ...ours.map((full) => full.slice(PREFIX.length))])
        if (key.startsWith(start)) remember(key, undefined);
    },
  };
}

export const { recall, remember } = textStore('localStorage');

/** It outlives a reload, and goes with the tab or at sign-out. */
export const inTab = textStore('sessionStorage');
