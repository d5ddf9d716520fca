import { store, stored } from './drafts.ts';

const KEY = 'pg2click/theme';

/** The system's theme holds until the visitor picks the other one. */
export function themeToggle(toggle: HTMLElement): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  let chosen = stored(KEY) ?? '';
  const isDark = () => (chosen ? chosen === 'dark' : system.matches);
  const apply = () => {
    document.documentElement.style.colorScheme = chosen;
    toggle.textContent = isDark() ? 'Light' : 'Dark';
    toggle.ariaLabel = `${toggle.textContent} theme`;
  };
  toggle.onclick = () => {
    chosen = isDark() ? 'light' : 'dark';
    store(KEY, chosen);
    apply();
  };
  system.onchange = apply;
  apply();
}
