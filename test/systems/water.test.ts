import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('water is listed before the plugins whose glass, hair and sparks it would paint over', () => {
  const main = readFileSync(new URL('../../src/main.ts', import.meta.url), 'utf8');
  const blending = main.match(/(?<=\)\)\.)(water|characters|props|particles)\b/g);
  expect(blending.indexOf('water')).toBeLessThanOrEqual(0);
});
