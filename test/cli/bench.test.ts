import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { resultOf } from '../support/bench.ts';
import { SMALL_LEVEL } from '../support/page.ts';
import { scratchFolder } from '../support/scratch.ts';

const cwd = scratchFolder('bench test ');
const run = (...flags) =>
  spawnSync(process.execPath, [resolve('bin/highmeadow.js'), 'bench', ...flags], { cwd, encoding: 'utf8' });

test('a run that is slower than its baseline fails, and still prints its JSON', () => {
  mkdirSync(join(cwd, 'assets/levels'), { recursive: true });
  writeFileSync(join(cwd, 'assets/levels/test.json'), JSON.stringify(SMALL_LEVEL));
  writeFileSync(join(cwd, 'fast.json'), JSON.stringify(resultOf({ name: 'route', rounds: [0.001] })));
  const { status, stdout, stderr } = run(
    ...'--short --scenes route --level test --quality low --size 64x36 --json --baseline fast.json'.split(' '),
  );
  expect(stderr).toContain('Slower than the baseline: route');
  expect([status, JSON.parse(stdout).scenes[0].name]).toEqual([1, 'route']);
});

test('a missing baseline is named before anything runs', () => {
  expect(run('--baseline', 'none.json')).toMatchObject({ status: 1, stderr: 'none.json: No such file\n' });
});
