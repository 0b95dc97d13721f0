/**
 * The splat maps on the GPU, kept in step with edits. shaders/splat.glsl reads them.
 * On low quality, large maps are held whole at half their size, and in full only in a window that wraps round the camera.
 */
import type { ReadonlyVec3 } from 'gl-matrix';
import type { App } from '../engine/app.ts';
import { type Gpu, gpuResource } from '../gl/gpu.ts';
import { refreshMipmaps } from '../gl/mipmaps.ts';
import type { Program } from '../gl/program.ts';
import { createTexture, updateTexture } from '../gl/texture.ts';
import type { Ground } from '../ground/ground.ts';
import type { GridRect } from '../ground/heightfield.ts';
import { readWeights, type SplatMap, texelWeight } from '../ground/splat.ts';
import { clamp } from '../math/scalar.ts';
import { useRenderer } from './renderer.ts';

/** Texels a side of the squares that the window moves by. */
const BLOCK = 32;
/** Metres round the camera that the window holds, unless grass reaches farther. */
const REACH = 280;

export interface SplatTextures {
  /** Metres along X and Z from the eye within which `bind` may be asked for the full maps. */
  readonly reach: number;
  /** Call it in `prepare`. */
  follow(eye: ReadonlyVec3): void;
  bind(program: Program, isInReach: boolean): void;
}

/** The texels of the map at half its size that cover a rectangle of it. */
function halve(map: SplatMap, { left, top, right, bottom }: GridRect): Uint8Array {
  const { buffer, byteOffset } = readWeights(map);
  const texels = new Uint32Array(buffer, byteOffset, map.width * map.height);
  const halved = new Uint32Array((right - left + 1) * (bottom - top + 1));
  // Of each of the four bytes, rounded down and up.
  const below = (a: number, b: number): number => (a & b) + (((a ^ b) & 0xfefefefe) >>> 1);
  const above = (a: number, b: number): number => (a | b) - (((a ^ b) & 0xfefefefe) >>> 1);
  for (let y = top, to = 0; y <= bottom; y++)
    for (let x = left, at = (y * map.width + left) * 2; x <= right; x++, at += 2)
      halved[to++] = above(
        below(texels[at], texels[at + 1]),
        below(texels[at + map.width], texels[at + map.width + 1]),
      );
  return new Uint8Array(halved.buffer);
}

/** Each map's texture. With a `shift` of 1 it is half the size. */
function wholeMaps(gpu: Gpu, ground: Ground, count: number, shift: number): WebGLTexture[] {
  const { gl } = gpu;
  const textures = ground.splat.slice(0, count).map((map) => {
    const [width, height] = [map.width >> shift, map.height >> shift];
    const data = shift ? halve(map, { left: 0, top: 0, right: width - 1, bottom: height - 1 }) : readWeights(map);
    return createTexture(gpu, { format: gl.RGBA8, width, height, data, mipmaps: true });
  });
  gpu.onDispose(
    ground.splatChanged.listen(({ map: index, rect: changed }) => {
      if (index >= count) return;
      const [map, texture] = [ground.splat[index], textures[index]];
      const [left, top, right, bottom] = [changed.left, changed.top, changed.right, changed.bottom].map(
        (at) => at >> shift,
      );
      const rect = { left, top, right, bottom };
      if (shift) {
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texSubImage2D(
          gl.TEXTURE_2D,
          0,
          left,
          top,
          right - left + 1,
          bottom - top + 1,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          halve(map, rect),
        );
      } else updateTexture(gpu, texture, gl.RGBA, map.weights, map.width, rect);
      refreshMipmaps(gpu, texture, map.width >> shift, map.height >> shift, rect);
    }),
  );
  return textures;
}

/** Textures of so many blocks a side, and the function that centres them on a block. */
function windowOnMaps(gpu: Gpu, ground: Ground, count: number, blocks: number) {
  const { gl } = gpu;
  const side = blocks * BLOCK;
  const textures = Array.from({ length: count }, () =>
    createTexture(gpu, { format: gl.RGBA8, width: side, height: side, wrap: gl.REPEAT, mipmaps: true }),
  );
  /** The column and row of the block in each slot. */
  const held = new Float32Array(blocks * blocks * 2).fill(Number.NaN);
  const texels = new Uint8Array(BLOCK * BLOCK * 4);
  const wrap = (block: number): number => ((block % blocks) + blocks) % blocks;
  let [centreColumn, centreRow] = [Number.NaN, 0];

  gpu.onDispose(
    ground.splatChanged.listen(({ rect: { left, top, right, bottom } }) => {
      // One more all round, for the blocks beyond the map that repeat its edge.
      for (let row = ((top / BLOCK) | 0) - 1; row <= bottom / BLOCK + 1; row++)
        for (let column = ((left / BLOCK) | 0) - 1; column <= right / BLOCK + 1; column++)
          held[(wrap(row) * blocks + wrap(column)) * 2] = Number.NaN;
      centreColumn = Number.NaN;
    }),
  );

  function upload(index: number, column: number, row: number): void {
    const map = ground.splat[index];
    for (let at = 0; at < BLOCK * BLOCK; at++) {
      const x = clamp(column * BLOCK + (at % BLOCK), 0, map.width - 1);
      const y = clamp(row * BLOCK + ((at / BLOCK) | 0), 0, map.height - 1);
      for (let channel = 0; channel < 4; channel++) texels[at * 4 + channel] = texelWeight(map, channel, x, y);
    }
    gl.bindTexture(gl.TEXTURE_2D, textures[index]);
    gl.texSubImage2D(
      gl.TEXTURE_2D,
      0,
      wrap(column) * BLOCK,
      wrap(row) * BLOCK,
      BLOCK,
      BLOCK,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      texels,
    );
  }

  function centreOn(middleColumn: number, middleRow: number): void {
    if (middleColumn === centreColumn && middleRow === centreRow) return;
    [centreColumn, centreRow] = [middleColumn, middleRow];
    for (let row = middleRow - blocks / 2; row < middleRow + blocks / 2; row++)
      for (let column = middleColumn - blocks / 2; column < middleColumn + blocks / 2; column++) {
        const slot = (wrap(row) * blocks + wrap(column)) * 2;
        if (held[slot] === column && held[slot + 1] === row) continue;
        held.set([column, row], slot);
        for (let index = 0; index < count; index++) upload(index, column, row);
      }
    for (const texture of textures) {
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.generateMipmap(gl.TEXTURE_2D);
    }
  }
  return { textures, centreOn };
}

function bindMaps(program: Program, textures: WebGLTexture[], rect: Float32Array): void {
  program.set('u_splatA', textures[0]);
  program.set('u_splatB', textures[textures.length - 1]);
  program.set('u_splatRect', rect);
}

export const useSplatTextures = gpuResource((gpu: Gpu, app: App): SplatTextures => {
  const { ground, level } = app;
  const { sizeX, sizeZ } = ground.field;
  const [{ width, height }, second] = ground.splat;
  const count = level.terrain.layers.length > 4 ? 2 : 1;
  const reach = Math.max(REACH, level.grass.radius);
  const blocks = (Math.ceil((reach * Math.max(width / sizeX, height / sizeZ)) / BLOCK) + 1) * 2;
  const canHalve =
    (width % 2) + (height % 2) === 0 && (count === 1 || (second.width === width && second.height === height));
  const isWindowed =
    useRenderer(app).quality.name === 'low' && canHalve && (blocks * BLOCK) ** 2 < (width * height) / 2;
  const whole = wholeMaps(gpu, ground, count, Number(isWindowed));
  const wholeRect = Float32Array.of(0.5, 0.5, 1 / sizeX, 1 / sizeZ);
  if (!isWindowed) return { reach: Infinity, follow() {}, bind: (program) => bindMaps(program, whole, wholeRect) };

  const near = windowOnMaps(gpu, ground, count, blocks);
  const nearRect = wholeRect.map((value, i) => (value * (i % 2 ? height : width)) / (blocks * BLOCK));
  return {
    reach,
    follow: (eye) =>
      near.centreOn(
        Math.round(((eye[0] / sizeX + 0.5) * width) / BLOCK),
        Math.round(((eye[2] / sizeZ + 0.5) * height) / BLOCK),
      ),
    bind: (program, isInReach) =>
      bindMaps(program, isInReach ? near.textures : whole, isInReach ? nearRect : wholeRect),
  };
});
