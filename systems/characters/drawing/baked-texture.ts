/** Baked poses take megabytes, and save time only in a crowd. So a model gets them once it has one. */
import type { App } from '../../../src/engine/app.ts';
import type { Gpu } from '../../../src/gl/gpu.ts';
import { createTexture } from '../../../src/gl/texture.ts';
import { inModelWorker } from '../../models/pool.ts';
import type { CharacterModel } from '../model/character-model.ts';
import type { CharacterBatch } from '../state.ts';

/** Characters of one model. */
export const CROWD = 64;
const requested = new WeakSet<CharacterModel>();

async function bake(model: CharacterModel): Promise<void> {
  const { skeleton, bones, spheres, animation } = model;
  requested.add(model);
  // Without them, the pose pass draws the same picture.
  model.bakedPoses = await inModelWorker(
    async (jobs) => jobs.bakePoses(skeleton, bones, spheres, animation),
    'long',
  ).catch((error) => void console.warn(error));
}

/** Returns the function to call each frame, for a texture in the same form as the pose pass's bones. */
export function bakedTexture(gpu: Gpu, app: App, batch: CharacterBatch): () => WebGLTexture {
  const { model } = batch;
  const form = { format: gpu.gl.RGBA32UI, layers: 3, filter: gpu.gl.NEAREST };
  let texture = createTexture(gpu, { ...form, width: 1, height: 1 });
  let isFilled = false;
  return () => {
    if (batch.count >= CROWD && !model.bakedPoses && !requested.has(model)) app.assets.track(bake(model));
    if (isFilled || !model.bakedPoses) return texture;
    const { rows, width, height } = model.bakedPoses;
    gpu.release(texture);
    texture = createTexture(gpu, { ...form, width, height, data: new Uint32Array(rows.buffer) });
    isFilled = true;
    return texture;
  };
}
