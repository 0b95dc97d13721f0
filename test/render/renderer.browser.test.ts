import { expect, test } from 'vitest';
import { sky } from '../../systems/sky/index.ts';
import { drawnApp } from '../support/browser.ts';

test('a restored context draws the same picture', async () => {
  const { snap, loseAndRestoreContext } = await drawnApp({ plugins: [sky], shadows: true });
  const before = snap();
  await loseAndRestoreContext();
  expect(snap().data).toEqual(before.data);
  expect(before.centre[2]).toBeGreaterThan(150);
});
