import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');

test("the tutorial's listings are its code, all of it", () => {
  const listings = [...read('docs/tutorial.md').matchAll(/^`(\S+)`:\n\n```\w+\n([\s\S]*?)^```$/gm)];
  const sources = [...readdirSync('src/tutorial').map((name) => `src/tutorial/${name}`), 'test/tutorial/game.test.ts'];
  const asInStarter = (text) => text.replaceAll('/tutorial/', '/game/');
  expect(Object.fromEntries(listings.map(([, path, code]) => [path, code]))).toEqual(
    Object.fromEntries(sources.map((path) => [asInStarter(path), asInStarter(read(path))])),
  );
});
