// The built program, and `pg2click serve` on a port of its own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Host } from './static-host.ts';

export const root = join(import.meta.dirname, '../..');
export const siteFolder = join(root, 'build/site');
const program = join(root, 'build/pg2click');

export const pg2click = (args: string[], input = '') =>
  execFileSync(program, args, { input, cwd: root, encoding: 'utf8' });

export async function serve(args: string[] = []): Promise<Host> {
  const server = spawn(program, ['serve', '--listen', '127.0.0.1:0', '--quiet', ...args], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\S+/)?.[0];
    if (!url) continue;
    return {
      url,
      async close() {
        server.kill();
        await exited;
      },
    };
  }
  throw new Error('pg2click serve stopped before it was ready');
}
