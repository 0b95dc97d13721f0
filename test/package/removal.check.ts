import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';
import { linkLibraries, run } from './support.ts';

const SYSTEMS = ['grass', 'water', 'sky', 'bloom', 'birds', 'particles', 'audio', 'menu', 'props', 'characters'];
const FEATURES = [...SYSTEMS.map((name) => `systems/${name}`), 'src/editor'];
const SOURCES = ['src', 'systems', 'components', 'assets/generators', 'index.html', 'package.json', 'tsconfig.json'];

const project = scratchFolder();
const copy = (path) => cp(path, join(project, path), { recursive: true });
await Promise.all([...SOURCES, 'vite.config.ts'].map(copy));
await linkLibraries(project);
const lines = (await readFile('src/main.ts', 'utf8')).split('\n');

test.each(FEATURES)('without %s and its line in the list, the game still type-checks and builds', async (folder) => {
  const kept = lines.filter((line) => !line.includes(`${folder.replace(/^src/, '.')}/`));
  expect(kept).toHaveLength(lines.length - 1);
  await writeFile(join(project, 'src/main.ts'), kept.join('\n'));
  await rm(join(project, folder), { recursive: true });
  try {
    await run(project, 'node', 'node_modules/typescript/bin/tsc', '--incremental');
    await run(project, 'node', 'node_modules/vite/bin/vite.js', 'build', '--logLevel=error', '--minify=false');
  } finally {
    await copy(folder);
  }
});
