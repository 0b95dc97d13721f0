/** The Transforms and tints of all characters, as six texels each. Only those that have changed are sent again. */
import { Character } from '../../../components/character.ts';
import { Transform } from '../../../components/transform.ts';
import type { Gpu } from '../../../src/gl/gpu.ts';
import { TexelStream } from '../../../src/gl/texel-stream.ts';

const TEXELS = 6;
const { position, rotation, scale } = Transform;
const { tint, hair, skin } = Character;

const holdsThree = (data: Float32Array, at: number, column: Float32Array, from: number): boolean =>
  data[at] === column[from] && data[at + 1] === column[from + 1] && data[at + 2] === column[from + 2];

export class TransformTexture {
  readonly stream: TexelStream;
  /** The slots from `firstChanged` up to `endOfChanged` hold every change since the last upload. */
  private firstChanged = 0;
  private endOfChanged = 0;

  constructor(gpu: Gpu) {
    this.stream = new TexelStream(gpu);
  }

  /** Takes this frame's next `count` slots, and returns the first. */
  reserve(count: number): number {
    return this.stream.extend(count * TEXELS) / (TEXELS * 4);
  }

  holds(slot: number, entity: number): boolean {
    const { data } = this.stream;
    const at = slot * TEXELS * 4;
    return (
      holdsThree(data, at, position, entity * 3) &&
      holdsThree(data, at + 4, rotation, entity * 4) &&
      data[at + 7] === rotation[entity * 4 + 3] &&
      holdsThree(data, at + 8, scale, entity * 3) &&
      holdsThree(data, at + 12, tint, entity * 3) &&
      holdsThree(data, at + 16, hair, entity * 3) &&
      holdsThree(data, at + 20, skin, entity * 3)
    );
  }

  /** Slots must be written in rising order. */
  write(slot: number, entity: number): void {
    const { data } = this.stream;
    const at = slot * TEXELS * 4;
    for (let k = 0; k < 3; k++) {
      data[at + k] = position[entity * 3 + k];
      data[at + 4 + k] = rotation[entity * 4 + k];
      data[at + 8 + k] = scale[entity * 3 + k];
      data[at + 12 + k] = tint[entity * 3 + k];
      data[at + 16 + k] = hair[entity * 3 + k];
      data[at + 20 + k] = skin[entity * 3 + k];
    }
    data[at + 7] = rotation[entity * 4 + 3];
    if (this.endOfChanged === 0) this.firstChanged = slot;
    this.endOfChanged = slot + 1;
  }

  /** Also frees the slots for the next frame. */
  upload(): void {
    this.stream.upload(this.firstChanged * TEXELS, this.endOfChanged * TEXELS);
    this.stream.length = this.endOfChanged = 0;
  }
}
