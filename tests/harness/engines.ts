// Finds the two engines, and gives a test's main function a tidy start and end.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { buildFolder } from './paths.ts';

export const postgresUrl = process.env.PG2CLICK_TEST_POSTGRES ?? '';
export const clickhouseUrl = process.env.PG2CLICK_TEST_CLICKHOUSE ?? '';

/** Whatever holds databases on the engines; closed on the way out, after Ctrl-C too. */
export const openResources = new Set<{ close(): Promise<void> }>();

async function closeAndExit(status: number): Promise<never> {
  for (const resource of [...openResources]) await resource.close();
  await new Promise((flushed) => process.stdout.write('', flushed));
  process.exit(status);
}

/** Runs `main`, which says whether the test passed. Without engines, starts private ones. */
export async function runWithEngines(main: () => Promise<boolean>): Promise<never> {
  if (!postgresUrl || !clickhouseUrl) {
    const run = spawnSync(join(buildFolder, 'tests', 'with_engines'), process.argv, {
      stdio: 'inherit',
    });
    if (run.error) throw run.error;
    process.exit(run.status ?? 1);
  }
  let interrupted = false;
  const interrupt = () => {
    if (interrupted) return;
    interrupted = true;
    void closeAndExit(130);
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt).stdout.on('error', interrupt);
  const passed = await main().catch((error) => {
    if (!interrupted) console.error(error);
    return false;
  });
  return interrupted ? new Promise(() => {}) : closeAndExit(passed ? 0 : 1);
}
