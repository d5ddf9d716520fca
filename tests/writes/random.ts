// Applies generated writes to both engines, and compares the table after each.
//   node tests/writes/random.ts [--count N] [--seed N]
import { parseArgs } from 'node:util';
import { Context, type Feature, usualFeatures } from '../generator/scope.ts';
import { makeWorld } from '../generator/world.ts';
import { write } from '../generator/writes.ts';
import { runWithEngines } from '../harness/engines.ts';
import { Tally } from '../harness/output.ts';
import { hostileProfile } from '../harness/profile.ts';
import { Stage } from '../harness/stage.ts';
import { Translator } from '../harness/translator.ts';
import { applyWrite, isWriteFault } from '../harness/write.ts';

const { values: flags } = parseArgs({
  options: { count: { type: 'string', default: '1000' }, seed: { type: 'string', default: '0' } },
});

const writesPerWorld = 25;
const mostRefused = 0.02;
// A rounded quotient would be stored, and then compared for equality by later writes.
const features = new Set<Feature>(usualFeatures).difference(new Set(['quotients', 'errors']));

/** Every other world has tables that allow lightweight updates. */
async function openWorld(number: number) {
  const world = makeWorld(number, true);
  if (number % 2 === 0) return { world, stage: await Stage.open(world.fixture) };
  const translator = new Translator(world.fixture);
  const { ddl } = await translator.catalog();
  translator.close();
  const settings = ' SETTINGS enable_block_number_column = 1, enable_block_offset_column = 1;';
  const target = ddl.replace(/;$/gm, settings);
  return { world, stage: await Stage.open({ ...world.fixture, target }) };
}

await runWithEngines(async () => {
  const [outcomes, forms] = [new Tally(), new Tally()];
  const applied = () => outcomes.count('same');
  let faults = 0;
  for (let number = Number(flags.seed); applied() < Number(flags.count) && faults < 20; number++) {
    const { world, stage } = await openWorld(number);
    for (let step = 0; step < writesPerWorld; step++) {
      const g = new Context(number * writesPerWorld + step, world, features, [], step % 3);
      const sql = write(g, g.dice.pick(world.tables.slice(0, 5)));
      const result = await applyWrite(stage, sql, {}, step % 2 ? hostileProfile : {}).catch(
        (cause) => Promise.reject(new Error(sql, { cause })),
      );
      const { outcome, detail, report } = result;
      outcomes.add(outcome);
      const { command, method, usesScratchTable } = report.write ?? {};
      if (outcome === 'same') forms.add(`${command} ${method}${usesScratchTable ? ' staged' : ''}`);
      if (outcome === 'refused') console.log(`refused, seed ${number}: ${detail}`);
      if (!isWriteFault(result)) continue;
      console.log(`${outcome}, seed ${number}, write ${step}: ${detail}\n${sql}\n${report.sql}\n`);
      faults++;
      break;
    }
    await stage.close();
  }
  console.log(`${forms.lines().join(', ')}\n${outcomes.lines().join(', ')}`);
  return faults === 0 && outcomes.count('refused') <= mostRefused * applied();
});
