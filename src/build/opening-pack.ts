/** Writes the opening pack (src/formats/packed.ts), and the script that asks for it before the game's code has come. */
import { createHash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import type { Rolldown } from 'vite';
import { PACKED_FOLDER, PACKED_MAP, type PackIndex } from '../formats/packed.ts';
import { addressOf } from '../platform/addresses.ts';
import { laterCode } from './chunks.ts';
import { filesBelow } from './game-files.ts';
import { openingFiles } from './opening-files.ts';

/** Its files are in the site twice. So a small opening, which is quick anyway, has only its ground in the pack. */
const LEAST_BYTES = 5e6;
/** Nothing can overtake a file in the pack, and the page holds each until the level is whole. */
const MOST_BYTES = 24e6;

/** What the page asks for, and the file in the site that holds the answer. */
type Entry = [address: string, file: string];

export function packFiles(files: [address: string, bytes: Uint8Array][]): Uint8Array {
  const index: PackIndex = files.map(([address, bytes]) => [address, bytes.length]);
  const text = Buffer.from(JSON.stringify(index));
  const length = Buffer.alloc(4);
  length.writeUint32LE(text.length);
  return deflateSync(Buffer.concat([length, text, ...files.map(([, bytes]) => bytes)]));
}

interface Build {
  site: string;
  bundle: Rolldown.OutputBundle;
  /** The game's own source files. */
  code: string[];
  /** The paths that have packed copies. */
  packed: Set<string>;
}

/** Returns its address, unless the level cannot be read: the page will say why. */
export async function addOpeningPack(
  level: string,
  { site, bundle, code, packed }: Build,
): Promise<string | undefined> {
  const sizes = new Map((await filesBelow(join(site, 'assets'))).map(({ path, size }) => [path, size]));
  const read = (path: string): Promise<Uint8Array> => readFile(join(site, 'assets', path));
  const opening = await openingFiles(level, { has: (path) => sizes.has(path), read, code }).catch(() => undefined);
  if (!opening) return undefined;

  const asset = (path: string): Entry => [addressOf(path, packed.has(path)), `assets/${path}`];
  const map = (path: string, copy = path + PACKED_MAP): Entry =>
    packed.has(copy) ? [addressOf(copy, true), `${PACKED_FOLDER}/${copy}`] : asset(path);
  const script = (file: string): Entry => [file, file];
  const scripts = laterCode(bundle);
  const bytesOf = (paths: string[]): number => paths.reduce((sum, path) => sum + (sizes.get(path) ?? 0), 0);
  const isLarge = bytesOf([...new Set([...opening.ground, ...opening.layers, ...opening.rest])]) >= LEAST_BYTES;
  const entries = new Map([
    asset(level),
    ...[...scripts.ground, ...(opening.hasSplines ? scripts.splines : [])].map(script),
    ...opening.ground.map((path) => map(path)),
    ...(isLarge ? [...opening.layers.map(asset), ...scripts.play.map(script), ...opening.rest.map(asset)] : []),
  ]);

  const files: [string, Uint8Array][] = [];
  let room = MOST_BYTES;
  for (const [address, file] of entries) {
    const bytes = await readFile(join(site, file));
    room -= bytes.length;
    if (room < 0) break;
    files.push([address, bytes]);
  }
  const pack = packFiles(files);
  const address = `packed/opening-${createHash('sha256').update(pack).digest('hex').slice(0, 12)}.bin`;
  await mkdir(dirname(join(site, address)), { recursive: true });
  await writeFile(join(site, address), pack);
  return address;
}

/** In ES5, as browsers.ts's script is. A preload link would also be followed for another level, and cannot be dropped. */
export const packScript = (address: string): string => `<script>
  if (!window.unsupported && !/[?&](level|scene)=/.test(location.search)) (function () {
    var connection = new AbortController(), response = fetch('${address}', { signal: connection.signal });
    response.catch(function () {});
    window.packRequest = { connection: connection, response: response };
  })();
</script>`;
