/** A forker's first ten minutes, with real installs from the npm registry. It takes the last commit, not the working tree. */
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { play, run } from './support.ts';

const home = scratchFolder();

test('installed from a git URL, it plays, and makes a starter that installs, serves, builds and passes its tests', async () => {
  await writeFile(join(home, 'package.json'), '{}');
  await run(home, 'npm', 'install', `git+${pathToFileURL('.')}`);
  const installed = await play(home, 'node_modules/.bin/highmeadow');
  expect(await installed.get('')).toContain('<title>Highmeadow</title>');

  await run(home, 'npx', '--no', 'highmeadow', 'create', 'Herd');
  const starter = join(home, 'Herd');
  await run(starter, 'npm', 'install');
  const own = await play(starter, 'bin/highmeadow.js');
  expect(await own.get('src/main.ts')).toContain('/src/game/index.ts');
  await run(starter, 'npm', 'run', 'build');
  expect(await readdir(join(starter, 'dist'))).toContain('index.html');
  await run(starter, 'npm', 'test', '--', '--reporter=dot');
});
