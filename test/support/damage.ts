/** Opens a level again and again in one page, with one file damaged each time. */

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, inject } from 'vitest';

export const DAMAGE = {
  missing: () => ({ status: 404 }),
  'cut short': (bytes) => ({ body: bytes.subarray(0, bytes.length >> 1) }),
  empty: () => ({ body: '' }),
  "a host's fallback page": () => ({ body: '<!doctype html><title>Not here</title>' }),
};

const reopen = (page) =>
  page.evaluate(() => {
    const host = window.pageOf(window.app);
    return host.reopen(host.scene).catch(() => {});
  });

/** The files below assets/ that the page has fetched. */
export const fetchedFiles = (page) =>
  page.evaluate(() => [
    ...new Set(performance.getEntriesByType('resource').flatMap(({ name }) => name.split('/assets/').slice(1))),
  ]);

/** The level can do without its bake, which the console then names. Any other file is named on the page. */
export async function expectNamed(page, path, damage) {
  const packed = join(inject('siteFolder'), 'packed/assets', path);
  const reply = DAMAGE[damage](await readFile(existsSync(packed) ? packed : `assets/${path}`));
  const warnings = [];
  const note = (message) => warnings.push(message.text());
  page.on('console', note);
  await page.route(`**/assets/${path}`, (route) => route.fulfill(reply));
  await reopen(page);
  const shown = await page.evaluate(() => {
    const alert = document.querySelector('#loading-screen [role=alert]');
    return alert.checkVisibility() ? alert.textContent : '';
  });
  page.off('console', note);
  await page.unroute(`**/assets/${path}`);
  const isBake = path.startsWith('bakes/');
  if (isBake) expect.soft(shown, `${path}, ${damage}`).toBe('');
  expect
    .soft(isBake ? warnings.join() : shown, `${path}, ${damage}`)
    .toContain(path.split('/').at(-1).replace('.coded', ''));
}

export async function expectRecovery(page) {
  await reopen(page);
  expect(await page.locator('#loading-screen').isVisible()).toBe(false);
}
