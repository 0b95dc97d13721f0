import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { SMALL_LEVEL } from '../support/page.ts';
import { scratchFolder } from '../support/scratch.ts';

const cwd = scratchFolder('bench test ');
const FLAGS = '--short --scenes route --level test --quality low --size 64x36 --json'.split(' ');
const run = (...flags) =>
  spawnSync(process.execPath, [resolve('bin/highmeadow.js'), 'bench', ...FLAGS, ...flags], { cwd, encoding: 'utf8' });

// A short run's two rounds can differ so much that even this rise is within the noise.
test('it exits with 1 and names the figure when a run is slower than its baseline', { retry: 2 }, () => {
  mkdirSync(join(cwd, 'assets/levels'), { recursive: true });
  writeFileSync(join(cwd, 'assets/levels/test.json'), JSON.stringify(SMALL_LEVEL));
  const baseline = JSON.parse(run().stdout);
  Object.assign(baseline.scenes[0].uncapped, { ms: 0.001, rounds: [0.001] });
  writeFileSync(join(cwd, 'before.json'), JSON.stringify(baseline));
  expect(run('--baseline', 'before.json')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/route +uncapped ms.*worse/),
  });
});
