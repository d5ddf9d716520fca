// Runs the built program against the engines that with_engines provides.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { clickhouseUrl } from '../harness/engines.ts';
import { buildFolder } from '../harness/paths.ts';

export const compressions = ['auto', 'none', 'lz4', 'zstd'];

export interface Outcome {
  status: number | null;
  out: string;
  error: string;
}

export function start(words: string[], variables: Record<string, string> = {}, input = '') {
  const env = { ...process.env, PG2CLICK_CLICKHOUSE: clickhouseUrl, ...variables };
  const child = spawn(join(buildFolder, 'pg2click'), words, { env });
  const outcome: Outcome = { status: null, out: '', error: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => {
    outcome.out += text;
  });
  child.stderr.setEncoding('utf8').on('data', (text) => {
    outcome.error += text;
  });
  child.stdin.on('error', () => {}).end(input);
  return {
    child,
    ended: once(child, 'close').then(([status]): Outcome => ({ ...outcome, status })),
  };
}

export const run = (...words: string[]) => start(words).ended;

/** The output of a run that must succeed. */
export async function output(...words: string[]): Promise<string> {
  const { status, out, error } = await run(...words);
  assert.equal(status, 0, error);
  return out;
}

/** The rows of a query, as CSV with no header. */
export async function answer(sql: string, ...words: string[]): Promise<string> {
  return (await output('query', '--format', 'csv', ...words, sql)).replace(/^.*\n|\n$/g, '');
}

export function assertFailure(outcome: Outcome, status: number, message: RegExp): void {
  assert.match(outcome.error, message);
  assert.equal(outcome.status, status, outcome.error);
}

export async function eventually(what: string, check: () => Promise<boolean>): Promise<void> {
  for (let attempt = 0; attempt < 600; attempt++) {
    if (await check()) return;
    await sleep(100);
  }
  assert.fail(`never happened: ${what}`);
}

/** The server's URL and login, on another local port. */
export function through(port: number, protocol = 'http:', server = clickhouseUrl): string {
  return Object.assign(new URL(server), { protocol, port: String(port) }).href;
}

/** Sends a block every 50 ms, for ever. */
export const trickle =
  'SELECT number, sleep(0.05), randomString(300000) FROM system.numbers SETTINGS max_block_size = 1';
