import { chromium, type Page } from 'playwright';
import { BROWSER_FLAGS, findBrowser } from '../../build/find-browser.ts';
import { InputError, messageOf } from '../../core/errors.ts';

/** A browser with no window draws in software unless it is told otherwise. On Linux it reaches a GPU by Vulkan. */
const GPU_FLAGS = ['--enable-gpu', '--ignore-gpu-blocklist'];
const LINUX_FLAGS = ['--use-angle=vulkan', '--enable-features=Vulkan', '--disable-vulkan-surface'];

/** The peers' clock collects garbage between pages. */
const OWN_FLAGS = ['--mute-audio', '--js-flags=--expose-gc'];

const hasWebGl = (): boolean => document.createElement('canvas').getContext('webgl2') !== null;

/** Calls `use` with a page in the installed browser: on the GPU if WebGL works there, and otherwise in software. */
export async function withPage<T>([width, height]: [number, number], use: (page: Page) => Promise<T>): Promise<T> {
  const executablePath = findBrowser();
  for (const flags of [[...GPU_FLAGS, ...(process.platform === 'linux' ? LINUX_FLAGS : [])], []]) {
    const browser = await chromium
      .launch({ executablePath, args: [...BROWSER_FLAGS, ...OWN_FLAGS, ...flags] })
      .catch((cause: unknown) => {
        throw new InputError(`${executablePath}: ${messageOf(cause).split('\n')[0]}`, { cause });
      });
    try {
      const page = await browser.newPage({ viewport: { width, height } });
      if (await page.evaluate(hasWebGl)) return await use(page);
    } finally {
      await browser.close();
    }
  }
  throw new InputError(`${executablePath} has no WebGL2. Set CHROME_PATH to another Chromium.`);
}
