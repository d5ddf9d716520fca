// The machine's own browser: Playwright downloads none.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync);
if (!executablePath) throw new Error('put Chromium on PATH, or set CHROMIUM to its path');

export const launchOptions = { executablePath, args: ['--disable-background-networking'] };
