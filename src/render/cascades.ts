/**
 * Sun shadows of props and characters, in nested squares round the camera. shaders/shadow.glsl reads them.
 *
 *   layer 0     near, everything               what moves every frame, over what stands still, which takes three
 *   layer 1     middling, only what moves      drawn every other frame, if frames are short
 *   layers 2-3  middling, what stands still    kept
 *   layers 4-5  far, what stands still         kept
 *   layers 6-7  to the horizon                 kept; only with HORIZON_SHADOWS, which forests ask for
 *
 * A kept cascade is drawn again, at most one a frame, when the camera has strayed or the sun has moved. For a moved sun
 * it is drawn into its other layer, and shaders fade from the old to the new, so that shadows neither step nor flicker.
 */
import { mat4, type ReadonlyVec3, vec3, vec4 } from 'gl-matrix';
import type { Gpu } from '../gl/gpu.ts';
import { createShadowLayers, createTarget } from '../gl/texture.ts';
import type { Heightfield } from '../ground/heightfield.ts';
import { setFrustum } from '../math/frustum.ts';
import { clamp, type Triple } from '../math/scalar.ts';
import { type FrameUniforms, SHADOW_LAYERS } from './frame.ts';
import { createStripedMap, drawStrip } from './striped-map.ts';
import { createView, type View } from './view.ts';

/** Metres from each cascade's centre to its edge. */
const [NEAR, MIDDLE, FAR] = [26, 130, 700];
/** The horizon's cascade is fitted to the land, within these radii. */
const HORIZON = [1400, 4000] as const;
/** It holds the most, so it is drawn over so many frames, and then rests for so many. */
const HORIZON_STRIPS = 8;
const HORIZON_REST = 22;
/** Metres from the camera within which what moves casts a shadow. There, a person is 8 pixels tall at 1080p. */
export const MOVING_SHADOW_RANGE = 230;
/** Metres toward the sun in which a caster may stand, beyond the radius. */
const CASTER_REACH = 120;
/** Metres by which a pose may reach beyond its bounds, and leave no trail. */
const CASTER_MARGIN = 1;
/** Radians that the sun turns during a fade, and the most frames that one takes. */
const [SUN_STEP, FADE_FRAMES] = [0.004, 90];
/** Radians in one frame, past which the sun has been set rather than moved. */
export const SUN_JUMP = 0.1;
/** The near cascade is drawn all at once if it would otherwise trail the camera by this share of its radius. */
const MOST_LAG = 0.3;
/** Seconds. In a shorter frame, a runner moves by less than one of the middling cascade's texels. */
const SHORT_FRAME = 0.02;
const LONG_FRAME = 0.08;
const CLIP_TO_TEXTURE = mat4.fromRotationTranslationScale(
  mat4.create(),
  [0, 0, 0, 1],
  [0.5, 0.5, 0.5],
  [0.5, 0.5, 0.5],
);
const ORIGIN: ReadonlyVec3 = vec3.create();

export interface Cascades {
  /** Has the kept cascades drawn again. */
  invalidate(): void;
  /** Calls `drawCasters` for each cascade that is due, with its target bound. */
  draw(camera: View, drawCasters: (view: View) => void): void;
}

interface Cascade {
  readonly radius: number;
  /** How far ahead of the camera its centre lies, in radii. */
  readonly lead: number;
  readonly view: View;
  /** The texel corner nearest the camera. The grid turns about it with the sun, so near shadows crawl least. */
  readonly pivot: Triple;
  /** As it was drawn. */
  readonly sun: vec3;
  layer: number;
  /** The other layer's share of the picture. */
  fade: number;
  isStale: boolean;
}

const [toSun, toWorld] = [new Float64Array(16), new Float64Array(16)] as unknown as mat4[];
const [step, up]: Triple[] = [0, 1].map(() => [0, 0, 0]);

/** Turns a vector into the sun's space and rounds it to whole texels, or edges would crawl as the camera moves. */
function inTexels(vector: vec3, texelSize: number): vec3 {
  vec3.transformMat4(vector, vector, toSun);
  for (let k = 0; k < 3; k++) vector[k] = Math.round(vector[k] / texelSize) * texelSize;
  return vector;
}

function aim({ radius, lead, view, pivot, sun }: Cascade, camera: View): void {
  const { viewProjection, texelSize } = view;
  vec3.set(up, 0, 1, Math.abs(sun[1]) > 0.9999 ? 1 : 0);
  mat4.transpose(toWorld, mat4.lookAt(toSun, ORIGIN, vec3.negate(step, sun), up));
  inTexels(vec3.subtract(step, camera.eye, pivot), texelSize);
  vec3.add(pivot, pivot, vec3.transformMat4(step, step, toWorld));
  // The near plane's normal is the way the camera faces.
  for (let k = 0; k < 3; k++) step[k] = -camera.frustum[16 + k] * radius * lead;
  mat4.ortho(viewProjection, -radius, radius, -radius, radius, -radius - CASTER_REACH, radius);
  mat4.translate(viewProjection, viewProjection, inTexels(step, texelSize));
  mat4.multiply(viewProjection, viewProjection, mat4.translate(toSun, toSun, vec3.negate(step, pivot)));
  setFrustum(view.frustum, viewProjection);
  vec3.copy(view.eye, camera.eye);
  view.pixelsPerMetre = camera.pixelsPerMetre;
}

/** The left, bottom, right and top of the texels that hold the casters which were last drawn from a view of the sun's. */
function texelsOfCasters(out: vec4, { casterBounds: { min, max }, viewProjection }: View, size: number): void {
  vec4.zero(out);
  for (let axis = 0; axis < 2 && min[0] <= max[0]; axis++) {
    let low = viewProjection[12 + axis];
    let high = low;
    for (let k = 0; k < 3; k++) {
      const scale = viewProjection[k * 4 + axis];
      const spare = Math.abs(scale) * CASTER_MARGIN;
      low += Math.min(min[k] * scale, max[k] * scale) - spare;
      high += Math.max(min[k] * scale, max[k] * scale) + spare;
    }
    out[axis] = clamp(Math.floor(((low + 1) / 2) * size), 0, size);
    out[axis + 2] = clamp(Math.ceil(((high + 1) / 2) * size), 0, size);
  }
}

export function createCascades(gpu: Gpu, frame: FrameUniforms, size: number, land: Heightfield): Cascades {
  const { gl, counts } = gpu;
  const { u_sunDirection: sun } = frame;
  const layerCount = SHADOW_LAYERS - (gpu.defines.HORIZON_SHADOWS ? 0 : 2);
  const texture = createShadowLayers(gpu, size, layerCount);
  gpu.shared.u_shadowMap = texture;
  const layers = Array.from({ length: layerCount }, (_, layer) => ({
    target: createTarget(gpu, texture, layer, gl.DEPTH_ATTACHMENT),
    toTexture: mat4.create(),
  }));
  const cascade = (layer: number, radius: number, lead: number, casters: Partial<View>): Cascade => ({
    layer,
    radius,
    lead,
    view: { ...createView(), texelSize: (radius * 2) / size, ...casters },
    pivot: [0, 0, 0],
    sun: vec3.create(),
    fade: 0,
    isStale: false,
  });
  const near = cascade(0, NEAR, 0.6, { staticOnly: true });
  const still = createStripedMap(gpu, size);
  const nearMoving: View = { ...createView(), texelSize: near.view.texelSize, movingOnly: true };
  const [wanted, aimed, shown] = [vec3.create(), vec3.create(), vec3.create()];
  const moving = cascade(1, MIDDLE, MOVING_SHADOW_RANGE / MIDDLE - 1, { movingOnly: true, nearest: NEAR * 0.6 });
  const kept = [cascade(2, MIDDLE, 0, { staticOnly: true }), cascade(4, FAR, 0, { staticOnly: true })];
  vec3.set(frame.u_cascadeTexels, near.view.texelSize, 0, 1 / size);
  const horizonRadius = clamp(Math.max(land.sizeX, land.sizeZ) * 0.75, ...HORIZON);
  const horizon = cascade(6, horizonRadius, 0, { staticOnly: true });
  let [horizonRest, horizonStrip, horizonFades] = [0, HORIZON_STRIPS, false];
  const keptValues = [0, 4, 8].map((at) => frame.u_keptCascades.subarray(at, at + 4));
  const whole = vec4.fromValues(0, 0, size, size);
  /** Where what moves was last drawn. Only that is wiped, as a map takes as long to clear or copy as to draw. */
  const [nearStale, movingStale] = [vec4.clone(whole), vec4.clone(whole)];
  const lastSun = vec3.create();
  let turn = 0;
  let lastTime = 0;

  /** Tells shaders of a kept cascade. */
  function show(index: number, { layer, fade, view }: Cascade): void {
    frame.u_cascades.set(layers[layer].toTexture, (2 + index * 2) * 16);
    frame.u_cascades.set(layers[layer ^ 1].toTexture, (3 + index * 2) * 16);
    vec4.set(keptValues[index], layer, layer ^ 1, fade, view.texelSize);
  }

  function render(cascade: Cascade, camera: View, drawCasters: (view: View) => void, stale = whole): void {
    const { target, toTexture } = layers[cascade.layer];
    aim(cascade, camera);
    mat4.multiply(toTexture, CLIP_TO_TEXTURE, cascade.view.viewProjection);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.depthMask(true);
    gl.enable(gl.SCISSOR_TEST);
    gl.scissor(stale[0], stale[1], stale[2] - stale[0], stale[3] - stale[1]);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.disable(gl.SCISSOR_TEST);
    drawCasters(cascade.view);
  }

  /** Leaves are most of a shadow's cost, and they only sway. */
  function renderNear(camera: View, drawCasters: (view: View) => void, hasJumped: boolean): void {
    for (let k = 0; k < 3; k++) wanted[k] = camera.eye[k] + camera.frustum[16 + k] * NEAR * near.lead;
    const atOnce = hasJumped || near.isStale || vec3.distance(wanted, shown) > NEAR * MOST_LAG;
    near.isStale = false;
    if (atOnce || still.isStarting) {
      vec3.copy(near.sun, sun);
      vec3.copy(aimed, wanted);
      aim(near, camera);
    }
    if (still.draw(near.view, drawCasters, atOnce)) {
      vec3.copy(shown, aimed);
      vec4.copy(nearStale, whole);
      mat4.copy(nearMoving.viewProjection, near.view.viewProjection);
      mat4.multiply(layers[0].toTexture, CLIP_TO_TEXTURE, nearMoving.viewProjection);
      setFrustum(nearMoving.frustum, nearMoving.viewProjection);
    }
    vec3.copy(nearMoving.eye, camera.eye);
    nearMoving.pixelsPerMetre = camera.pixelsPerMetre;
    still.blitTo(layers[0].target, nearStale);
    drawCasters(nearMoving);
    texelsOfCasters(nearStale, nearMoving, size);
  }

  /** Readies a kept cascade, and says whether it must be drawn. */
  function isDue(cascade: Cascade, camera: View, hasJumped: boolean): boolean {
    if (hasJumped || (cascade.fade === 0 && !vec3.exactEquals(cascade.sun, sun))) {
      vec3.copy(cascade.sun, sun);
      cascade.layer ^= 1;
      cascade.fade = hasJumped ? 0 : 1;
      return true;
    }
    return cascade.isStale || vec3.distance(cascade.view.eye, camera.eye) > cascade.radius * 0.15;
  }

  /** It is drawn into its other layer, a strip a frame, and shown when that is whole. */
  function followHorizon(
    camera: View,
    drawCasters: (view: View) => void,
    hasJumped: boolean,
    turned: number,
    seconds: number,
  ): void {
    const { view, radius } = horizon;
    // Its texels are so wide that the sun may turn further between two drawings.
    horizon.fade = Math.max(horizon.fade - Math.max(turned / SUN_STEP, 1 / FADE_FRAMES) / 4, 0);
    const strayed = vec3.distance(view.eye, camera.eye) / radius;
    const isCut = hasJumped || strayed > 0.2;
    const hasTurned = !vec3.exactEquals(horizon.sun, sun);
    const isFree = horizonStrip === HORIZON_STRIPS && --horizonRest <= 0 && horizon.fade === 0;
    if (isCut || (isFree && (horizon.isStale || hasTurned || strayed > 0.15))) {
      // What a jump draws may be before the forests have loaded.
      horizonRest = hasJumped ? 0 : HORIZON_REST;
      horizonFades = hasTurned && !isCut;
      horizonStrip = 0;
      horizon.isStale = false;
      vec3.copy(horizon.sun, sun);
      aim(horizon, camera);
      mat4.multiply(layers[horizon.layer ^ 1].toTexture, CLIP_TO_TEXTURE, view.viewProjection);
    }
    if (horizonStrip < HORIZON_STRIPS) {
      // A frame that takes no time, or very long, is a still picture.
      const end = isCut || !(seconds > 0 && seconds < LONG_FRAME) ? HORIZON_STRIPS : horizonStrip + 1;
      gl.bindFramebuffer(gl.FRAMEBUFFER, layers[horizon.layer ^ 1].target);
      drawStrip(gl, view, size, horizonStrip / HORIZON_STRIPS, end / HORIZON_STRIPS, drawCasters);
      horizonStrip = end;
      if (end === HORIZON_STRIPS) {
        horizon.layer ^= 1;
        horizon.fade = Number(horizonFades);
      }
    }
    show(2, horizon);
  }

  return {
    invalidate() {
      for (const cascade of [near, horizon, ...kept]) cascade.isStale = true;
    },
    draw(camera, drawCasters) {
      const turned = vec3.distance(lastSun, sun);
      const hasJumped = turned > SUN_JUMP;
      vec3.copy(lastSun, sun);
      gl.viewport(0, 0, size, size);
      renderNear(camera, drawCasters, hasJumped);
      const seconds = frame.u_time[0] - lastTime;
      lastTime = frame.u_time[0];
      if (turn === 0 || hasJumped || !(seconds > 0 && seconds < SHORT_FRAME)) {
        const { draws } = counts;
        vec3.copy(moving.sun, sun);
        render(moving, camera, drawCasters, movingStale);
        texelsOfCasters(movingStale, moving.view, size);
        frame.u_cascadeTexels[1] = counts.draws > draws ? moving.view.texelSize : 0;
      }

      for (let layer = 0; layer < 2; layer++) frame.u_cascades.set(layers[layer].toTexture, layer * 16);

      turn = 1 - turn;
      for (let i = 0; i < kept.length; i++) {
        const cascade = kept[i];
        cascade.fade = Math.max(cascade.fade - Math.max(turned / SUN_STEP, 1 / FADE_FRAMES), 0);
        if ((hasJumped || i === turn) && isDue(cascade, camera, hasJumped)) {
          render(cascade, camera, drawCasters);
          cascade.isStale = false;
          // In case a caster has outgrown even the margin.
          vec4.copy(movingStale, whole);
        }
        show(i, cascade);
      }
      if (gpu.defines.HORIZON_SHADOWS) followHorizon(camera, drawCasters, hasJumped, turned, seconds);
    },
  };
}
