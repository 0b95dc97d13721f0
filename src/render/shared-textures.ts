/** The textures that the chunks in shaders/ read. Features replace the neutral ones through `gpu.shared`. */

import type { Gpu } from '../gl/gpu.ts';
import { createSolidTexture, createTexture } from '../gl/texture.ts';
import { tileableNoise } from '../math/noise.ts';
import { seededRandom } from '../math/random.ts';

const NOISE_SIZE = 128;
const TILE_NOISE_SIZE = 64;

let smooth: Float32Array | undefined;

/** Red and green are cloudy; blue and alpha are smooth. */
export function smoothNoise(): Float32Array {
  if (smooth) return smooth;
  const channels = [4, 4, 2, 1].map((octaves, seed) => tileableNoise(NOISE_SIZE, seed < 2 ? 4 : 8, octaves, seed));
  const texels = new Float32Array(NOISE_SIZE ** 2 * 4);
  for (let i = 0; i < texels.length; i++) texels[i] = channels[i & 3][i >> 2];
  smooth = texels;
  return texels;
}

/** Mostly a change of brightness, with a little of hue. Alpha is an unrelated random number. */
export function tileNoise(): Uint8Array {
  const random = seededRandom(7);
  const texels = new Uint8Array(TILE_NOISE_SIZE ** 2 * 4);
  for (let at = 0; at < texels.length; at += 4) {
    const brightness = random();
    for (let c = 0; c < 3; c++) texels[at + c] = 256 * (brightness * 0.8 + random() * 0.2);
    texels[at + 3] = 256 * random();
  }
  return texels;
}

export function shareTextures(gpu: Gpu): void {
  const { gl } = gpu;
  const tiling = (format: GLenum, side: number, data: ArrayBufferView): WebGLTexture =>
    createTexture(gpu, { format, width: side, height: side, data, wrap: gl.REPEAT });
  // Half floats, because eight bits show as contour lines in clouds.
  gpu.shared.u_noise = tiling(gl.RGBA16F, NOISE_SIZE, smoothNoise());
  gpu.shared.u_tileNoise = tiling(gl.RGBA8, TILE_NOISE_SIZE, tileNoise());
  gpu.shared.u_surroundings = null;
  const unbaked = createSolidTexture(gpu, 0, 0, 0, 255);
  for (const name of ['u_groundCells', 'u_groundLight', 'u_lightmap', 'u_lightDirections']) gpu.shared[name] = unbaked;
  for (const name of ['u_groundCellCount', 'u_groundLightTexel']) gpu.shared[name] = Float32Array.of(1, 1);
}
