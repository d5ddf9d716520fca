// A ClickHouse that a test may kill, since no other test uses it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { buildFolder } from '../harness/paths.ts';

function findDescendant(ancestor: number, name: string): number | undefined {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,comm='], { encoding: 'utf8' });
  const processes = table.split('\n').map((line) => line.trim().split(/\s+/));
  const family = [String(ancestor)];
  for (const member of family) {
    for (const [id = '', parent, command] of processes) {
      if (parent !== member) continue;
      if (command === name) return Number(id);
      family.push(id);
    }
  }
  return undefined;
}

export async function withOwnEngine(use: (url: string, kill: () => void) => Promise<void>) {
  const { PG2CLICK_TEST_CLICKHOUSE: _shared, ...env } = process.env;
  const script = 'echo "$PG2CLICK_TEST_CLICKHOUSE"; cat';
  const owner = spawn(join(buildFolder, 'tests', 'with_engines'), ['sh', '-c', script], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(owner, 'close');
  try {
    const [url] = await Promise.race([once(owner.stdout, 'data'), closed]);
    await use(String(url).trim(), () => {
      const engine = findDescendant(owner.pid ?? -1, 'clickhouse');
      assert.ok(engine, 'the engine is running');
      process.kill(engine, 'SIGKILL');
    });
  } finally {
    owner.stdin.end();
    await closed;
  }
}
