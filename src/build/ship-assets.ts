/** Puts in the build those files of assets/ that the levels and the code use, and says what is large. */
import { cp, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { USUAL_CLIPS } from '../level/characters.ts';
import { codeOf, filesBelow, type SizedFile } from './game-files.ts';
import { usedAssets } from './used-assets.ts';

/** Any level may be opened by its name, and a licence must go wherever its files do. */
const ALWAYS = /^levels\/.*\.json$|(^|\/)[^/]*(licen[cs]e|copying|credits|attribution)[^/]*$/i;
const LARGE_BYTES = 250_000;
const LISTED = 8;

/** A file, a folder, or a pattern in which * stands for any text. */
export function matcher(pattern: string): RegExp {
  const plain = pattern.replaceAll('\\', '/').replace(/^(\.\/)?(assets\/)?|\/$/g, '');
  return new RegExp(`^${plain.replace(/[.+?^${}()|[\]]/g, '\\$&').replace(/\*+\/|\*+/g, '.*')}(/|$)`, 'i');
}

const megabytes = (files: SizedFile[]): string =>
  `${(files.reduce((sum, { size }) => sum + size, 0) / 1e6).toFixed(2)} MB`;
const largestFirst = (files: SizedFile[]): SizedFile[] => files.toSorted((a, b) => b.size - a.size);

function report(shipped: SizedFile[], left: SizedFile[]): string {
  const large = largestFirst(shipped.filter(({ size }) => size >= LARGE_BYTES)).slice(0, LISTED);
  const lines = [`assets/: ${shipped.length} files, ${megabytes(shipped)}${large.length > 0 ? '. The largest:' : ''}`];
  for (const file of large) lines.push(`${megabytes([file]).padStart(11)}  ${file.path}`);
  if (left.length === 0) return lines.join('\n');
  const names = largestFirst(left).map(({ path }) => path);
  lines.push(`Left out, as no level or code names them: ${left.length} files, ${megabytes(left)}`);
  lines.push(`  ${names.slice(0, LISTED).join(', ')}${names.length > LISTED ? ', ...' : ''}`);
  lines.push("  To ship one, list it in vite.config.ts: highmeadow({ keep: ['folder/file.png'] })");
  return lines.join('\n');
}

export function shipAssets(keep: string[] = []): Plugin {
  return {
    name: 'ship-assets',
    apply: 'build',
    // A static host cannot be asked what it has, so the editor is told which levels there are.
    async config({ root = '.' }) {
      const levels = (await filesBelow(resolve(root, 'assets/levels'))).map(({ path }) => `levels/${path}`);
      return { define: { 'import.meta.env.BUILT_LEVELS': JSON.stringify(JSON.stringify(levels)) } };
    },
    async writeBundle({ dir = 'dist' }, bundle) {
      const { root, logger } = this.environment.config;
      const assets = resolve(root, 'assets');
      const files = await filesBelow(assets);
      const paths = files.map(({ path }) => path);
      const patterns = keep.map(matcher);
      for (const [i, pattern] of patterns.entries())
        if (!paths.some((path) => pattern.test(path))) logger.warn(`keep: Nothing in assets/ matches "${keep[i]}".`);
      // The usual clips are named only by a worker, whose modules the bundle does not list.
      const roots = [
        USUAL_CLIPS,
        ...paths.filter((path) => [ALWAYS, ...patterns].some((pattern) => pattern.test(path))),
      ];
      const read = (path: string): Promise<Uint8Array> => readFile(join(assets, path));
      const used = await usedAssets(paths, { roots, read, ...(await codeOf(this, root, bundle)) });
      for (const path of used) await cp(join(assets, path), resolve(dir, 'assets', path), { dereference: true });
      const [shipped, left] = [true, false].map((isUsed) => files.filter(({ path }) => used.has(path) === isUsed));
      logger.info(report(shipped, left));
    },
  };
}
