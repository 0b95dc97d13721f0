/** A lighting state as a running game keeps it. Only the GPU reads its images. */
import type { ByteImage } from '../../src/formats/bake/packing.ts';
import { encode } from '../../src/formats/encode.ts';
import type { Encoded } from '../../src/formats/encoded.ts';
import type { ReadFile } from '../../src/util/files.ts';
import { type Bake, type BakedState, loadBakedState, STATE_IMAGES } from './bake.ts';

export type KeptImage = Omit<ByteImage, 'data'> & { data: ByteImage['data'] | Encoded };
export type KeptState = Pick<BakedState, 'probes'> & Record<(typeof STATE_IMAGES)[number][0], KeptImage>;

/** Runs in a worker. */
export async function loadKeptState(bake: Bake, name: string, read: ReadFile): Promise<KeptState | undefined> {
  const state = await loadBakedState(bake, name, read);
  if (!state) return undefined;
  const kept: KeptState = { ...state };
  for (const [key] of STATE_IMAGES) {
    const { data, channels } = state[key];
    kept[key] = { ...state[key], data: await encode(data, channels === 4 ? 4 : channels * 4) };
  }
  return kept;
}
