import { join, resolve } from 'node:path';

export const projectRoot = resolve(import.meta.dirname, '../..');
export const testsFolder = join(projectRoot, 'tests');
export const buildFolder = resolve(process.env.PG2CLICK_TEST_BUILD ?? join(projectRoot, 'build'));
