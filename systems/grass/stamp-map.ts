/** A top-down texture round the camera, stamped with rectangles. Grass reads it for clearings and trampling. */

import type { ReadonlyVec3 } from 'gl-matrix';
import { createBuffer, createVertexArray, drawTriangles, pointAtInstances } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { createProgram } from '../../src/gl/program.ts';
import { createTarget, createTexture } from '../../src/gl/texture.ts';
import { STAMP_WIDTH } from './footprints.ts';
import fragment from './stamp.frag';
import vertex from './stamp.vert';

export interface StampMap {
  readonly texture: WebGLTexture;
  /** uv = xz * zw + xy. */
  readonly rect: Float32Array;
  draw(centre: ReadonlyVec3, stamps: Float32Array, count: number): void;
}

/** `texel` is in metres. */
export function createStampMap(gpu: Gpu, kind: 'mask' | 'pushes', size: number, texel: number): StampMap {
  const { gl } = gpu;
  const texture = createTexture(gpu, { format: kind === 'mask' ? gl.R8 : gl.RGBA8, width: size, height: size });
  const target = createTarget(gpu, texture);
  const program = createProgram(gpu, { vertex, fragment, defines: { PUSHES: kind === 'pushes' } });
  const vertexArray = createVertexArray(gpu);
  const buffer = createBuffer(gpu, gl.ARRAY_BUFFER, 0);
  pointAtInstances(gpu, 0, STAMP_WIDTH / 4);
  const rect = new Float32Array(4).fill(1 / (size * texel));

  return {
    texture,
    rect,
    draw(centre, stamps, count) {
      // Whole texels, so that a stamp covers the same ground wherever the camera is.
      rect[0] = 0.5 - Math.round(centre[0] / texel) / size;
      rect[1] = 0.5 - Math.round(centre[2] / texel) / size;
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.viewport(0, 0, size, size);
      gl.clear(gl.COLOR_BUFFER_BIT);
      if (count === 0) return;
      program.use();
      program.set('u_rect', rect);
      gl.bindVertexArray(vertexArray);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, stamps, gl.DYNAMIC_DRAW, 0, count * STAMP_WIDTH);
      // The border stays clear, because all that lies beyond the map reads it.
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(1, 1, size - 2, size - 2);
      gl.enable(gl.BLEND);
      gl.blendEquation(gl.MAX);
      drawTriangles(gpu, 6, count);
      gl.blendEquation(gl.FUNC_ADD);
      gl.disable(gl.SCISSOR_TEST);
    },
  };
}
