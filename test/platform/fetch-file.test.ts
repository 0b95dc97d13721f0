import { expect, test, vi } from 'vitest';
import { fetchFile } from '../../src/platform/fetch-file.ts';

test('thousands of files are fetched a few hundred at a time, and one that fails holds up none', async () => {
  const open = { now: 0, most: 0 };
  vi.stubGlobal('fetch', async (url) => {
    open.most = Math.max(open.most, ++open.now);
    await new Promise((done) => setImmediate(done));
    open.now--;
    return new Response(url, { status: url === 'assets/7' ? 404 : 200 });
  });
  const results = await Promise.allSettled(Array.from({ length: 2000 }, (_, i) => fetchFile(`${i}`)));
  vi.unstubAllGlobals();
  expect(results.flatMap(({ reason }) => reason?.message ?? [])).toEqual(['7: no such file in assets/']);
  expect(new TextDecoder().decode(results[1999].value)).toBe('assets/1999');
  expect(open.most).toBe(256);
});
