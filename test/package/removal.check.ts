/**
 * Removing a feature takes its own files and its line in src/main.ts, and nothing else.
 * A build for each would take minutes. So one search shows that no other file refers to any of them, and two real builds
 * confirm it. test/soak/removal.soak.test.ts runs the page without each in turn.
 */
import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { linkLibraries, run } from './support.ts';

const SOURCES = ['src', 'systems', 'components', 'assets/generators'];
const SETTINGS = ['index.html', 'package.json', 'tsconfig.json', 'vite.config.ts'];
/** A feature's files that lie outside its folder. */
const ELSEWHERE = { 'src/devtools/bench': ['src/cli/bench', 'src/cli/commands/bench.ts'] };
/** A relative path in quotes: an import, a worker's address or a shader's include. Not a glob, which may match nothing. */
const REFERENCE = /(?<!\.glob.*)['"](\.\.?\/[^'"?]+)/g;

const referencesIn = (file, text) => [...text.matchAll(REFERENCE)].map(([, path]) => posix.join(file, '..', path));
const isIn = (paths) => (file) => paths.some((path) => file === path || file.startsWith(`${path}/`));
const ownPaths = (feature) => [feature, ...(ELSEWHERE[feature] ?? [])];

const lines = (await readFile('src/main.ts', 'utf8')).split('\n');
const listedIn = (line) => (/^\s*\(await import/.test(line) ? referencesIn('src/main.ts', line) : []);
const features = lines.flatMap(listedIn).map((entry) => entry.replace(/\/(index|key)\.ts$/, ''));
const mainWithout = (paths) => lines.filter((line) => !listedIn(line).some(isIn(paths))).join('\n');

const texts = new Map();
for (const folder of SOURCES)
  for (const name of await readdir(folder, { recursive: true }))
    if (/\.(ts|css|glsl|vert|frag)$/.test(name))
      texts.set(`${folder}/${name.replaceAll(sep, '/')}`, await readFile(join(folder, name), 'utf8'));

test.each(features)('only the plugin list refers to %s', (feature) => {
  const isOwn = isIn(ownPaths(feature));
  const users = (files) => [...files].filter(([file, text]) => !isOwn(file) && referencesIn(file, text).some(isOwn));
  expect(users(texts).map(([file]) => file)).toEqual(['src/main.ts']);
  expect(users([['src/main.ts', mainWithout([feature])]])).toEqual([]);
});

const scratch = scratchFolder();

test.each([
  ['grass', ['systems/grass']],
  ['any feature', features],
])('without %s, the project still type-checks and builds', async (name, removed) => {
  const [project, paths] = [join(scratch, name), removed.flatMap(ownPaths)];
  for (const path of [...SOURCES, ...SETTINGS]) await cp(path, join(project, path), { recursive: true });
  await linkLibraries(project);
  for (const path of paths) await rm(join(project, path), { recursive: true, force: true });
  await writeFile(join(project, 'src/main.ts'), mainWithout(paths));
  await run(project, 'node', 'node_modules/typescript/bin/tsc');
  await run(project, 'node', 'node_modules/vite/bin/vite.js', 'build', '--logLevel=error', '--minify=false');
  expect(await readdir(join(project, 'dist'))).toContain('index.html');
});
