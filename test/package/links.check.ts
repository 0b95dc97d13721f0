import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../../src/cli/create/files.ts';
import { planProject } from '../../src/cli/create/project.ts';
import { run } from './support.ts';

async function checkout() {
  const paths = (await run('.', 'git', 'ls-files', '-z')).split('\0').filter(Boolean);
  return new Map(await Promise.all(paths.map(async (path) => [path, path.endsWith('.md') && (await readFile(path))])));
}

/** As GitHub makes them from headings. */
const anchorsOf = (text) =>
  [...text.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each([
  ['the checkout', checkout],
  ['a starter', () => planProject('mine')],
])("every link in %s's manual leads to a file, and to a heading in it", async (_, read) => {
  const files = await read();
  const pages = [...files.keys()].filter((path) => path.endsWith('.md'));
  const links = pages.flatMap((page) =>
    [...textOf(files.get(page)).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? posix.join(page, '..', path) : page,
      anchor,
    })),
  );
  const works = ({ target, anchor }) =>
    files.has(target) && (!anchor || anchorsOf(textOf(files.get(target))).includes(anchor));
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter((link) => !works(link))).toEqual([]);
});
