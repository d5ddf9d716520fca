// Who may ask, what the site serves, and what the log keeps. No engine is needed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { projectRoot } from '../harness/paths.ts';
import { eventually, pg2click, Server, scratchFolder } from './program.ts';

const token = 'a-token-for-these-tests';
const friend = 'https://docs.example';
const folder = scratchFolder();
const site = join(folder, 'site');
mkdirSync(site);
for (const name of ['index.html', 'frame.html', 'a.wasm', '.hidden', '../outside']) {
  writeFileSync(join(site, name), name);
}
const server = await Server.start(
  ['--no-engines', '--site', site, '--allow-origin', friend, '--allow-host', 'sql.example'],
  { PG2CLICK_TOKEN: token },
);
after(() => server.stop());

/** Unlike fetch, this sends the path and the Host as they are given. */
function send(options: https.RequestOptions, body = '', url = server.url) {
  const headers = { Authorization: `Bearer ${token}`, ...options.headers };
  const { request } = url.startsWith('https') ? https : http;
  return new Promise<http.IncomingMessage>((resolve, reject) => {
    request(url, { ...options, headers }, (reply) => resolve(reply.resume()))
      .on('error', reject)
      .end(body);
  });
}

const explain = (headers: http.OutgoingHttpHeaders = {}, body = '{"sql": "SELECT 1"}') =>
  send({ method: 'POST', path: '/api/explain', headers }, body);

test('the API needs the token; the site and /healthz do not', async () => {
  assert.equal((await explain()).statusCode, 200);
  for (const wrong of [
    '',
    'Bearer',
    token,
    `Bearer ${token.slice(0, -1)}`,
    `Bearer ${token + token}`,
  ]) {
    assert.equal((await explain({ Authorization: wrong })).statusCode, 401, wrong);
  }
  assert.equal((await fetch(`${server.url}api/catalog`)).status, 401);
  assert.equal(await (await fetch(server.url)).text(), 'index.html');
  assert.equal((await (await fetch(`${server.url}healthz`)).json()).clickhouse, false);
});

test('a short token is refused', async () => {
  const { status, stderr } = await pg2click(['serve'], '', { PG2CLICK_TOKEN: 'short' });
  assert.deepEqual([status, /at least 16/.test(stderr)], [2, true]);
});

test("the Host must be one of the server's names", async () => {
  for (const Host of ['localhost:1', '[::1]:1', 'SQL.example']) {
    assert.equal((await explain({ Host })).statusCode, 200, Host);
  }
  for (const Host of ['other.example', 'localhost.other.example', '127.0.0.1.other.example']) {
    assert.equal((await explain({ Host })).statusCode, 403, Host);
    assert.equal((await send({ headers: { Host } })).statusCode, 403, Host);
  }
});

test('only our own pages and allowed origins may call the API', async () => {
  assert.equal((await explain({ Origin: new URL(server.url).origin })).statusCode, 200);
  assert.equal((await explain({ Origin: friend })).headers['access-control-allow-origin'], friend);
  for (const Origin of ['null', 'http://127.0.0.1:1', `${friend}.other.example`, friend]) {
    const headers = { Origin, Authorization: '' };
    const preflight = await send({ method: 'OPTIONS', path: '/api/explain', headers });
    assert.equal(preflight.statusCode, Origin === friend ? 204 : 403, Origin);
    if (Origin === friend) continue;
    const reply = await explain({ Origin });
    assert.deepEqual(
      [reply.statusCode, reply.headers['access-control-allow-origin']],
      [403, undefined],
    );
  }
});

test('a malformed request gets a status that says so', async () => {
  for (const body of [
    '',
    'SELECT 1',
    '{"sql": 1}',
    '{"sql": "SELECT 1"} {}',
    '{"sql": "SELECT 1", "limit": -1}',
    '{"sql": "SELECT 1", "options": []}',
    '{"sql": "SELECT 1\\u0000 WHERE false"}',
    '['.repeat(100_000),
  ]) {
    assert.equal((await explain({}, body)).statusCode, 400, body.slice(0, 50));
  }
  assert.equal((await explain({}, `{"sql": "SELECT '\\\\u0000'"}`)).statusCode, 200);
  assert.equal((await send({ path: '/api/explain' })).statusCode, 405);
  assert.equal((await send({ path: '/api/nothing' })).statusCode, 404);
  assert.equal((await send({ method: 'POST', path: '/api/run' })).statusCode, 501);
});

test('every path in the OpenAPI file is served', async () => {
  const description = readFileSync(join(projectRoot, 'examples/server/openapi.yaml'), 'utf8');
  const routes = [...description.matchAll(/^ {2}(\/\S+):\n {4}(\w+):/gm)];
  assert.equal(routes.length, 7);
  for (const [, path, method] of routes) {
    assert.ok(![404, 405].includes((await send({ path, method })).statusCode ?? 404), path);
  }
});

test('the site serves its own files and no others', async () => {
  const { headers } = await send({ path: '/a.wasm' });
  assert.equal(headers['content-type'], 'application/wasm');
  const cached = await send({ path: '/a.wasm', headers: { 'If-None-Match': headers.etag } });
  assert.equal(cached.statusCode, 304);
  for (const path of [
    '/../outside',
    '/%2e%2e/outside',
    '/..%2foutside',
    '/.hidden',
    `/${folder}/outside`,
  ]) {
    assert.equal((await send({ path })).statusCode, 404, path);
  }
  const policy = async (path: string) =>
    `${(await send({ path })).headers['content-security-policy']}`;
  assert.match(await policy('/'), /default-src 'self'.*frame-ancestors 'self'/);
  assert.doesNotMatch(await policy('/frame.html'), /frame-ancestors/);
});

test('each request is one line of the log, with no secret in it', async () => {
  await send({ path: '/forged%0Aline?password=hunter2' });
  await eventually('its line', () => server.stderr.includes('forged'));
  assert.match(server.stderr, /^\S+Z 127\.0\.0\.1 "GET \/forged\\nline" 404 [\d.]+ms$/m);
  assert.doesNotMatch(server.stderr, new RegExp(`hunter2|SELECT|${token}`));
});

test('a busy port is an error', async () => {
  const { status, stderr } = await pg2click(['serve', '--listen', new URL(server.url).host]);
  assert.deepEqual([status, /in use/.test(stderr)], [4, true]);
});

test('it serves HTTPS', async () => {
  const [certificate, key] = [join(folder, 'certificate.pem'), join(folder, 'key.pem')];
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const output = ['-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate];
  execFileSync('openssl', ['req', '-x509', ...subject, ...output], { stdio: 'ignore' });
  const flags = ['--no-engines', '--tls-certificate', certificate, '--tls-key'];
  const secure = await Server.start([...flags, key]);
  const reply = await send({ path: '/healthz', ca: readFileSync(certificate) }, '', secure.url);
  assert.equal(reply.statusCode, 200);
  await secure.stop();
  const mismatched = await pg2click(['serve', '--listen', '127.0.0.1:0', ...flags, certificate]);
  assert.deepEqual([mismatched.status, /must be PEM/.test(mismatched.stderr)], [1, true]);
});
