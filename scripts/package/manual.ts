// Writes the man page and the shell completions from the program's own --help, so that they cannot
// fall behind it. Usage: manual.ts PROGRAM SHARE_FOLDER
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

interface Flag {
  name: string;
  /** The placeholder of its value; empty for a switch. */
  value: string;
  help: string;
}

interface Command {
  name: string;
  summary: string;
  usage: string;
  flags: Flag[];
}

const [program = '', share = ''] = process.argv.slice(2);
const run = (...words: string[]) => execFileSync(program, words, { encoding: 'utf8' });
const overview = run('--help');

/** The text from a heading to the next blank line. */
function section(help: string, heading: string): string {
  const text = help.match(new RegExp(`^${heading}:(.*?)(\\n\\n|\\n?(?![^]))`, 'ms'))?.[1];
  if (!text) throw new Error(`--help has no "${heading}:"`);
  return text;
}

function readCommand(name: string, summary: string): Command {
  const help = run(name, '--help');
  const flags = [...help.matchAll(/^ {2}--([\w-]+)(?: (\S+))? +(.*)$/gm)].map(
    ([, name = '', value = '', help = '']) => ({ name, value, help }),
  );
  return { name, summary, usage: section(help, 'Usage').trim(), flags };
}

const commands = [...section(overview, 'Commands').matchAll(/^ {2}(\S+) +(.*)$/gm)].map(
  ([, name = '', summary = '']) => readCommand(name, summary),
);

function manPage(): string {
  const roff = (text: string) => `\\&${text.replaceAll('\\', '\\e').replaceAll('-', '\\-')}`;
  const usage = (flag: Flag) => `--${flag.name} ${flag.value}`.trim();
  const entry = (term: string, text: string) => ['.TP', `\\fB${roff(term)}\\fR`, roff(text)];
  const flags = new Map(commands.flatMap(({ flags }) => flags.map((flag) => [usage(flag), flag])));
  const takers = (term: string) =>
    commands.filter(({ flags }) => flags.map(usage).includes(term)).map(({ name }) => name);
  return [
    `.TH PG2CLICK 1 "" "${run('--version').trim()}"`,
    '.SH NAME',
    'pg2click \\- translate PostgreSQL SQL into ClickHouse SQL that gives the same answer',
    '.SH SYNOPSIS',
    roff(section(overview, 'Usage').trim()),
    '.SH COMMANDS',
    ...commands.flatMap(({ usage, summary }) => entry(usage, summary)),
    '.SH OPTIONS',
    ...[...flags].flatMap(([term, { help }]) =>
      entry(term, `${help} (${takers(term).join(', ')})`),
    ),
    '.SH EXAMPLE',
    '.nf',
    roff(section(overview, 'Example').trim()),
    '.fi',
    '.SH EXIT STATUS',
    roff(section(overview, 'Exit status').trim().replace(/\s+/g, ' ')),
  ].join('\n');
}

const isPath = ({ value }: Flag) => value === 'FILE' || value === 'FOLDER';
const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

function bashCompletion(): string {
  const words = (list: string[]) => `words=${quoted(list.join(' '))}`;
  const cases = commands.map(
    ({ name, flags }) => `      ${name}) ${words(flags.map((flag) => `--${flag.name}`))} ;;`,
  );
  return `_pg2click() {
  local words=
  if ((COMP_CWORD == 1)); then
    ${words([...commands.map(({ name }) => name), '--help', '--version'])}
  elif [[ $2 == -* ]]; then
    case \${COMP_WORDS[1]} in
${cases.join('\n')}
    esac
  fi
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}
complete -o default -F _pg2click pg2click`;
}

function zshCompletion(): string {
  const escaped = (text: string) => text.replace(/[\\[\]:]/g, '\\$&');
  const specification = (flag: Flag) => {
    const value = flag.value && `:${escaped(flag.value)}:${isPath(flag) ? '_files' : ''}`;
    return quoted(`*--${flag.name}[${escaped(flag.help)}]${value}`);
  };
  const cases = commands.map(
    ({ name, flags }) =>
      `  ${name}) _arguments ${flags.map(specification).join(' ')} '*:file:_files' ;;`,
  );
  return `#compdef pg2click
local -a subcommands=(${commands.map(({ name, summary }) => quoted(`${name}:${summary}`)).join(' ')})
if ((CURRENT == 2)); then
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
${cases.join('\n')}
esac`;
}

function fishCompletion(): string {
  const lines = commands.flatMap(({ name, summary, flags }) => [
    `-f -n __fish_use_subcommand -a ${name} -d ${quoted(summary)}`,
    ...flags.map((flag) => {
      const value = flag.value && (isPath(flag) ? ' -r' : ' -x');
      return `-n '__fish_seen_subcommand_from ${name}' -l ${flag.name}${value} -d ${quoted(flag.help)}`;
    }),
  ]);
  return lines.map((line) => `complete -c pg2click ${line}`).join('\n');
}

for (const [file, text] of Object.entries({
  'man/man1/pg2click.1': manPage(),
  'bash-completion/completions/pg2click': bashCompletion(),
  'zsh/site-functions/_pg2click': zshCompletion(),
  'fish/vendor_completions.d/pg2click.fish': fishCompletion(),
})) {
  mkdirSync(dirname(join(share, file)), { recursive: true });
  writeFileSync(join(share, file), `${text}\n`);
}
