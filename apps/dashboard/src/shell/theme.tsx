import { type ReactElement, useState } from 'react';
import { recall, remember } from '../api/storage.ts';
import { Icon } from '../ui/icon.tsx';

const THEMES = ['system', 'light', 'dark'];

export function storedTheme(): string {
  return THEMES.find((theme) => theme === recall('theme')) ?? 'system';
}

export function applyTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
}

export function ThemeSwitch(): ReactElement {
  const [theme, setTheme] = useState(storedTheme);
  function next(): void {
    const chosen = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length] ?? 'system';
    remember('theme', chosen);
    applyTheme(chosen);
    setTheme(chosen);
  }
  return (
    <button type="button" className="nav-item" onClick={next}>
      <Icon name="theme" />
      Theme: {theme}
    </button>
  );
}
