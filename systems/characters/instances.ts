/** Writes what character.vert knows of each character, four texels each, in the order that a pass draws them. */
import { Character } from '../../components/character.ts';
import { Transform } from '../../components/transform.ts';
import { SIGHTING } from './sightings.ts';
import type { TexelStream } from './texels.ts';

const TEXELS = 4;

/** Adds the first `count` sightings that `order` lists, and returns the number of the first instance. */
export function addInstances(stream: TexelStream, sightings: Float32Array, order: Int32Array, count: number): number {
  const start = stream.extend(count * TEXELS);
  const { data } = stream;
  const { position, rotation, scale } = Transform;
  const { tint } = Character;
  for (let i = 0, at = start; i < count; i++, at += TEXELS * 4) {
    const from = order[i] * SIGHTING.length;
    const entity = sightings[from + SIGHTING.entity] | 0;
    for (let k = 0; k < 3; k++) {
      data[at + k] = position[entity * 3 + k];
      data[at + 4 + k] = rotation[entity * 4 + k];
      data[at + 8 + k] = scale[entity * 3 + k];
      data[at + 12 + k] = tint[entity * 3 + k];
    }
    data[at + 3] = sightings[from + SIGHTING.firstBone];
    data[at + 7] = rotation[entity * 4 + 3];
    data[at + 11] = sightings[from + SIGHTING.firstShape];
    data[at + 15] = sightings[from + SIGHTING.listed];
  }
  return start / (TEXELS * 4);
}
