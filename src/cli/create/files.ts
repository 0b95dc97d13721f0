/** Which of this package's files a starter gets. They are the live ones, so a starter is never behind the runtime. */
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { ROOT } from '../project.ts';

/** By path from the project's root, with forward slashes. */
export type Files = Map<string, Uint8Array | string>;

const LEFT_OUT = [
  // The sample game and its level.
  /^(src|test)\/game\//,
  /^assets\/(levels|bakes|terrain)\/valley/,
  /^assets\/generators\/(level|terrain|splat|pasture)\//,
  /^docs\/game\.md$/,
  // These hold the art to what the generators make, and a project adds its own.
  /^test\/assets\//,
  // What makes and checks starters.
  /^src\/cli\/(create\/|commands\/create\.ts)/,
  /^(src|test)\/tutorial\//,
  /^test\/(package\/|cli\/create\.)/,
  /^CHANGELOG\.md$/,
];
/** The starter's game and its tests lie as deep as the sample's, so their imports hold in either place. */
const STARTER = /\b(src|test)\/starter\//g;
const IMPORT = /(?:from |import\(|import )'(\.[^']+)'/g;

export const textOf = (contents: Uint8Array | string = ''): string => Buffer.from(contents).toString();

async function filesBelow(path: string): Promise<string[]> {
  if (!(await stat(join(ROOT, path))).isDirectory()) return [path];
  const names = (await readdir(join(ROOT, path))).filter((name) => !/^(\.|__)/.test(name));
  return (await Promise.all(names.map((name) => filesBelow(`${path}/${name}`)))).flat();
}

/** Drops each test that names the valley, or that imports something which is gone, until none is left. */
function dropOrphanedTests(files: Files): void {
  const isOrphan = (path: string): boolean => {
    const text = textOf(files.get(path));
    const imports = [...text.matchAll(IMPORT)].map(([, target]) => posix.join(path, '..', target.split('?')[0]));
    return /valley/i.test(text) || imports.some((target) => !files.has(target));
  };
  const orphans = [...files.keys()].filter((path) => path.startsWith('test/') && isOrphan(path));
  for (const path of orphans) files.delete(path);
  if (orphans.length > 0) dropOrphanedTests(files);
}

/** `roots` are the files and folders to take. */
export async function starterFiles(roots: string[]): Promise<Files> {
  const paths = (await Promise.all(roots.map(filesBelow))).flat();
  const files: Files = new Map();
  for (const path of paths)
    if (!LEFT_OUT.some((pattern) => pattern.test(path))) files.set(path, await readFile(join(ROOT, path)));
  dropOrphanedTests(files);

  const moved = (text: string): string => text.replace(STARTER, '$1/game/');
  return new Map(
    [...files].map(([path, contents]) => [moved(path), moved(path) === path ? contents : moved(textOf(contents))]),
  );
}
