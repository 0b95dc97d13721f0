/** Each browser has streams and an inflater of its own. A pack that stalls is in hosts.soak.test.ts. */
import { expect, test } from 'vitest';
import { BROWSERS, openIn } from '../support/drivers/index.ts';
import { startHost } from '../support/host.ts';
import { skipDraws } from '../support/page.ts';

test.each(BROWSERS)('in %s, the first frame is made from the opening pack', async (browser) => {
  const host = await startHost();
  const tab = await openIn(browser, `${host.url}?quality=low`, { before: [skipDraws] });
  await tab.waitFor(() => window.app?.time.frame > 0);
  const asked = [...host.requests.keys()].join();
  expect(asked).toMatch(/opening-/);
  expect(asked).not.toMatch(/levels\/valley|valley-height|meadow-albedo/);
});
