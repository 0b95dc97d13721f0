/** Whole pages in a real browser, from Node. */
import type { Browser, Page, Route } from 'playwright';
import { afterAll, beforeAll, inject, onTestFinished } from 'vitest';
import { requirePackages } from '../build/optional.ts';
import type { Site } from '../cli/serve.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** The address of a build that a global set-up has made for all the files of a run. */
    site?: string;
  }
}

/** How a test's page is opened. */
export interface PageOptions {
  /** Bodies by their path below assets/, or null for a 404. */
  files?: Record<string, string | Buffer | null>;
  /** Whole replies, by a glob of their address. */
  replies?: Record<string, Parameters<Route['fulfill']>[0]>;
  /** Run in the page first. */
  before?: (() => void) | (() => void)[];
  width?: number;
  height?: number;
}

/** A Playwright page, which is closed when the test ends. */
export interface OpenedPage {
  page: Page;
  /** The errors that it has thrown or logged. */
  problems: string[];
  /** Resolves after its first complete frame. */
  ready(): Promise<void>;
}

export async function launchBrowser(): Promise<Browser> {
  requirePackages('A test that opens the page', ['playwright']);
  const { chromium } = await import('playwright');
  const { BROWSER_FLAGS, findBrowser } = await import('../build/find-browser.ts');
  return chromium.launch({ executablePath: findBrowser(), args: BROWSER_FLAGS });
}

export async function openPage(browser: Browser, url: string, options: PageOptions = {}): Promise<OpenedPage> {
  const { files = {}, replies = {}, before = [], width = 240, height = 160 } = options;
  const page = await browser.newPage({ viewport: { width, height } });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(100_000);
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on(
    'console',
    (message) => (message.type() === 'error' || message.text().includes('INVALID_')) && problems.push(message.text()),
  );
  // Its files would hide the test's.
  if (Object.keys({ ...files, ...replies }).length > 0)
    await page.route('**/packed/opening-*', (route) => route.fulfill({ body: '' }));
  for (const [path, body] of Object.entries(files))
    await page.route(`**/assets/${path}`, (route) => route.fulfill(body === null ? { status: 404 } : { body }));
  for (const [glob, reply] of Object.entries(replies)) await page.route(glob, (route) => route.fulfill(reply));
  for (const script of [before].flat()) await page.addInitScript(script);
  await page.goto(url);
  return { page, problems, ready: () => page.evaluate(() => window.ready) };
}

/** Builds the game and starts a browser, for this file's tests. Returns a function that opens `?query` there. */
export function useBuiltSite(): (query: string, options?: PageOptions) => Promise<OpenedPage> {
  let browser: Browser;
  let own: Site | undefined;
  beforeAll(async () => {
    browser = await launchBrowser();
    if (!inject('site')) own = await (await import('../cli/serve.ts')).serve({ built: true, port: 0 });
  });
  afterAll(() => Promise.all([browser?.close(), own?.close()]));
  return (query, options) => openPage(browser, (own?.url ?? inject('site')) + query, options);
}
