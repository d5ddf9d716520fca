// A folder outside the checkout, and programs run in it as a new user would run them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { globSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after } from 'node:test';

export const root = resolve(import.meta.dirname, '../..');
export const schema = 'CREATE TABLE t (a int NOT NULL)';
export const query = 'SELECT a / 2 AS half FROM t';
export const translation = /intDiv\(a, 2\) AS half/;

export const outside = realpathSync(mkdtempSync(join(tmpdir(), 'pg2click-package-')));
after(() => rmSync(outside, { recursive: true }));

export function run(program: string, words: string[], env: NodeJS.ProcessEnv = {}): string {
  return execFileSync(program, words, {
    cwd: outside,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/** A file that `make package` wrote. */
export function archive(pattern: string): string {
  const folder = process.env.ARCHIVES ?? join(root, 'build/package');
  const [name] = globSync(pattern, { cwd: folder });
  assert(name, `${folder} has no ${pattern}`);
  return join(folder, name);
}

/** The first sample of docs/library.md in this language. */
export function documented(language: string): string {
  const page = readFileSync(join(root, 'docs/library.md'), 'utf8');
  const code = page.split(`\`\`\`${language}\n`)[1]?.split('```')[0];
  assert(code, `docs/library.md has no ${language} sample`);
  return code;
}
