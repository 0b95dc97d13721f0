/** The instance attributes of character.vert, for all models' characters, in the order that a pass draws them. */
import { Character } from '../../components/character.ts';
import { Transform } from '../../components/transform.ts';
import { createBuffer } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { SIGHTING } from './sightings.ts';

export const INSTANCE_VEC4S = 4;
const FLOATS = INSTANCE_VEC4S * 4;
/** So that a gathering crowd makes no new buffers. */
const LEAST_CAPACITY = 512;

export class Instances {
  count = 0;
  buffer: WebGLBuffer | null = null;
  private data = new Float32Array(LEAST_CAPACITY * FLOATS);

  constructor(private readonly gpu: Gpu) {}

  /** Adds the sightings that `order` lists, and returns the place of the first. */
  add(sightings: Float32Array, order: Int32Array, count: number): number {
    const first = this.count;
    this.count += count;
    if (this.count * FLOATS > this.data.length) this.grow();
    const { data } = this;
    const { position, rotation, scale } = Transform;
    const { tint } = Character;
    for (let i = 0, at = first * FLOATS; i < count; i++, at += FLOATS) {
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
    return first;
  }

  upload(): void {
    if (this.count === 0) return;
    const { gl } = this.gpu;
    this.buffer ??= createBuffer(this.gpu, gl.ARRAY_BUFFER, this.data.byteLength);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, this.data, 0, this.count * FLOATS);
  }

  private grow(): void {
    const larger = new Float32Array(Math.ceil(this.count * 1.5) * FLOATS);
    larger.set(this.data);
    this.data = larger;
    this.gpu.release(this.buffer);
    this.buffer = null;
  }
}
