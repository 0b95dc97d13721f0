import { encode } from 'fast-png';
import { unpackArchive } from '../../src/core/formats/archive.ts';
import { assembleGround } from '../../src/core/terrain/ground-files.ts';
import { groundDecoders } from '../../src/core/terrain/load-ground.ts';
import { draftOf, recordsOf } from '../../src/editor/document/draft.ts';
import { openProject } from '../../src/editor/document/open-project.ts';
import { jobs } from '../../src/editor/workers/jobs.ts';
import { readFrom } from './app.ts';

export const bytesOf = (value) => new TextEncoder().encode(typeof value === 'string' ? value : JSON.stringify(value));
export const textOf = (bytes) => new TextDecoder().decode(bytes);

export const EIGHT_LAYERS = Array.from({ length: 8 }, (_, i) => ({ name: `layer ${i}` }));

/** A PNG whose samples are `sample(x, y)`: one number for 16-bit heights, or four for a splat map. */
export function mapFile(side, sample) {
  const samples = Array.from({ length: side * side }, (_, i) => sample(i % side, Math.floor(i / side)));
  const kind = Array.isArray(samples[0])
    ? { channels: 4, data: Uint8Array.from(samples.flat()) }
    : { channels: 1, depth: 16, data: Uint16Array.from(samples) };
  // Unlike the editor's own files, so that rewriting one shows.
  return encode({ width: side, height: side, ...kind }, { zlib: { level: 0 } });
}

/** Opens levels/test.json of `disk`, an object of paths and bytes that saving writes to. */
export async function openOn(disk, draft, name = 'test') {
  const host = {
    read: readFrom(disk),
    write: async (archive) => void Object.assign(disk, Object.fromEntries(unpackArchive(archive))),
    loadGround: (terrain, read) => assembleGround(terrain, read, groundDecoders),
    run: async (job) => job(jobs),
  };
  return (await openProject(name, host, draft)).project;
}

/** What a reload would find in the browser's database. */
export const draftFor = (project) =>
  draftOf(new Map([...recordsOf(project)].map(([key, { value }]) => [key, structuredClone(value())])));

/** Draws one stroke through `points`, holding each for `seconds`. */
export function stroke(document, brush, points = [[0, 0]], seconds = 0.1) {
  const layerCount = document.level.terrain.layers.length;
  const whole = { radius: 4, strength: 1, softness: 0.5, layer: 1, bareWeight: 149, height: 0, layerCount, ...brush };
  const made = document.beginStroke(whole.kind, whole, ...points[0]);
  for (const [x, z] of points) while (!made.sweep(x, z, seconds));
  document.endStroke(made);
  return made;
}
