import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CASES, pagesOf } from '../../bench/clock/cases.js';
import { THINNING } from '../../src/devtools/workloads/meadow.ts';
import { BLADE_RANGE } from '../../systems/grass/blades.ts';
import { THINNING as FALLOFF } from '../../systems/grass/rings.ts';

test("the peers and the stress mode know the grass system's own thinning", () => {
  expect(THINNING).toEqual({ fullRange: BLADE_RANGE, falloff: FALLOFF });
});

test.each(Object.keys(CASES))('every page of %s exists, and is given the same workload as ours', (name) => {
  const [ours, ...peers] = pagesOf(name, 'count=7').map(([, page]) => new URL(page, 'http://site/'));
  expect(ours.searchParams.get('count')).toBe('7');
  for (const { pathname, search } of peers) {
    expect(existsSync(`bench/pages${pathname.replace('.html', '.js')}`), pathname).toBe(true);
    expect(search.endsWith(ours.search.slice(1)), search).toBe(true);
  }
});
