import { expect, test } from 'vitest';
import { skipDraws, useBuiltSite } from '../support/page.ts';

const open = useBuiltSite();

test("the valley's heap and buffers take under 150 MB", async () => {
  const { page, ready } = await open('?quality=low', { before: skipDraws });
  await ready();
  const session = await page.context().newCDPSession(page);
  async function megabytes() {
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    return (usedSize + backingStorageSize) / 1e6;
  }
  // Files that were lent to workers are dropped once those have ended.
  await expect.poll(megabytes, { timeout: 60_000, interval: 1000 }).toBeLessThan(150);
});
