import type { ReactElement } from 'react';

const RING = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18';
const PATHS = {
  overview: 'M4 4h7v9H4zM15 4h5v5h-5zM15 13h5v7h-5zM4 17h7v3H4z',
  generate: 'M11 4l1.8 5.2L18 11l-5.2 1.8L11 18l-1.8-5.2L4 11l5.2-1.8zM19 3v4M17 5h4M18 17v4M16 19h4',
  batches: 'M12 3l9 5-9 5-9-5zM3 12l9 5 9-5M3 16l9 5 9-5',
  flows: 'M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h5',
  run: 'M7 4.5l12 7.5-12 7.5z',
  heal: 'M9 3h6v6h6v6h-6v6H9v-6H3V9h6z',
  registry: 'M3 4h8l10 10-7 7L3 11zM7.5 8.5h.01',
  jobs: 'M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01',
  operations: 'M3 12h4l3-8 4 16 3-8h4',
  settings: 'M4 7h9M17 7h3M4 17h3M11 17h9M13 4h4v6h-4zM7 14h4v6H7z',
  chat: 'M4 5h16v11H10l-5 4v-4H4z',
  passed: `${RING}M8 12.5l3 3 5-6`,
  failed: `${RING}M9 9l6 6M15 9l-6 6`,
  skipped: `${RING}M8 12h8`,
  waiting: `${RING}M12 7v5l3 2`,
  info: `${RING}M12 11v5M12 8h.01`,
  unproven: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.6 2.2c-.7.4-1.1.9-1.1 1.8M12 16.5h.01`,
  mismatch: 'M4 9h16M4 15h16M16 4L8 20',
  draft: 'M4 20l1-4L16 5l3 3L8 19zM14 7l3 3',
  warning: 'M12 4l9 16H3zM12 10v4M12 17h.01',
  busy: 'M12 3a9 9 0 1 0 9 9',
  lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
  sync: 'M20 11a8 8 0 0 0-14-4L4 9M4 4v5h5M4 13a8 8 0 0 0 14 4l2-2M20 20v-5h-5',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  upload: 'M12 16V5M7 9l5-5 5 5M5 20h14',
  plus: 'M12 5v14M5 12h14',
  close: 'M6 6l12 12M18 6L6 18',
  menu: 'M4 6h16M4 12h16M4 18h16',
  select: 'M8 9l4-4 4 4M8 15l4 4 4-4',
  next: 'M9 6l6 6-6 6',
  search: 'M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M20 20l-4-4',
  theme: `${RING}M12 3v18M12 8h7M12 12h9M12 16h7`,
  book: 'M5 4h14v16H7a2 2 0 0 1-2-2zM5 18a2 2 0 0 1 2-2h12',
  pointer: 'M5 3l14 8-6 2-2 6z',
  undo: 'M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3',
  leave: 'M10 4H5v16h5M15 8l4 4-4 4M19 12H9',
};
export type IconName = keyof typeof PATHS;

export function Icon({ name, label }: { name: IconName; label?: string }): ReactElement {
  const named = label === undefined ? { 'aria-hidden': true } : { role: 'img', 'aria-label': label };
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 24 24" {...named}>
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Brand(): ReactElement {
  return (
    <span className="brand">
      <svg viewBox="0 0 32 32" aria-hidden>
        <rect width="32" height="32" rx="8" />
        <path d="M8 22V11l6 8L24 9v13" />
      </svg>
      MaestroSmith
    </span>
  );
}
