// Copies the shared libraries that the program loads from a conda prefix into an installation,
// with their licences. Usage: bundle_libraries.ts PROGRAM CONDA_PREFIX LIBRARY_FOLDER NOTICE_FOLDER
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { basename, join, relative } from 'node:path';

interface CondaPackage {
  name: string;
  version: string;
  license: string;
  files: string[];
  extracted_package_dir: string;
}

function librariesFrom(prefix: string, program: string): string[] {
  const listing = execFileSync('ldd', [program], { encoding: 'utf8' });
  return [...listing.matchAll(/=> (.+) \(0x/g)]
    .map(([, path = '']) => path)
    .filter((path) => fs.realpathSync(path).startsWith(`${prefix}/`));
}

/**
 * conda writes its prefix into some libraries, as the place of their configuration. On another
 * machine anyone might create that folder, so it becomes one that only root can write to. Each
 * string keeps its length, padded with NULs, as when conda wrote it.
 */
function withoutPrefix(library: Buffer, prefix: string): Buffer {
  for (let start = library.indexOf(prefix); start >= 0; start = library.indexOf(prefix, start)) {
    const end = library.indexOf(0, start);
    const text = library.toString('utf8', start, end).replaceAll(prefix, '/usr/lib');
    library.fill(0, start, end).write(text, start, end - start);
    start = end;
  }
  return library;
}

function writeNotice({ name, version, license, extracted_package_dir }: CondaPackage, to: string) {
  const info = join(extracted_package_dir, 'info');
  const folder = join(to, name);
  fs.mkdirSync(folder, { recursive: true });
  // A package that was split from another may have no licence files of its own.
  for (const part of fs.readdirSync(info).filter((part) => part === 'licenses')) {
    fs.cpSync(join(info, part), folder, { recursive: true });
  }
  const { home } = JSON.parse(fs.readFileSync(join(info, 'about.json'), 'utf8'));
  const lines = [
    `${name} ${version}, built by conda-forge`,
    `Licence: ${license}`,
    `Source: ${home}`,
  ];
  fs.writeFileSync(join(folder, 'ABOUT'), `${lines.join('\n')}\n`);
}

const [program = '', condaPrefix = '', libraryFolder = '', noticeFolder = ''] =
  process.argv.slice(2);
const prefix = fs.realpathSync(condaPrefix);
const packages: CondaPackage[] = fs
  .readdirSync(join(prefix, 'conda-meta'))
  .filter((file) => file.endsWith('.json'))
  .map((file) => JSON.parse(fs.readFileSync(join(prefix, 'conda-meta', file), 'utf8')));

fs.mkdirSync(libraryFolder, { recursive: true });
for (const path of librariesFrom(prefix, program)) {
  const copy = join(libraryFolder, basename(path));
  // A running program may have the old file mapped.
  fs.rmSync(copy, { force: true });
  fs.writeFileSync(copy, withoutPrefix(fs.readFileSync(path), prefix), { mode: 0o755 });
  const file = relative(prefix, fs.realpathSync(path));
  const owner = packages.find(({ files }) => files.includes(file));
  if (!owner) throw new Error(`no conda package owns ${path}`);
  writeNotice(owner, noticeFolder);
}
