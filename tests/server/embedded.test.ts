// The embedded engines: what they are filled with, who can reach them, and how they end.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import pg from 'pg';
import { buildFolder } from '../harness/paths.ts';
import { eventually, file, pg2click, Running, Server, scratchFolder } from './program.ts';

interface Process {
  id: number;
  name: string;
  words: string;
}

function descendants(parent: number | undefined): Process[] {
  try {
    const children = readFileSync(`/proc/${parent}/task/${parent}/children`, 'utf8');
    return (children.match(/\d+/g) ?? []).map(Number).flatMap((id) => {
      const [name, words] = ['comm', 'cmdline'].map((f) =>
        readFileSync(`/proc/${id}/${f}`, 'utf8'),
      );
      return [{ id, name: `${name}`.trim(), words: `${words}` }, ...descendants(id)];
    });
  } catch {
    return []; // it ended while we looked
  }
}

function isAlive({ id }: Process): boolean {
  return existsSync(`/proc/${id}/exe`); // which a zombie has not
}

function engineOf(server: Server, name: string): Process {
  const engine = descendants(server.child.pid).find((process) => process.name === name);
  assert.ok(engine, `no ${name} process`);
  return engine;
}

const verifies = async (server: Server) => {
  const { outcome, postgres } = await server.ask('verify', 'TABLE orders');
  return outcome === 'same' && postgres.rowCount > 0;
};

test('they serve the shop, keep strangers out, restart, and leave nothing', async () => {
  // Only its owner can enter this folder, which as root is the hard case for PostgreSQL.
  const TMPDIR = scratchFolder();
  const server = await Server.start([], { TMPDIR });
  assert.ok(await verifies(server));

  const port = (name: string) => Number(engineOf(server, name).words.match(/port=(\d+)/)?.[1]);
  for (const user of ['default', 'admin', 'reader', '']) {
    const headers: Record<string, string> = user ? { 'X-ClickHouse-User': user } : {};
    const reply = await fetch(`http://127.0.0.1:${port('clickhouse')}/?query=SELECT+1`, {
      headers,
    });
    assert.ok(!reply.ok, user);
  }
  const login = { host: '127.0.0.1', port: port('postgres'), user: 'postgres', password: 'guess' };
  await assert.rejects(new pg.Client(login).connect(), /password authentication failed/);
  const status = readFileSync(`/proc/${engineOf(server, 'postgres').id}/status`, 'utf8');
  assert.doesNotMatch(status, /^Uid:\s+0\s/m);

  for (const name of ['clickhouse', 'postgres']) {
    process.kill(engineOf(server, name).id, 'SIGKILL');
    await eventually('a restart', () => new RegExp(`${name}.* stopped`, 'i').test(server.stderr));
    await eventually('the same rows again', () => verifies(server));
  }

  const processes = descendants(server.child.pid);
  await server.stop();
  assert.deepEqual([processes.filter(isAlive), readdirSync(TMPDIR)], [[], []]);
});

test('nothing is left after a kill, or after Ctrl-C while they start', async () => {
  for (const signal of ['SIGKILL', 'SIGINT'] as const) {
    const TMPDIR = scratchFolder();
    const running = new Running(['serve', '--listen', '127.0.0.1:0'], '', { TMPDIR });
    await eventually('the moment', () =>
      signal === 'SIGKILL' ? running.stdout !== '' : descendants(running.child.pid).length > 2,
    );
    const processes = descendants(running.child.pid);
    running.child.kill(signal);
    await running.ended;
    await eventually('a clean end', () => !processes.some(isAlive) && !readdirSync(TMPDIR).length);
  }
});

test('their readers cannot write, whatever the SQL', () => {
  const script = `
    ch() { "$0" "$1" --clickhouse "$2" "$3" 2>&1; }
    ch perform "$PG2CLICK_TEST_CLICKHOUSE" 'CREATE TABLE t (a Int8) ENGINE = Memory'
    ch perform "$PG2CLICK_TEST_CLICKHOUSE_READER" 'INSERT INTO t SETTINGS readonly = DEFAULT VALUES (1)'
    psql -q "$PG2CLICK_TEST_POSTGRES_READER" -c 'BEGIN READ WRITE; CREATE TABLE t (a int)' \\
      -c ROLLBACK -c "SELECT pg_read_file('PG_VERSION')" 2>&1 || true`;
  const env = { PATH: process.env.PATH };
  const words = ['sh', '-c', script, join(buildFolder, 'pg2click')];
  const said = execFileSync(join(buildFolder, 'tests/with_engines'), words, { env }).toString();
  assert.match(said, /ACCESS_DENIED.*denied for schema public.*denied for function pg_read_file/s);
});

test('they load a dump, without running its commands', async () => {
  const witness = join(scratchFolder(), 'ran');
  const schema = file(
    'dump.sql',
    `\\restrict abc
     SELECT pg_catalog.set_config('search_path', '', false);
     CREATE EXTENSION not_installed;
     CREATE TABLE public.t (a integer, b text);
     ALTER TABLE public.t OWNER TO somebody;
     CREATE FUNCTION public.f() RETURNS int BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; END;
     \\! touch ${witness}
     COPY public.t (a, b) FROM stdin;\n1\tit's; here\n2\t\\N\n\\.\n`,
  );
  const words = ['run', '--format', 'jsonl', '--schema', schema, '--data'];
  const query = 'SELECT b FROM t ORDER BY a';
  const good = await pg2click([...words, file('good.sql', "INSERT INTO t VALUES (3, ';')")], query);
  assert.equal(good.stdout.replaceAll(' ', ''), `{"b":"it's;here"}\n{"b":null}\n{"b":";"}\n`);
  assert.match(good.stderr, /^warning: .*dump.sql:3: .*not_installed.*\n$/);
  assert.ok(!existsSync(witness));

  const bad = await pg2click([...words, file('bad.sql', `\nCOPY t TO PROGRAM 'true';`)], query);
  assert.deepEqual([bad.status, /bad.sql:2: .*permission denied/.test(bad.stderr)], [1, true]);
});
