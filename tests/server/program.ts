// Runs the built program as a user would: as a command, or as a server.
import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildFolder, projectRoot } from '../harness/paths.ts';

export const shopSchema = join(projectRoot, 'examples/shop/schema.sql');
export const shopData = join(projectRoot, 'examples/shop/data.sql');

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'server-test-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const files = scratchFolder();

export function file(name: string, contents: string): string {
  writeFileSync(join(files, name), contents);
  return join(files, name);
}

export type Environment = Record<string, string>;

export interface Ending {
  status: number | null;
  stdout: string;
  stderr: string;
}

export class Running {
  readonly child: ChildProcess;
  readonly ended: Promise<Ending>;
  stdout = '';
  stderr = '';

  constructor(words: string[], input = '', environment: Environment = {}) {
    const env = { ...process.env, ...environment };
    const child = spawn(join(buildFolder, 'pg2click'), words, { env });
    child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    child.stdin.on('error', () => {}).end(input); // a usage error reads nothing
    process.on('exit', () => child.kill());
    this.child = child;
    this.ended = once(child, 'close').then(([status]) => {
      return { status, stdout: this.stdout, stderr: this.stderr };
    });
  }
}
process.setMaxListeners(0);

export const pg2click = (words: string[], input = '', environment: Environment = {}) =>
  new Running(words, input, environment).ended;

/** The deadline only ends a test that would otherwise hang. */
export async function eventually(what: string, holds: () => boolean | Promise<boolean>) {
  for (const deadline = Date.now() + 120_000; !(await holds()); await sleep(25)) {
    assert.ok(Date.now() < deadline, `never happened: ${what}`);
  }
}

export class Server extends Running {
  url = '';

  static async start(words: string[], environment: Environment = {}): Promise<Server> {
    const server = new Server(['serve', '--listen', '127.0.0.1:0', ...words], '', environment);
    await eventually('the server is ready', () => {
      assert.equal(server.child.exitCode, null, server.stderr);
      return server.stdout.endsWith('\n');
    });
    server.url = server.stdout.match(/https?:\S+/)?.[0] ?? '';
    return server;
  }

  send(path: string, body: unknown, init: RequestInit = {}): Promise<Response> {
    return fetch(`${this.url}api/${path}`, { method: 'POST', body: JSON.stringify(body), ...init });
  }

  async ask(path: string, sql: string, rest: object = {}) {
    const response = await this.send(path, { sql, ...rest });
    return { status: response.status, ...(await response.json()) };
  }

  /** A sanitizer's finding shows here, as an exit status. */
  async stop(): Promise<void> {
    this.child.kill('SIGINT');
    assert.equal((await this.ended).status, 0, this.stderr.slice(-4000));
  }
}
