/** Keeps the GPU's textures in step with the library's pictures. */
import type { App } from '../../../src/engine/app.ts';
import { type Gpu, gpuResource } from '../../../src/gl/gpu.ts';
import { createImageTexture } from '../../../src/gl/images.ts';
import type { Picture } from '../../../src/gl/pictures.ts';
import { setAnisotropy } from '../../../src/gl/texture.ts';
import { useRenderer } from '../../../src/render/renderer.ts';
import { InputError, messageOf } from '../../../src/util/errors.ts';
import type { Slot } from '../state.ts';
import { COVERAGE_LEVELS, coverageScales } from './coverage.ts';
import { createDdsTexture } from './dds-texture.ts';
import type { PictureEntry } from './entry.ts';
import { useTextureLibrary } from './library.ts';
import { type PictureUse, samplingKey } from './uses.ts';

export interface Textures {
  /** Each picture is uploaded once for each way that it is sampled. The library must have decoded it. */
  get(use: PictureUse): Slot<WebGLTexture | null>;
  coverageScales(use: PictureUse): Slot<Float32Array>;
  /** Uploads what is new. It may draw into a target of its own, so call it in `prepare`. */
  update(): void;
}

/** Something that is made from a picture, and made again when that is decoded at another size. */
interface Made<T> extends Slot<T> {
  /** The entry's, or 0 if it was made from the thumbnail. */
  version: number;
  make(picture: Picture, old: T): T;
}

const UNSCALED = new Float32Array(COVERAGE_LEVELS + 2).fill(1);

function createPictureTexture(gpu: Gpu, picture: Picture, use: PictureUse, anisotropy: number): WebGLTexture {
  const { gl } = gpu;
  const { sampler, srgb } = use;
  const texture =
    'levels' in picture
      ? createDdsTexture(gpu, picture, srgb)
      : createImageTexture(gpu, picture, srgb ? 'srgb' : 'linear');
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, sampler.minFilter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, sampler.magFilter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, sampler.wrapS);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, sampler.wrapT);
  if (use.anisotropic && sampler.magFilter !== gl.NEAREST) setAnisotropy(gl, gl.TEXTURE_2D, anisotropy);
  return texture;
}

function measureCoverage(picture: Picture, cutoff: number): Float32Array {
  if ('levels' in picture) return UNSCALED;
  const { width, height } = picture;
  const scalesOf = (rgba: ArrayLike<number>): Float32Array =>
    Float32Array.of(...coverageScales(rgba, width, height, cutoff), width, height);
  if ('data' in picture) return scalesOf(picture.data);
  // A canvas spoils colour where alpha is low, but keeps the alpha itself.
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(picture, 0, 0);
  return scalesOf(context.getImageData(0, 0, width, height).data);
}

export const useTextures = gpuResource((gpu: Gpu, app: App): Textures => {
  const library = useTextureLibrary(app);
  const { anisotropy } = useRenderer(app).quality;
  const made = new Map<PictureEntry, Map<string | number, Made<unknown>>>();
  let version = -1;

  function refresh(entry: PictureEntry, slot: Made<unknown>): void {
    const picture = entry.decoded ?? (slot.version < 0 ? entry.thumbnail : undefined);
    if (!picture || slot.version === entry.version) return;
    try {
      slot.value = slot.make(picture, slot.value);
    } catch (cause) {
      throw new InputError(`${entry.label}: ${messageOf(cause)}`, { cause });
    }
    slot.version = entry.decoded ? entry.version : 0;
    if (!entry.decoded) library.decodeAgain(entry);
  }

  function slotFor<T>(entry: PictureEntry, key: string | number, value: T, make: Made<T>['make']): Slot<T> {
    const slots = made.get(entry) ?? new Map();
    const slot = slots.get(key) ?? { value, version: -1, make };
    made.set(entry, slots.set(key, slot));
    refresh(entry, slot);
    return slot;
  }

  const entryOf = ({ picture }: PictureUse): PictureEntry => library.entries.get(picture) as PictureEntry;

  const textures: Textures = {
    get: (use) =>
      slotFor<WebGLTexture | null>(entryOf(use), samplingKey(use), null, (picture, old) => {
        gpu.release(old);
        return createPictureTexture(gpu, picture, use, anisotropy);
      }),
    coverageScales(use) {
      const cutoff = use.cutoff ?? 0;
      return slotFor<Float32Array>(entryOf(use), cutoff, UNSCALED, (picture) => measureCoverage(picture, cutoff));
    },
    update() {
      if (version === library.version) return;
      version = library.version;
      for (const entry of library.entries.values()) {
        for (const use of entry.uses.values()) {
          textures.get(use);
          if (use.cutoff !== undefined) textures.coverageScales(use);
        }
        for (const slot of made.get(entry)?.values() ?? []) refresh(entry, slot);
        if (!library.isRoomy && !entry.isKept) entry.free();
      }
    },
  };
  return textures;
});
