// TLS, and a proxy as people really set one up.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { clickhouseUrl } from '../harness/engines.ts';
import { projectRoot } from '../harness/paths.ts';
import { withOwnEngine } from './own_engine.ts';
import {
  answer,
  assertFailure,
  compressions,
  eventually,
  run,
  start,
  through,
  trickle,
} from './program.ts';

const installed = ['nginx/sbin', 'env/bin'].map((part) => join(projectRoot, '.deps', part));
const env = { ...process.env, PATH: [...installed, process.env.PATH].join(delimiter) };
const folder = mkdtempSync(join(tmpdir(), 'pg2click-nginx-'));
after(() => rmSync(folder, { recursive: true }));

const certificate = join(folder, 'certificate.pem');
const request = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -keyout key.pem
  -out certificate.pem -addext subjectAltName=IP:127.0.0.1`;
execFileSync('openssl', request.split(/\s+/), { cwd: folder, env, stdio: 'pipe' });
const trust = `--ca-file=${certificate}`;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function withNginx(server: string, httpVersion: string, use: (url: string) => Promise<void>) {
  const port = await freePort();
  const temporaryPaths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  const configuration = `daemon off; master_process off; pid nginx.pid; error_log stderr emerg;
    ${process.getuid?.() === 0 ? 'user root;' : ''}
    events {}
    http {
      access_log off;
      ${temporaryPaths.map((name) => `${name}_temp_path ${name};`).join(' ')}
      server {
        listen 127.0.0.1:${port} ssl;
        ssl_protocols TLSv1.2; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        location / {
          proxy_pass ${new URL(server).origin};
          proxy_http_version ${httpVersion}; proxy_buffering off;
        }
      }
    }`;
  const file = join(folder, 'nginx.conf');
  writeFileSync(file, configuration);
  const nginx = spawn('nginx', ['-e', 'stderr', '-p', folder, '-c', file], {
    env,
    stdio: 'inherit',
  });
  const closed = once(nginx, 'close');
  try {
    const url = through(port, 'https:', server);
    const answers = async () =>
      (await run('server-version', '--clickhouse', url, trust)).status === 0;
    await eventually('nginx answers', async () => nginx.exitCode !== null || answers());
    assert.equal(nginx.exitCode, null);
    await use(url);
  } finally {
    nginx.kill();
    await closed;
  }
}

const failsLate = "SELECT rand64(), throwIf(number = 600000, 'boom') FROM numbers(600001)";

test('rows and late errors pass through TLS', () =>
  withNginx(clickhouseUrl, '1.1', async (url) => {
    const sql = 'SELECT number, toString(number) FROM numbers(200000)';
    const direct = await answer(sql);
    for (const compression of compressions) {
      const words = ['--clickhouse', url, trust, `--compression=${compression}`];
      assert.equal(await answer(sql, ...words), direct);
      assertFailure(await run('query', '--format=csv', ...words, failsLate), 4, /boom/);
    }
    assert.equal(await answer('SELECT 1', '--clickhouse', url.slice(8), '--tls=on', trust), '1');
  }));

test('the certificate, its name and the version are checked', () =>
  withNginx(clickhouseUrl, '1.1', async (url) => {
    const ask = (address: string, ...words: string[]) =>
      run('server-version', '--clickhouse', address, ...words);
    assertFailure(await ask(url), 4, /certificate.*--ca-file/);
    assertFailure(await ask(url.replace('127.0.0.1', 'localhost'), trust), 4, /name.*localhost/);
    assertFailure(await ask(url, trust, '--tls-minimum=1.3'), 4, /--tls-minimum/);
    assertFailure(await ask(url, '--tls=off'), 2, /both on and off/);
    assertFailure(await ask(url.replace('https', 'http')), 4, /HTTP status 400/);
    assertFailure(await ask(clickhouseUrl.replace('http', 'https')), 4, /serve TLS/);
  }));

// Over HTTP/1.0, nginx takes the closed connection for the reply's end, and says so to us.
test('an engine killed behind an HTTP/1.0 proxy is an error', () =>
  withOwnEngine((server, kill) =>
    withNginx(server, '1.0', async (url) => {
      const words = ['query', '--format=csv', '--clickhouse', url, trust];
      assertFailure(await run(...words, failsLate), 4, /boom/);
      const { child, ended } = start([...words, trickle]);
      await once(child.stdout, 'data');
      kill();
      assertFailure(await ended, 4, /cut short/);
    }),
  ));
