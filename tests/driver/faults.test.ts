// A reply that is cut, stalled or corrupted must end in an error, never in a short result.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { withOwnEngine } from './own_engine.ts';
import { answer, assertFailure, compressions, eventually, run, start, trickle } from './program.ts';
import { type Fault, withProxy } from './proxy.ts';

const sql = `SELECT number, toString(cityHash64(number)), range(number % 3) FROM numbers(3000)
  SETTINGS max_block_size = 1000`;
const places = [0, 0.001, 0.2, 0.5, 0.9, 0.99999];
const at = (body: Buffer, place: number) => Math.floor(body.length * place);

function queryThrough(fault: Fault, ...words: string[]) {
  return withProxy(fault, (url) =>
    run('query', '--clickhouse', url, '--format=csv', ...words, sql),
  );
}

for (const compression of compressions) {
  const option = `--compression=${compression}`;

  test(`a reply in small pieces is whole, with compression ${compression}`, async () => {
    const send: Fault['send'] = (body, reply) => {
      for (let i = 0; i < body.length; i += 13) reply.write(body.subarray(i, i + 13));
      reply.end();
    };
    assert.deepEqual(await queryThrough({ send }, option), await queryThrough({}, option));
  });

  test(`a dropped connection is an error, with compression ${compression}`, async () => {
    for (const place of [...places, 1]) {
      const send: Fault['send'] = (body, reply) =>
        reply.write(body.subarray(0, at(body, place)), () => reply.destroy());
      assertFailure(await queryThrough({ send }, option), 4, /lost the connection/);
    }
  });

  test(`a cut that HTTP calls whole is an error, with compression ${compression}`, async () => {
    for (const place of places.slice(1)) {
      const send: Fault['send'] = (body, reply) => reply.end(body.subarray(0, at(body, place)));
      assertFailure(await queryThrough({ send }, option), 4, /cut short/);
    }
  });

  test(`a stall is an error, with compression ${compression}`, async () => {
    const stalls: Fault['send'][] = [
      () => {},
      (body, reply) => reply.write(body.subarray(0, at(body, 0.5))),
      (body, reply) => reply.write(body),
    ];
    const outcomes = stalls.map((send) => queryThrough({ send }, option, '--idle-timeout=1'));
    for (const outcome of await Promise.all(outcomes)) assertFailure(outcome, 4, /sent nothing/);
  });

  if (compression === 'none') continue; // it has no checksum
  test(`a changed byte is an error, with compression ${compression}`, async () => {
    for (const place of places) {
      const send: Fault['send'] = (body, reply) => {
        body.writeUInt8(body.readUInt8(at(body, place)) ^ 0x04, at(body, place));
        reply.end(body);
      };
      assertFailure(await queryThrough({ send }, option), 4, /damaged|cut short/);
    }
  });
}

test('an empty zstd body is not an empty result', async () => {
  assertFailure(await queryThrough({ send: (_, reply) => reply.end() }), 4, /cut short/);
});

test('a reply that only the closing of its connection ends is refused', async () => {
  const send: Fault['send'] = (body, reply) => {
    reply.removeHeader('transfer-encoding');
    reply.write(body);
    reply.end();
  };
  assertFailure(await queryThrough({ send }, '--compression=none'), 4, /does not mark its end/);
  assert.equal((await queryThrough({ send })).status, 0);
});

test('what is not ClickHouse is named', async () => {
  const page = (status: number): Fault => ({
    send(_, reply) {
      for (const name of reply.getHeaderNames()) reply.removeHeader(name);
      reply.writeHead(status).end('<html>hello</html>');
    },
  });
  assertFailure(await queryThrough(page(200)), 4, /is not ClickHouse/);
  assertFailure(await queryThrough(page(502), '--compression=lz4'), 4, /HTTP status 502/);
  const closedPort = await withProxy({}, async (url) => url);
  assertFailure(await run('server-version', '--clickhouse', closedPort), 4, /cannot connect/);
});

test('a request that the HTTP layer refuses is reported', async () => {
  const rewrite = (path: string) => `${path}&param_p=${'x'.repeat(200_000)}`;
  assertFailure(await queryThrough({ rewrite }), 4, /too long/);
});

test("a server that lacks the driver's settings is asked again without them", async () => {
  const rewrite = (path: string) => path.replace(/(&output_format_native_\w+)=/g, '$1_unknown=');
  await withProxy({ rewrite }, async (url) => {
    const dynamic = "SELECT arrayJoin([1::Int8::Dynamic, 'x'::Dynamic, [2]::Array(Int8)::Dynamic])";
    assert.equal(await answer(dynamic, '--clickhouse', url), '1\nx\n{2}');
    assertFailure(await run('query', '--clickhouse', url, "SELECT '{}'::JSON"), 1, /JSON needs/);
  });
});

test('an engine killed in mid-query is an error', () =>
  withOwnEngine(async (url, kill) => {
    const words = ['query', '--format=csv', '--clickhouse', url];
    const streams = compressions.map((name) => start([...words, `--compression=${name}`, trickle]));
    const silent = start([
      ...words,
      'SELECT count() AS silent FROM system.numbers WHERE NOT sleep(1)',
    ]);
    await Promise.all(streams.map(({ child }) => once(child.stdout, 'data')));
    const all = 'SELECT count() > 5 FROM system.processes';
    await eventually('all five run', async () => (await answer(all, '--clickhouse', url)) === '1');
    kill();
    for (const { ended } of [...streams, silent])
      assertFailure(await ended, 4, /lost the connection/);
  }));
