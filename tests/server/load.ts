// Many clients at once against `pg2click serve`. Fails on any reply but a right one or "busy".
// Prints the counts and the server's memory, and asserts nothing about either.
//   node tests/server/load.ts [--seconds N] [--clients N] [-- SERVE OPTIONS]
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Server } from './program.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: 'string', default: '5' },
    clients: { type: 'string', default: '64' },
  },
});
const queries = [
  'SELECT status, count(*), avg(total) FROM orders GROUP BY 1 ORDER BY 1',
  'SELECT c.name, o.total FROM customers c LEFT JOIN orders o ON o.customer_id = c.id',
  'SELECT id FROM orders ORDER BY status',
];
const paths = ['explain', 'run', 'verify'];

const server = await Server.start(['--quiet', '--timeout', '600', ...positionals]);
const counts: Record<string, number> = {};
const end = Date.now() + 1000 * Number(values.seconds);

async function client(seed: number) {
  for (let turn = seed; Date.now() < end; turn++) {
    const path = paths[turn % paths.length] ?? '';
    const sql = queries[Math.floor(turn / paths.length) % queries.length] ?? '';
    const reply = await server.ask(path, sql);
    const busy = reply.status === 429 && path !== 'explain';
    const right = reply.verdict === 'exact' || reply.rowCount > 0 || reply.outcome === 'same';
    assert.ok(busy || right, JSON.stringify(reply));
    counts[busy ? 'busy' : path] = (counts[busy ? 'busy' : path] ?? 0) + 1;
    if (busy) await sleep(100);
  }
}

async function watchMemory() {
  const samples = [];
  for (let tenth = 0; tenth < 10; tenth++) {
    await sleep(100 * Number(values.seconds));
    const status = readFileSync(`/proc/${server.child.pid}/status`, 'utf8');
    samples.push(Math.round(Number(status.match(/VmRSS:\s*(\d+)/)?.[1]) / 1024));
  }
  console.log(`resident MiB: ${samples.join(' ')}`);
}

const clients = Array.from({ length: Number(values.clients) }, (_, seed) => client(seed));
await Promise.all([...clients, watchMemory()]);
console.log('replies:', counts);
await server.stop();
assert.ok(paths.every((path) => counts[path]));
