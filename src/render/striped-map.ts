/** A shadow map that is drawn a strip a frame, out of sight, and shown once it is whole. */
import { mat4, type ReadonlyVec4 } from 'gl-matrix';
import type { Gpu } from '../gl/gpu.ts';
import { createTarget, createTexture } from '../gl/texture.ts';
import { setFrustum } from '../math/frustum.ts';
import type { View } from './view.ts';

/** At 60 frames a second, a tree in a strong wind moves its shadow by under a texel in so many. */
const STRIPS = 3;

export interface StripedMap {
  /** Whether the next strip is a map's first. The view must not change until it is again. */
  readonly isStarting: boolean;
  /** Draws the next strip or, `atOnce`, a whole new map. Returns whether that finished one. */
  draw(view: View, drawCasters: (view: View) => void, atOnce: boolean): boolean;
  /** Copies a rectangle of the last whole map into a target, and leaves that bound. */
  blitTo(target: WebGLFramebuffer, rect: ReadonlyVec4): void;
}

const cropped = mat4.create();

/** Clears and draws the bound map from one share of its width to another, with only the casters that fall there. */
export function drawStrip(
  gl: WebGL2RenderingContext,
  view: View,
  size: number,
  from: number,
  to: number,
  drawCasters: (view: View) => void,
): void {
  const left = Math.round(from * size);
  const right = Math.round(to * size);
  mat4.identity(cropped);
  cropped[0] = size / (right - left);
  cropped[12] = (size - left - right) / (right - left);
  setFrustum(view.frustum, mat4.multiply(cropped, cropped, view.viewProjection));
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(left, 0, right - left, size);
  gl.depthMask(true);
  gl.clear(gl.DEPTH_BUFFER_BIT);
  drawCasters(view);
  gl.disable(gl.SCISSOR_TEST);
}

export function createStripedMap(gpu: Gpu, size: number): StripedMap {
  const { gl } = gpu;
  // Not renderbuffers: Firefox gives those 24 bits, and then cannot copy them to 16.
  const maps = [0, 1].map(() => {
    const texture = createTexture(gpu, { format: gl.DEPTH_COMPONENT16, width: size, height: size, filter: gl.NEAREST });
    return createTarget(gpu, texture, undefined, gl.DEPTH_ATTACHMENT);
  });
  let [shown, strip] = [0, 0];

  return {
    get isStarting() {
      return strip === 0;
    },
    draw(view, drawCasters, atOnce) {
      const first = atOnce ? 0 : strip;
      const end = atOnce ? STRIPS : strip + 1;
      gl.bindFramebuffer(gl.FRAMEBUFFER, maps[1 - shown]);
      drawStrip(gl, view, size, first / STRIPS, end / STRIPS, drawCasters);
      strip = end % STRIPS;
      if (strip === 0) shown = 1 - shown;
      return strip === 0;
    },
    blitTo(target, rect) {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, maps[shown]);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target);
      gl.blitFramebuffer(
        rect[0],
        rect[1],
        rect[2],
        rect[3],
        rect[0],
        rect[1],
        rect[2],
        rect[3],
        gl.DEPTH_BUFFER_BIT,
        gl.NEAREST,
      );
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    },
  };
}
