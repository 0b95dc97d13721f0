import type { Gpu } from '../gl/gpu.ts';
import type { Program } from '../gl/program.ts';
import type { ShaderSource } from '../gl/shader.ts';
import { setEnabled } from '../gl/state.ts';
import type { BlendQueue } from './blend-queue.ts';
import type { View } from './view.ts';

/** A part of the picture so far, which shaders read through `#include <scene>`. */
export type SceneInput = 'color' | 'depth';

/** A change to every pixel, in linear light, before the tone map. */
export interface PostEffect {
  /** Defines `vec3 effect(vec3 light, vec2 uv)`. All effects are joined in one program, so its other names must be its own. */
  shader: ShaderSource;
  /** Sets its uniforms. */
  bind?(program: Program): void;
}

/**
 * How one feature draws. Within a pass, painters run in the order of the plugin list: put what hides most first.
 * Each call starts with the pass's target bound and its GL state set, and need not put that state back.
 */
export interface Painter {
  /** What it reads in `blended` and later. In `blended`, the colour is as it was when that pass first asked for it. */
  inputs?: readonly SceneInput[];
  /** Its `opaque` pass colours every pixel that others leave, so the scene's colour need not be cleared. */
  fillsBackground?: boolean;
  /** Work in targets of its own, before any pass. No depth test, culling or blending. */
  prepare?(view: View): void;
  /** Shadow maps of its own, which it fills with `renderer.drawCasters`. Every painter has prepared by then. */
  shadowMaps?(view: View): void;
  /** Depth from the sun or a lamp, once for each map that is due. No face culling. */
  shadow?(view: View): void;
  /** Its `shadow` grows `view.casterBounds` round all that it draws with `movingOnly`. Less of each map is then wiped. */
  boundsCasters?: boolean;
  /** Depth tested and written, back faces culled. */
  opaque?(view: View): void;
  /** As `opaque`, but for a face of the small cube map that gloss mirrors. Cull against `view`, and draw coarsely. */
  reflected?(view: View): void;
  /** Adds what it blends to the one list that is sorted across all painters. */
  listBlended?(view: View, queue: BlendQueue): void;
  /** Draws the first `count` of `items`, which are its next in that list. The state is as in `blended`. */
  drawBlended?(items: Int32Array, count: number): void;
  /** After the sorted list. Depth tested but not written, blended with premultiplied alpha. */
  blended?(view: View): void;
  /** Work in targets of its own, once the scene is drawn, as for an `effect`. No depth test, culling or blending. */
  gather?(view: View): void;
  effect?: PostEffect;
  /** Over the finished picture, in display colours. No depth test, culling or blending. */
  post?(view: View): void;
}

/** Makes every GL object that a painter needs, from data that the CPU holds. */
export type PainterSetup = (gpu: Gpu) => Painter;

export const PASSES = ['prepare', 'shadowMaps', 'shadow', 'opaque', 'reflected', 'blended', 'gather', 'post'] as const;
export type Pass = (typeof PASSES)[number];

export function setPassState(gl: WebGL2RenderingContext, pass: Pass): void {
  const solid = pass === 'shadow' || pass === 'opaque' || pass === 'reflected';
  setEnabled(gl, gl.DEPTH_TEST, solid || pass === 'blended');
  setEnabled(gl, gl.CULL_FACE, pass === 'opaque' || pass === 'reflected' || pass === 'blended');
  setEnabled(gl, gl.BLEND, pass === 'blended');
  setEnabled(gl, gl.POLYGON_OFFSET_FILL, pass === 'shadow');
  gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
  gl.depthMask(solid);
  gl.depthFunc(gl.LEQUAL);
  gl.frontFace(gl.CCW);
  if (pass === 'shadow') gl.polygonOffset(1.5, 2);
  if (pass === 'blended') gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}
