/** Packs the layers' pictures into the two texture arrays that layers.glsl reads. */

import type { Asset, Assets } from '../../src/engine/assets.ts';
import { drawFullscreen } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { createImageTexture, type DecodedImage, imageAsset } from '../../src/gl/images.ts';
import { createProgram, type Program } from '../../src/gl/program.ts';
import { createSolidTexture, createTarget, createTexture } from '../../src/gl/texture.ts';
import type { Level } from '../../src/level/level.ts';
import { MAX_LAYERS } from '../../src/level/terrain.ts';
import { linearColor } from '../../src/math/color.ts';
import { setPassState } from '../../src/render/painter.ts';
import type { Quality } from '../../src/render/quality.ts';
import vertex from '../../src/render/shaders/fullscreen.vert';
import fragment from './pack-layer.frag';

type Layer = Level['terrain']['layers'][number];
const MAPS = ['albedo', 'normal', 'roughness', 'height'] as const;
export type LayerPictures = Partial<Record<(typeof MAPS)[number], Asset<DecodedImage>>>;

/** Larger pictures are scaled down to this. */
const MAX_SIZE = 2048;
/** From this size, low quality halves the normal, roughness and height maps. */
const LARGE_SIZE = 512;
const BRICK_SIZE = 128;
const NEUTRAL = { albedo: 255, normal: 128, roughness: 255, height: 128 };

export function requestPictures(layers: Layer[], assets: Assets): LayerPictures[] {
  return layers.map((layer) => {
    const pictures: LayerPictures = {};
    for (const map of MAPS)
      if (typeof layer[map] === 'string') pictures[map] = assets.get(imageAsset, layer[map], 'urgent');
    return pictures;
  });
}

export function areLoaded(pictures: LayerPictures[]): boolean {
  return pictures.every((layer) => Object.values(layer).every((picture) => picture.value));
}

export interface LayerTextures {
  /** Texels a side, of colour and of detail. */
  readonly size: number;
  readonly detailSize: number;
  readonly tinted: boolean;
  bind(program: Program): void;
}

/** `pictures` is "bricks" for the debug view. */
export function createLayerTextures(
  gpu: Gpu,
  layers: Layer[],
  pictures: LayerPictures[] | 'bricks',
  { name, anisotropy }: Quality,
): LayerTextures {
  const { gl } = gpu;
  const bricks = pictures === 'bricks';
  const images = bricks
    ? []
    : pictures.flatMap((layer) => Object.values(layer).map(({ value }) => value as DecodedImage));
  const tinted = bricks || layers.some(({ tint }) => tint > 0);
  // A size of 1 tells the shader that there is nothing to fetch.
  const least = tinted || images.length > 0 ? 2 : 1;
  const size = bricks
    ? BRICK_SIZE
    : Math.min(MAX_SIZE, Math.max(least, ...images.flatMap(({ width, height }) => [width, height])));
  const sizes = [size, name === 'low' && size >= LARGE_SIZE ? size >> 1 : size];
  const [albedo, detail] = [gl.SRGB8_ALPHA8, gl.RGBA8].map((format, index) =>
    createTexture(gpu, {
      format,
      width: sizes[index],
      height: sizes[index],
      layers: layers.length,
      wrap: gl.REPEAT,
      mipmaps: true,
      anisotropy,
    }),
  );
  pack(gpu, [albedo, detail], sizes, bricks ? layers.map(() => ({})) : pictures, bricks);

  const shapes = new Float32Array(MAX_LAYERS * 4);
  const colors = new Float32Array(MAX_LAYERS * 4);
  for (const [index, layer] of layers.entries()) {
    const roughness = typeof layer.roughness === 'number' ? layer.roughness : 1;
    shapes.set(
      bricks ? [1, 0, 0, 0.25] : [1 / layer.tileSize, -Math.log2(layer.tileSize), +layer.shuffle, layer.tint],
      index * 4,
    );
    colors.set(bricks ? [1, 1, 1, 1] : [...linearColor(layer.color), roughness], index * 4);
  }
  return {
    size,
    detailSize: sizes[1],
    tinted,
    bind(program) {
      program.set('u_layerAlbedo', albedo);
      program.set('u_layerDetail', detail);
      program.set('u_layerShapes', shapes);
      program.set('u_layerColors', colors);
    },
  };
}

function pack(gpu: Gpu, arrays: WebGLTexture[], sizes: number[], pictures: LayerPictures[], bricks: boolean): void {
  const { gl } = gpu;
  const program = createProgram(gpu, { vertex, fragment });
  setPassState(gl, 'prepare');
  program.use();
  program.set('u_bricks', bricks);
  for (const [slice, layer] of pictures.entries()) {
    const sources = MAPS.map((map) => {
      const [image, grey] = [layer[map]?.value, NEUTRAL[map]];
      if (image) return createImageTexture(gpu, image, map === 'albedo' ? 'srgb' : 'linear');
      return createSolidTexture(gpu, grey, grey, grey, grey);
    });
    for (const [index, map] of MAPS.entries()) program.set(`u_${map}`, sources[index]);
    for (const [index, array] of arrays.entries()) {
      const target = createTarget(gpu, array, slice);
      gl.viewport(0, 0, sizes[index], sizes[index]);
      program.set('u_isDetail', index === 1);
      drawFullscreen(gpu);
      gpu.release(target);
    }
    for (const source of sources) gpu.release(source);
  }
  for (const array of arrays) {
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, array);
    gl.generateMipmap(gl.TEXTURE_2D_ARRAY);
  }
}
