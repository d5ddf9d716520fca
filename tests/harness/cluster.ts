// A real ClickHouse cluster of two nodes on loopback.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ClickHouse } from './clickhouse.ts';
import { openResources } from './engines.ts';
import type { Fixture } from './fixture.ts';
import { buildFolder, projectRoot } from './paths.ts';
import { Stage, statements } from './stage.ts';
import { Translator } from './translator.ts';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

/** Gives each node's URL. A node serves while it waits for queries on its standard input. */
async function startCluster(): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'pg2click-cluster-'));
  const ports = [];
  for (let i = 0; i < 2; i++) ports.push({ http: await freePort(), tcp: await freePort() });
  const shards = ports.map(
    ({ tcp }) => `<shard><replica><host>127.0.0.1</host><port>${tcp}</port></replica></shard>`,
  );
  const servers = `<remote_servers><two>${shards.join('')}</two></remote_servers>`;
  writeFileSync(join(folder, 'config.xml'), `<clickhouse>${servers}</clickhouse>`);
  writeFileSync(join(folder, 'listen.sql'), 'SYSTEM START LISTEN TCP; SYSTEM START LISTEN HTTP');
  const nodes = ports.map(({ http, tcp }) => {
    const flags =
      `--config-file=config.xml --path=${tcp} --listen_host=127.0.0.1 --http_port=${http}
      --tcp_port=${tcp} --queries-file=listen.sql --queries-file=/dev/stdin`.split(/\s+/);
    const library = join(projectRoot, '.deps/chdb-26.7/libchdb.so');
    // The shell gives it a pipe, which it can open by name as it cannot Node's socket.
    const command = ['-c', 'exec "$@" < <(cat)', 'node', join(buildFolder, 'pg2click-clickhouse')];
    return spawn('bash', [...command, library, ...flags], {
      cwd: folder,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
  });
  process.on('exit', () => {
    for (const node of nodes) node.kill('SIGKILL');
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  const urls = ports.map(({ http }) => `http://127.0.0.1:${http}`);
  for (const [index, url] of urls.entries()) {
    while (!(await fetch(`${url}/ping`).then(Boolean, () => false))) {
      assert.equal(nodes[index]?.exitCode, null, 'the node is running');
      await setTimeout(100);
    }
  }
  return urls;
}

/** The tables that have a sharding key are Distributed. The others are only on the first node. */
export async function openShardedStage(
  fixture: Fixture,
  shardingKeys: Record<string, string>,
): Promise<Stage> {
  const urls = await startCluster();
  const stage = await Stage.open(fixture, undefined, urls[0]);
  const creates = statements((await stage.translator.catalog()).ddl);
  const nodes = await Promise.all(urls.map((url) => ClickHouse.create('shards', url)));
  let target = '';
  for (const [table, key] of Object.entries(shardingKeys)) {
    const create = creates.find((text) => text.includes(`CREATE TABLE ${table}`)) ?? '';
    for (const node of nodes) await node.perform(create);
    const distributed = create.replace(
      /ENGINE.*/s,
      `ENGINE = Distributed(two, shards, ${table}, ${key})`,
    );
    target += `${create.replace(`TABLE ${table}`, `TABLE shards.${table}_local`)};\n`;
    target += `${distributed.replace(`shards, ${table}`, `shards, ${table}_local`)};\n`;
    await stage.clickhouse.perform(`RENAME TABLE ${table} TO whole_${table}`);
    await stage.clickhouse.perform(distributed);
    await stage.clickhouse.ask(`INSERT INTO ${table} SELECT * FROM whole_${table}`, {
      distributed_foreground_insert: 1,
    });
    for (const node of nodes) assert.ok((await node.ask(`SELECT 1 FROM ${table}`)).rows.length);
  }
  stage.translator.close();
  const translator = new Translator({ ...fixture, target });
  openResources.add({ close: async () => translator.close() });
  return Object.assign(stage, { translator });
}
