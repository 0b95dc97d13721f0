import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { resultOf } from '../support/bench.ts';
import { SMALL_LEVEL } from '../support/page.ts';
import { scratchFolder } from '../support/scratch.ts';

const cwd = scratchFolder('bench test ');
const run = (...flags) =>
  spawnSync(process.execPath, [resolve('bin/highmeadow.js'), 'bench', ...flags], {
    cwd,
    encoding: 'utf8',
    timeout: 120_000,
  });

// A short run is spoilt, so it can show a regression but cannot rule one out.
test.each([
  [1, 0.001, 'Worse than before: route uncapped ms.'],
  [2, 1e6, 'cannot rule one out'],
])('it exits with %d against a baseline of %d ms, and still prints its JSON', (code, ms, message) => {
  mkdirSync(join(cwd, 'assets/levels'), { recursive: true });
  writeFileSync(join(cwd, 'assets/levels/test.json'), JSON.stringify(SMALL_LEVEL));
  const baseline = resultOf({ name: 'route', rounds: [ms], cpuMs: 1e6, intervals: [1e6] });
  writeFileSync(join(cwd, 'before.json'), JSON.stringify(baseline));
  const { status, stdout, stderr } = run(
    ...'--short --scenes route --level test --quality low --size 64x36 --json --baseline before.json'.split(' '),
  );
  expect(stderr).toContain(message);
  expect([status, JSON.parse(stdout).scenes[0].name]).toEqual([code, 'route']);
});

test('a missing baseline is named before anything runs', () => {
  expect(run('--baseline', 'none.json')).toMatchObject({ status: 1, stderr: 'none.json: No such file\n' });
});
