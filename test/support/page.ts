/** Whole pages in a real browser, from Node: the built site or the dev server. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { build, preview } from 'vite';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { BROWSER_FLAGS, findBrowser } from '../../src/build/find-browser.ts';

export const launchBrowser = () => chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });

/** A level that the software renderer draws quickly. */
export const SMALL_LEVEL = { version: 1, terrain: { size: [64, 64] }, grass: { density: 4, radius: 12 } };

/** Opens a small page that is closed when the test ends. `files` maps paths below assets/ to a body, or to null for a 404. */
export async function openPage(browser, url, { files = {}, before = () => {}, width = 240, height = 160 } = {}) {
  const page = await browser.newPage({ viewport: { width, height } });
  onTestFinished(() => page.close());
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on(
    'console',
    (message) => (message.type() === 'error' || message.text().includes('INVALID_')) && problems.push(message.text()),
  );
  for (const [path, body] of Object.entries(files))
    await page.route(`**/assets/${path}`, (route) => route.fulfill(body === null ? { status: 404 } : { body }));
  await page.addInitScript(before);
  await page.goto(url);
  return { page, problems, ready: () => page.evaluate(() => window.ready) };
}

/** Builds the game and serves it from a sub-folder for this file's tests. Returns `open(query, options)`. */
export function useBuiltSite() {
  const site = {};
  beforeAll(async () => {
    site.outDir = await mkdtemp(join(tmpdir(), 'highmeadow-'));
    const config = { logLevel: 'error', build: { outDir: site.outDir, emptyOutDir: true } };
    await build(config);
    site.server = await preview({ ...config, base: '/some/folder/', preview: { host: '127.0.0.1', port: 0 } });
    site.browser = await launchBrowser();
  });
  afterAll(async () => {
    await site.browser?.close();
    await site.server?.close();
    await rm(site.outDir, { recursive: true });
  });
  return (query, options) => openPage(site.browser, site.server.resolvedUrls.local[0] + query, options);
}
