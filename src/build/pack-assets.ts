/** Shortens a first visit, with packed copies of models and maps, and the opening pack. See src/formats/packed.ts. */
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { deflateSync } from 'node:zlib';
import * as v from 'valibot';
import type { Plugin } from 'vite';
import { parseJson } from '../formats/json.ts';
import { packMap } from '../formats/map-packing.ts';
import { PACKED_FOLDER, PACKED_MAP } from '../formats/packed.ts';
import { decodePng } from '../formats/png.ts';
import { codeOf, filesBelow } from './game-files.ts';
import { readIdentity } from './identity.ts';
import { addOpeningPack, packScript } from './opening-pack.ts';
import { matcher } from './ship-assets.ts';
import { stringsIn } from './used-assets.ts';

/** The files themselves stay, for the editor and for any code that fetches them. So a small game's models get no copies. */
const LEAST_SAVED = 1e6;
/** A model that is mostly pictures shrinks by less. */
const WORTHWHILE_SHARE = 0.85;
const DECODER_BYTES = 25_000;
const LEVEL = /^levels\/.*\.json$/;

const terrainSchema = v.object({
  heightmap: v.optional(v.string()),
  splat: v.optional(v.array(v.string()), []),
  masks: v.optional(v.record(v.string(), v.string()), {}),
});

/** What cannot be read is passed over, here and below: the page will name it. */
async function mapsOf(assets: string, level: string): Promise<string[]> {
  try {
    const { terrain } = v.parse(v.object({ terrain: terrainSchema }), parseJson(await readFile(join(assets, level))));
    return [terrain.heightmap ?? [], terrain.splat, Object.values(terrain.masks)].flat();
  } catch {
    return [];
  }
}

/** The files that levels name as maps of the ground and as nothing else, less those to `keep`. */
export async function onlyMaps(assets: string, keep: string[]): Promise<Set<string>> {
  const uses = new Map<string, number>();
  const count = (path: string, by: number): unknown => uses.set(path, (uses.get(path) ?? 0) + by);
  for (const { path } of await filesBelow(assets)) {
    if (!LEVEL.test(path)) continue;
    for (const [, text] of stringsIn(await readFile(join(assets, path)))) count(text, 1);
    for (const map of await mapsOf(assets, path)) count(map, -1);
  }
  const isKept = (path: string): boolean => keep.some((pattern) => matcher(pattern).test(path));
  return new Set([...uses.keys()].filter((path) => uses.get(path) === 0 && !isKept(path)));
}

function copyOfMap(png: Uint8Array): Uint8Array | undefined {
  try {
    return packMap(decodePng(png));
  } catch {
    return undefined;
  }
}

/** Writes the copies into a built site, and returns the paths that the page may ask for. */
export async function addPackedCopies(site: string): Promise<string[]> {
  const assets = join(site, 'assets');
  const paths = (await filesBelow(assets)).map(({ path }) => path);
  const copies = new Map<string, Uint8Array>();
  let saved = 0;
  for (const path of paths.filter((each) => /\.(glb|gltf|vrm)$/i.test(each))) {
    const bytes = await readFile(join(assets, path));
    const copy = deflateSync(bytes);
    if (copy.length > bytes.length * WORTHWHILE_SHARE) continue;
    copies.set(path, copy);
    saved += bytes.length - copy.length;
  }
  if (saved < LEAST_SAVED) copies.clear();

  const levels = await Promise.all(paths.filter((path) => LEVEL.test(path)).map((level) => mapsOf(assets, level)));
  const maps = new Set(levels.flat());
  for (const path of paths.filter((each) => maps.has(each))) {
    const png = await readFile(join(assets, path));
    const copy = copyOfMap(png);
    // A player is spared the PNG decoder too.
    if (copy && copy.length < png.length + DECODER_BYTES) copies.set(path + PACKED_MAP, copy);
  }
  for (const [path, copy] of copies) {
    const file = join(site, PACKED_FOLDER, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, copy);
  }
  return [...copies.keys()];
}

const inPage = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');

export function packAssets(): Plugin {
  return {
    name: 'pack-assets',
    apply: 'build',
    writeBundle: {
      // Once the assets are there.
      sequential: true,
      order: 'post',
      async handler({ dir = 'dist' }, bundle) {
        const page = resolve(dir, 'index.html');
        if (!existsSync(page)) return;
        const packed = new Set(await addPackedCopies(dir));
        const { root } = this.environment.config;
        const { code } = await codeOf(this, root, bundle);
        const pack = await addOpeningPack(`levels/${readIdentity(root).level}.json`, {
          site: dir,
          bundle,
          code,
          packed,
        });
        const list = `<script type="application/json" id="packed">${inPage([...packed])}</script>`;
        const html = await readFile(page, 'utf8');
        await writeFile(
          page,
          html.replace(/<\/body>|$/, (end) => `${list}\n${pack ? packScript(pack) : ''}\n${end}`),
        );
      },
    },
  };
}
