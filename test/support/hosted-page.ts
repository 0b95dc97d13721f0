import { afterAll, beforeAll } from 'vitest';
import { everyFeature } from './every-feature.ts';
import { startHost } from './host.ts';
import { launchBrowser, openPage } from './page.ts';

/** Starts a browser for this file's tests. Returns `open(settings)`, which plays a small level from a host with those. */
export function useHostedPage() {
  const shared = {};
  beforeAll(async () => {
    shared.browser = await launchBrowser();
  });
  afterAll(() => shared.browser?.close());

  return async ({ level, before, files: more, address = '?level=test&quality=low', ...settings } = {}) => {
    const { files, ...options } = everyFeature({ level, before, files: more });
    const served = Object.entries(files).map(([path, body]) => [`assets/${path}`, body]);
    const host = await startHost({ files: Object.fromEntries(served), ...settings });
    const opened = await openPage(shared.browser, host.url + address, options);
    const list = opened.page.locator('#problems');
    return {
      ...opened,
      host,
      list,
      /** Waits until the page's list of problems has this text. */
      named: (text) => list.getByText(text).first().waitFor({ state: 'attached' }),
      press: (name) => opened.page.getByRole('button', { name, exact: true }).dispatchEvent('click'),
    };
  };
}

/** Resolves once nothing is left to load. */
export const allLoaded = (page) =>
  page.waitForFunction(
    () => window.app?.time.frame > 0 && window.app.assets.progress.ended === window.app.assets.progress.started,
  );
