/** Which files a level asks for as it opens, most wanted first. A wrong guess costs only time. */
import { posix } from 'node:path';
import { resolveUri } from '../formats/gltf/document.ts';
import { parseJson } from '../formats/json.ts';
import { USUAL_CLIPS } from '../level/characters.ts';
import type { LevelFile } from '../level/level.ts';
import { stringsIn } from './used-assets.ts';

export interface OpeningFiles {
  /** The maps, without which there is no app. */
  ground: string[];
  /** The rest of what the first frame needs. */
  layers: string[];
  /** Models from the nearest on, each with its pictures, then baked light. */
  rest: string[];
  hasSplines: boolean;
}

export interface Site {
  has(path: string): boolean;
  read(path: string): Promise<Uint8Array>;
  /** The game's own source files. */
  code: string[];
}

/** Every string in a part of a level, keys too. */
const wordsOf = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.entries(value ?? {}).flatMap(([key, each]) => [key, ...wordsOf(each)]);

/** Metres from the start to the nearest entity that has each word. Scatter and grass are everywhere. */
function distancesOf({ start, entities = [], scatter, grass, prefabs }: LevelFile): Map<string, number> {
  const distances = new Map<string, number>();
  const note = (value: unknown, metres: number): void => {
    for (const word of wordsOf(value)) distances.set(word, Math.min(metres, distances.get(word) ?? Infinity));
  };
  const [x, , z] = start?.position ?? [0, 0, 0];
  note(start, -1);
  note([scatter, grass, prefabs], 0);
  for (const entity of entities)
    note(entity, Math.hypot((entity.position?.[0] ?? x) - x, (entity.position?.[2] ?? z) - z));
  return distances;
}

/** Throws if the level cannot be read. */
export async function openingFiles(path: string, site: Site): Promise<OpeningFiles> {
  const level = parseJson(await site.read(path)) as LevelFile;
  const { terrain, models = {}, characterModels = {}, bake, lighting } = level;
  const filesIn = (value: unknown): string[] => wordsOf(value).filter(site.has);

  async function withParts(file: string): Promise<string[]> {
    const strings = /\.(glb|gltf|vrm)$/i.test(file) ? stringsIn(await site.read(file)) : [];
    return [file, ...strings.flatMap(([key, uri]) => (key === 'uri' ? resolveUri(file, uri) : []))];
  }

  async function bakeFiles(file: string): Promise<string[]> {
    const { unwraps, states } = parseJson(await site.read(file)) as {
      unwraps: string;
      states: { name: string; file: string }[];
    };
    const first = states.find(({ name }) => name === lighting?.[0]?.name) ?? states[0];
    return [unwraps, first.file].map((name) => posix.join(posix.dirname(file), name));
  }

  const distances = distancesOf(level);
  const isSpawned = (name: string): boolean =>
    site.code.some((text) => [...`'"\``].some((quote) => text.includes(quote + name + quote)));
  const entries = [...Object.entries(characterModels), ...Object.entries(models)]
    .filter(([name]) => distances.has(name) || isSpawned(name))
    .map(([name, entry]) => ({
      // Characters take long to prepare, so they go early wherever they are.
      metres: Math.min(distances.get(name) ?? 0, characterModels[name] === entry ? 0 : Infinity),
      files: filesIn([entry, characterModels[name] === entry && USUAL_CLIPS]),
    }))
    .sort((a, b) => a.metres - b.metres);
  const [manifest] = filesIn(bake);
  const [unwraps, state] = manifest ? await bakeFiles(manifest) : [];
  // Meshes are built once if their lightmap UVs are here before them.
  const rest = [manifest, unwraps];
  for (const file of new Set([...filesIn(level.grass), ...entries.flatMap(({ files }) => files)]))
    rest.push(...(await withParts(file)));
  rest.push(state);
  return {
    // Splat maps take longest to decode.
    ground: filesIn([terrain?.splat, terrain?.masks, terrain?.heightmap]),
    layers: filesIn(terrain?.layers),
    rest: rest.filter(site.has),
    hasSplines: distances.has('Spline') || distances.has('Pond'),
  };
}
