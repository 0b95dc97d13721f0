/**
 * A layer is absent from most of the ground, so a running game keeps its splat maps in square blocks, and of a block
 * only the channels that vary. The valley's take a fifth of the room.
 */
import { sleep } from '../util/deferred.ts';
import type { Ground } from './ground.ts';
import type { SplatMap } from './splat.ts';

const [SHIFT, SIDE] = [4, 16];
/** Rows of blocks that are packed in one task. */
const STEP_ROWS = 16;

class PackedSplat implements SplatMap {
  readonly width: number;
  readonly height: number;
  /** Whoever asks may write them, so the map stays unpacked from then on. */
  declare readonly weights: Uint8Array;
  /** For each block's four channels: where its weights start in `values` or, if it is even, `~weight`. */
  #starts: Int32Array;
  #values: Uint8Array;
  /** Code that still holds the plain array may write it, so that one is handed out again for as long as it lives. */
  readonly #original: WeakRef<Uint8Array>;
  #unpacked: Uint8Array | undefined;

  constructor({ width, height, weights }: SplatMap, starts: Int32Array, values: Uint8Array) {
    [this.width, this.height, this.#starts, this.#values] = [width, height, starts, values];
    this.#original = new WeakRef(weights);
    // A class's getter would be left out of a copy, such as one that is sent to a worker.
    Object.defineProperty(this, 'weights', { enumerable: true, get: this.#unpack });
  }

  #unpack(): Uint8Array {
    if (!this.#unpacked) [this.#unpacked, this.#values] = [this.read(), new Uint8Array(0)];
    return this.#unpacked;
  }

  weightOf(channel: number, x: number, y: number): number {
    if (this.#unpacked) return this.#unpacked[(y * this.width + x) * 4 + channel];
    const start = this.#starts[((y >> SHIFT) * (this.width >> SHIFT) + (x >> SHIFT)) * 4 + channel];
    return start < 0 ? ~start : this.#values[start + (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))];
  }

  read(): Uint8Array {
    const kept = this.#unpacked ?? this.#original.deref();
    if (kept) return kept;
    const [weights, values] = [new Uint8Array(this.width * this.height * 4), this.#values];
    for (const [i, start] of this.#starts.entries()) {
      if (start === ~0) continue;
      const corner = cornerOf(i >> 2, this.width) * 4 + (i & 3);
      for (let y = 0, from = start; y < SIDE; y++)
        for (let x = 0, at = corner + y * this.width * 4; x < SIDE; x++, at += 4)
          weights[at] = start < 0 ? ~start : values[from++];
    }
    return weights;
  }
}

/** The number of a block's first texel. */
function cornerOf(block: number, width: number): number {
  const across = width >> SHIFT;
  return (Math.floor(block / across) * width + (block % across)) * SIDE;
}

/** Writes a block's four `starts`, and adds its uneven channels to `values` at `from`. Returns where they end. */
function packBlock(
  { width, weights }: SplatMap,
  block: number,
  starts: Int32Array,
  values: Uint8Array,
  from: number,
): number {
  let end = from;
  for (let channel = 0; channel < 4; channel++) {
    const corner = cornerOf(block, width) * 4 + channel;
    const first = weights[corner];
    let differences = 0;
    for (let y = 0, to = end; y < SIDE; y++)
      for (let x = 0, at = corner + y * width * 4; x < SIDE; x++, at += 4) {
        values[to++] = weights[at];
        differences |= weights[at] ^ first;
      }
    starts[block * 4 + channel] = differences ? end : ~first;
    if (differences) end += SIDE * SIDE;
  }
  return end;
}

async function packed(map: SplatMap): Promise<SplatMap> {
  const { width, height } = map;
  if (width % SIDE || height % SIDE || map instanceof PackedSplat) return map;
  const [starts, values] = [new Int32Array((width / SIDE) * (height / SIDE) * 4), new Uint8Array(width * height * 4)];
  let end = 0;
  for (let block = 0; block < starts.length / 4; block++) {
    if (block % ((width / SIDE) * STEP_ROWS) === 0) await sleep(0);
    end = packBlock(map, block, starts, values, end);
  }
  return end < values.length / 2 ? new PackedSplat(map, starts, values.slice(0, end)) : map;
}

/** Packs the maps of a ground that nothing is painting. */
export async function packSplat(ground: Ground): Promise<void> {
  let isPainted = false;
  ground.splatChanged.listen(({ map }) => {
    isPainted = true;
    // What was written may be in the plain array alone.
    void ground.splat[map].weights;
  });
  for (const [i, map] of ground.splat.entries()) {
    const fresh = await packed(map);
    if (isPainted || ground.splat[i] !== map) return;
    ground.splat[i] = fresh;
    if (ground.stored.splatChanged === ground.splatChanged) ground.stored.splat[i] = fresh;
  }
}
