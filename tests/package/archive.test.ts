// The archive of the program, which is what `cmake --install` writes, moved to another folder.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { archive, documented, outside, query, root, run, schema, translation } from './outside.ts';

const prefix = join(outside, 'moved here');
const program = join(prefix, 'bin/pg2click');
const engines = realpathSync(join(root, '.deps'));
mkdirSync(prefix);
run('tar', ['-xf', archive('pg2click-[0-9]*.tar.gz'), '-C', prefix, '--strip-components=1']);
writeFileSync(join(outside, 'schema.sql'), schema);
writeFileSync(join(outside, 'query.sql'), query);
writeFileSync(join(outside, 'main.c'), documented('c'));

test('the program translates', () => {
  assert.match(run(program, ['translate', '--schema', 'schema.sql', 'query.sql']), translation);
});

test('it needs nothing from the checkout, and its libraries do not name it', () => {
  const loaded = run('ldd', [program]);
  assert(!loaded.includes(engines) && !loaded.includes('not found'), loaded);
  const libraries = readdirSync(join(prefix, 'lib/pg2click'));
  assert(libraries.some((name) => name.startsWith('libcurl')));
  for (const name of libraries) {
    assert(!readFileSync(join(prefix, 'lib/pg2click', name)).includes(engines), name);
  }
  assert(existsSync(join(prefix, 'share/doc/pg2click/libraries/libmicrohttpd/COPYING')));
});

test('serve finds the site and the examples, and proves a query on both engines', async (t) => {
  const server = spawn(program, ['serve', '--listen', '127.0.0.1:0', '--engines', engines], {
    cwd: outside,
  });
  const closed = once(server, 'close');
  t.after(() => server.kill() && closed);
  const address = await new Promise<string>((resolve, reject) => {
    let output = '';
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const found = output.match(/http:\/\/127\.0\.0\.1:\d+(?=\D)/);
        if (found) resolve(found[0]);
      });
    }
    closed.then(() => reject(new Error(output)));
  });

  assert.match(await (await fetch(address)).text(), /<title>.*pg2click/);
  const reply = await fetch(`${address}/api/verify`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ sql: 'SELECT count(*) / 2 AS half FROM orders' }),
  });
  assert.equal((await reply.json()).outcome, 'same');
});

test('pg2click-fetch-engines leaves a folder with other files in it alone', () => {
  assert.throws(() => run(`${program}-fetch-engines`, [outside]), /holds other files/);
});

test('a CMake project finds the library', () => {
  writeFileSync(join(outside, 'CMakeLists.txt'), documented('cmake'));
  run('cmake', ['-B', 'build', `-DCMAKE_PREFIX_PATH=${prefix}`]);
  run('cmake', ['--build', 'build']);
  assert.match(run('build/example', []), translation);
});

test('pkg-config finds the library', () => {
  const command = 'eval cc main.c -o example "$(pkg-config --cflags --libs pg2click)"';
  run('sh', ['-c', command], { PKG_CONFIG_PATH: join(prefix, 'lib/pkgconfig') });
  assert.match(run('./example', [], { LD_LIBRARY_PATH: join(prefix, 'lib') }), translation);
});

test('the library exports its header and nothing else', () => {
  const header = readFileSync(join(prefix, 'include/pg2click.h'), 'utf8');
  const symbols = run('nm', ['--dynamic', '--defined-only', join(prefix, 'lib/libpg2click.so')]);
  assert.deepEqual(new Set(symbols.match(/\S+$/gm)), new Set(header.match(/pg2click_\w+(?=\()/g)));
});

test('the man page has the commands, the options and the exit status', () => {
  const page = readFileSync(join(prefix, 'share/man/man1/pg2click.1'), 'utf8');
  for (const text of ['pg2click verify', '\\-\\-schema FILE', '5 the answers differ']) {
    assert(page.includes(text), text);
  }
});

test('bash completes commands, and the options of each', () => {
  const complete = (...words: string[]) =>
    run('bash', [
      '-c',
      `source "$0"; COMP_WORDS=(pg2click "$@") COMP_CWORD=$#
       _pg2click pg2click "\${!#}"; echo "\${COMPREPLY[@]}"`,
      join(prefix, 'share/bash-completion/completions/pg2click'),
      ...words,
    ]).trim();
  assert.equal(complete('tra'), 'translate');
  assert.equal(complete('serve', '--lis'), '--listen');
  assert.equal(complete('translate', '--lis'), '');
});
