// Runs each example of the gallery on both engines, and checks what its lesson claims.
import { openShardedStage } from '../harness/cluster.ts';
import { runWithEngines } from '../harness/engines.ts';
import { judge } from '../harness/judge.ts';
import { showJudgement } from '../harness/output.ts';
import { Stage } from '../harness/stage.ts';
import type { Report } from '../harness/translator.ts';
import { readGallery, shopFile } from './examples.ts';

/** `sql TEXT`, or `FIELD VALUE` of some join. The browser tests check `unchanged differs`. */
function holds(expectation: string, report: Report | undefined): boolean {
  const [field = '', value = ''] = expectation.split(/ (.*)/);
  if (field === 'unchanged' || field === 'verdict') return true;
  if (field === 'sql') return !!report?.sql?.includes(value);
  return !!report?.joins.some((join) => String(Reflect.get(join, field)) === value);
}

/** A target with Distributed tables gets a real cluster, sharded by the same keys. */
function openStage(targetName: string | undefined): Promise<Stage> {
  const shop = { schema: shopFile('schema.sql'), data: shopFile('data.sql') };
  if (!targetName) return Stage.open(shop);
  const target = shopFile(`targets/${targetName}`);
  const sharded = [...target.matchAll(/Distributed\(.*, (\w+)_local, (\w+)\)/g)];
  if (!sharded.length) return Stage.open({ ...shop, target });
  return openShardedStage(shop, Object.fromEntries(sharded.map(([, table, key]) => [table, key])));
}

await runWithEngines(async () => {
  const stages = new Map<string | undefined, Stage>();
  const examples = readGallery();
  let passed = 0;
  for (const { id, query, options, target, expectations } of examples) {
    const stage = stages.get(target) ?? (await openStage(target));
    stages.set(target, stage);
    const result = await judge(stage, { sql: query, options: { ...options } });
    const unmet = expectations.filter((expectation) => !holds(expectation, result.report));
    if (
      result.outcome === (expectations.includes('verdict split') ? 'split' : 'same') &&
      !unmet.length
    )
      passed++;
    else
      console.log(
        showJudgement(`${id} ${unmet.map((text) => `(expected ${text})`)}`, result, query),
      );
  }
  console.log(`${passed} of ${examples.length} examples verify`);
  return passed > 0 && passed === examples.length;
});
