/** A forker's first ten minutes, with real installs from the npm registry. It takes the last commit, not the working tree. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { run } from './support.ts';

const home = scratchFolder();

/** Starts `play` as npm would, and resolves with a function that fetches its files. */
async function play(cwd, bin) {
  const server = spawn('node', [bin, 'play', '--port', '0', '--no-open'], { cwd, stdio: ['ignore', 'pipe', 2] });
  onTestFinished(() => server.kill());
  const [printed] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  const [url] = String(printed).match(/http:\/\/127\.0\.0\.1:\d+\//);
  return async (path) => (await fetch(url + path)).text();
}

test('installed from a git URL, it plays, and makes a starter that installs, serves, builds and passes its tests', async () => {
  await writeFile(join(home, 'package.json'), '{}');
  await run(home, 'npm', 'install', `git+${pathToFileURL('.')}`);
  const installed = await play(home, 'node_modules/.bin/highmeadow');
  expect(await installed('')).toContain('<title>Highmeadow</title>');

  await run(home, 'npx', '--no', 'highmeadow', 'create', 'Herd');
  const starter = join(home, 'Herd');
  await run(starter, 'npm', 'install');
  const own = await play(starter, 'bin/highmeadow.js');
  expect(await own('src/main.ts')).toContain('/src/game/index.ts');
  await run(starter, 'npm', 'run', 'build');
  expect(await readdir(join(starter, 'dist'))).toContain('index.html');
  await run(starter, 'npm', 'test', '--', '--reporter=dot');
});
