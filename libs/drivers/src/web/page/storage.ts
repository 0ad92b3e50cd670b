/**
 * Runs in the page, so it uses nothing from outside itself. Gives the places in storage that were written to since it was
 * last asked, and never what was written.
 */
export function storageWrites(): () => string[] | undefined {
  const MAX_PLACES = 100;
  const places = new Set<string>();
  let hasWorker = false;
  let known: Map<string, string> | undefined;

  function watch<Owner>(
    owner: Owner | undefined,
    keys: string[],
    placeOf: (self: Owner, key: unknown) => string,
  ): void {
    for (const key of keys) {
      const descriptor = owner && Object.getOwnPropertyDescriptor(owner, key);
      if (!descriptor) continue;
      const part = descriptor.set ? 'set' : 'value';
      const watched = new Proxy(descriptor[part], {
        apply(write, self, given) {
          const result: unknown = Reflect.apply(write, self, given);
          const place = placeOf(self, given[0]).trim();
          if (place && places.size < MAX_PLACES) places.add(place);
          return result;
        },
      });
      Object.defineProperty(owner, key, { ...descriptor, [part]: watched });
    }
  }

  const prototypeOf = (name: string): object | undefined => Reflect.get(window, name)?.prototype;
  watch(Storage.prototype, ['setItem', 'removeItem', 'clear'], (self, key = '') =>
    self === sessionStorage ? `sessionStorage ${key}` : `localStorage ${key}`,
  );
  watch(IDBObjectStore.prototype, ['put', 'add', 'delete', 'clear'], ({ name }) => `indexedDB ${name}`);
  watch(IDBCursor.prototype, ['update', 'delete'], ({ source }) => `indexedDB ${source.name}`);
  watch(Document.prototype, ['cookie'], (_, cookie) => `cookie ${/^([^=;]*)=/.exec(`${cookie}`)?.[1] ?? ''}`);
  watch(prototypeOf('CookieStore'), ['set', 'delete'], () => 'cookie');
  watch(prototypeOf('FileSystemFileHandle'), ['createWritable'], () => 'file');
  // A database such as drift's lives in a worker, whose writes the page cannot see.
  watch(prototypeOf('Worker'), ['postMessage'], () => 'worker');
  watch(prototypeOf('MessagePort'), ['postMessage'], () => (hasWorker ? 'worker' : ''));

  // Without a shared worker, ports only serve schedulers.
  if ('SharedWorker' in window)
    window.SharedWorker = new Proxy(SharedWorker, {
      construct(target, given, subclass) {
        hasWorker = true;
        return Reflect.construct(target, given, subclass);
      },
    });

  /** `localStorage.name = value` passes no method, so it shows only as a difference. */
  function compareItems(): void {
    const items = new Map<string, string>();
    try {
      for (const [area, storage] of Object.entries({ localStorage, sessionStorage }))
        for (const key of Object.keys(storage).slice(0, MAX_PLACES))
          items.set(`${area} ${key}`, `${storage.getItem(key)}`);
    } catch {
      // A page with no origin has no storage.
    }
    for (const place of known ? [...known.keys(), ...items.keys()] : [])
      if (known?.get(place) !== items.get(place)) places.add(place);
    known = items;
  }

  return () => {
    compareItems();
    const taken = [...places];
    places.clear();
    return taken.length > 0 ? taken : undefined;
  };
}
