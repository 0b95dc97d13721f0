/** What a build is made from, for the plugins that decide what it ships. */
import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { normalizePath, type Rolldown } from 'vite';
import { isSystemFile } from '../formats/archive.ts';
import { RUNTIME } from './project.ts';
import { isLeftover } from './write-files.ts';

const SOURCE = /\.([cm]?[jt]sx?|json|css|html|vue|svelte)$/;
/** The tools name files only by whole paths, and have other words that are also the names of sounds. */
const TOOLS = /\/src\/(devtools|editor|import|bake)\//;
const WHOLE_PATH = /["'`][\w/-]+\/[\w-]+\.\w+["'`]/g;

export interface SizedFile {
  path: string;
  size: number;
}

/** Through links, since one would lead nowhere on a host. */
export async function filesBelow(root: string, folder = ''): Promise<SizedFile[]> {
  const files: SizedFile[] = [];
  for (const name of existsSync(join(root, folder)) ? await readdir(join(root, folder)) : []) {
    const path = posix.join(folder, name);
    const stats =
      path === 'generators' || isLeftover(name) || isSystemFile(path) ? undefined : await stat(join(root, path));
    if (stats?.isDirectory()) files.push(...(await filesBelow(root, path)));
    else if (stats) files.push({ path, size: stats.size });
  }
  return files;
}

/** The game's modules as they were written, and the rest as they are bundled. */
export async function codeOf(
  context: Rolldown.PluginContext,
  root: string,
  bundle: Rolldown.OutputBundle,
): Promise<{ code: string[]; libraryCode: string[] }> {
  const runtime = `${normalizePath(RUNTIME)}/`;
  const isRuntime = (id: string): boolean =>
    id.startsWith(runtime) && /^(components|systems|src\/(?!game\/|main\.ts))/.test(id.slice(runtime.length));
  // A package that uses the runtime is a part of the game.
  const isLibrary = (id: string): boolean =>
    id.includes('/node_modules/') && !context.getModuleInfo(id)?.importedIds.includes(`${runtime}src/index.ts`);
  const isOwn = (id: string): boolean => !isRuntime(id) && !isLibrary(id);
  const modules = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? Object.entries(file.modules) : []));
  // A worker's modules are not in the bundle, nor is a constant that has been folded away.
  const sources = (await filesBelow(root, 'src')).map(({ path }) => normalizePath(join(root, path)));
  const own = new Set(
    [join(root, 'index.html'), ...sources, ...modules.map(([id]) => id.replace(/\?.*/, ''))].filter(isOwn),
  );
  const readable = [...own].filter((path) => SOURCE.test(path) && !path.includes('\0') && existsSync(path));
  return {
    code: await Promise.all(readable.map((path) => readFile(path, 'utf8'))),
    libraryCode: modules.flatMap(([id, { code }]) =>
      isOwn(id) || !code ? [] : TOOLS.test(id) ? (code.match(WHOLE_PATH) ?? []) : code,
    ),
  };
}
