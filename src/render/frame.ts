/** The `Frame` uniform block, which every shader may read through `#include <frame>`: its fields, values and upload. */
import { vec2, vec3 } from 'gl-matrix';
import { Camera } from '../../components/camera.ts';
import { readVector } from '../../components/store.ts';
import { Transform } from '../../components/transform.ts';
import { Wind } from '../../components/wind.ts';
import type { App } from '../engine/app.ts';
import { createBuffer } from '../gl/geometry.ts';
import type { Gpu } from '../gl/gpu.ts';
import { FRAME_SLOT } from '../gl/program.ts';
import { type BlockValues, blockGlsl, createBlockValues } from '../gl/uniform-block.ts';
import { TIME_PERIOD } from '../math/gust.ts';
import { useCamera } from './camera.ts';
import { ambientTerms, sunBounce } from './conditions.ts';
import { useLighting } from './lighting.ts';
import type { View } from './view.ts';
import { useWind } from './wind.ts';

export const SHADOW_LAYERS = 8;

/** Colours are linear. */
const FIELDS = {
  /** The camera's or, in a shadow pass, the sun's. */
  u_viewProjection: 'mat4',
  /** Its 3×3 part takes (x, y, 1) on screen, from -1 to 1, to a ray from the eye. */
  u_viewRays: 'mat4',
  /** 1 / metres = x + y * (1 - the depth buffer's value). */
  u_depthUnpack: 'vec2',
  /** 1 while painters write linear light, 0 while they write display colours. */
  u_linear: 'float',
  u_eye: 'vec3',
  /** Seconds of play, modulo TIME_PERIOD. */
  u_time: 'float',
  /** Where detail is chosen from: the eye, unless culling is frozen. */
  u_detailEye: 'vec3',
  /** At a metre from the eye. */
  u_pixelsPerMetre: 'float',
  /** Toward the sun or, at night, the moon. */
  u_sunDirection: 'vec3',
  u_exposure: 'float',
  u_sunColor: 'vec3',
  /** Per metre, at u_hazeFloor. */
  u_hazeDensity: 'float',
  u_zenith: 'vec3',
  /** Share of the sky that they cover. */
  u_clouds: 'float',
  u_horizon: 'vec3',
  /** Multiplies materials' emission. */
  u_emission: 'float',
  u_groundBounce: 'vec3',
  u_hazeFloor: 'float',
  /** Unit vector, in X and Z, that it blows toward. */
  u_wind: 'vec2',
  u_windStrength: 'float',
  u_waterLevel: 'float',
  u_terrainSize: 'vec2',
  /** Its inverse. */
  u_terrainScale: 'vec2',
  /** How far the clouds have drifted, in repeats of their pattern. */
  u_cloudScroll: 'vec2',
  /** World to shadow texture: the near cascade, that of what moves, then the newer and older map of each kept one. */
  u_cascades: `mat4[${SHADOW_LAYERS}]`,
  /** For the middle, far and horizon cascades: the newer layer, the older, the older one's share, and a texel's metres. */
  u_keptCascades: 'vec4[3]',
  /** A texel's metres in the near cascade; in that of what moves, or 0 if nothing does; and its share of a map's side. */
  u_cascadeTexels: 'vec3',
  /** The newer layer of u_landShadow, the older, and the older one's share. */
  u_landShadowLayers: 'vec3',
  /** These six are described in conditions.ts. */
  u_night: 'float',
  u_glowDirection: 'vec3',
  u_mist: 'float',
  u_glowColor: 'vec3',
  u_sunward: 'vec3',
  u_fill: 'vec3',
  /** The open sky's light on a normal, as the three terms of a quadratic in its Y. */
  u_ambient: 'vec4[3]',
  /** Warm light in open shade, from the sunlit land round about. */
  u_sunBounce: 'vec3',
  /** The height up to which mist is at its thickest. */
  u_mistFloor: 'float',
  /** Its centre, and the inverse of the metres from there to its edge. That is 0 when it is empty. */
  u_contactMap: 'vec4',
  /** The same for the map of caves. */
  u_caveMap: 'vec4',
  /** Where u_surroundings was seen from, and 1 once it has been. */
  u_surroundingsAt: 'vec4',
  /** uv = xz * zw + xy. All zero when there is no baked ground light. */
  u_groundLightRect: 'vec4',
  /** The deep lake's colour, and 1 once it is drawn. */
  u_lakeColor: 'vec4',
  /** The colour of grass from afar, and the least splat weight that grows it. */
  u_canopy: 'vec4',
  /** Metres over which the terrain takes over from the blades. Zero when there are none. */
  u_canopyFade: 'vec2',
  /** The height that u_landShadow counts from. */
  u_landShadowBase: 'float',
  /** An index into DEBUG_VIEWS. */
  u_debugView: 'float',
  /** Metres of depth that do not count as a cave, for each metre from the eye. Zero while the eye is in one. */
  u_caveSlack: 'float',
} as const;

/** The values of the `Frame` block, by their names in GLSL. */
export type FrameUniforms = BlockValues<typeof FIELDS>;

export const createFrameUniforms = (): FrameUniforms => createBlockValues(FIELDS);

/** What shaders/frame.glsl needs. */
export const FRAME_DEFINES = { FRAME_FIELDS: blockGlsl(FIELDS), TIME_PERIOD: TIME_PERIOD.toFixed(1) };

/** Repeats of the clouds' pattern a second: 7 m/s. */
const CLOUD_SPEED = 7 / 4200;

/** Returns the function that copies the app's state into `frame`. */
export function frameWriter(app: App, frame: FrameUniforms): (view: View) => void {
  const [camera, lighting, wind] = [useCamera(app), useLighting(app), useWind(app)];
  const { field, bounds } = app.ground;
  return (view) => {
    readVector(frame.u_eye, Transform.position, camera);
    vec3.copy(frame.u_detailEye, view.eye);
    frame.u_viewRays.set(view.rays);
    frame.u_depthUnpack[0] = 1 / Camera.far[camera];
    frame.u_depthUnpack[1] = 1 / Camera.near[camera] - 1 / Camera.far[camera];
    frame.u_pixelsPerMetre[0] = view.pixelsPerMetre;
    frame.u_time[0] = app.time.elapsed % TIME_PERIOD;
    vec3.copy(frame.u_sunDirection, lighting.sunDirection);
    vec3.copy(frame.u_sunColor, lighting.sunColor);
    vec3.copy(frame.u_zenith, lighting.zenith);
    vec3.copy(frame.u_horizon, lighting.horizon);
    vec3.copy(frame.u_groundBounce, lighting.ground);
    vec3.copy(frame.u_glowDirection, lighting.glowDirection);
    vec3.copy(frame.u_glowColor, lighting.glowColor);
    vec3.copy(frame.u_sunward, lighting.sunward);
    vec3.copy(frame.u_fill, lighting.fill);
    ambientTerms(frame.u_ambient, lighting);
    sunBounce(frame.u_sunBounce, lighting);
    frame.u_night[0] = lighting.night;
    // The air in a cave is as dark as its walls.
    const daylight = app.ground.daylightAt(frame.u_eye[0], frame.u_eye[1], frame.u_eye[2]);
    frame.u_mist[0] = lighting.mist * daylight;
    frame.u_exposure[0] = lighting.exposure;
    frame.u_hazeDensity[0] = daylight / lighting.visibility;
    frame.u_hazeFloor[0] = bounds[bounds.length - 1].ranges[0];
    frame.u_clouds[0] = lighting.clouds;
    frame.u_emission[0] = lighting.emission;
    readVector(frame.u_wind, Wind.toward, wind);
    for (let k = 0; k < 2; k++) frame.u_cloudScroll[k] = (frame.u_wind[k] * app.time.elapsed * CLOUD_SPEED) % 1;
    frame.u_windStrength[0] = Wind.strength[wind];
    frame.u_waterLevel[0] = app.level.water?.level ?? -1e9;
    // On a mountain, it rises to within sight of where play starts.
    frame.u_mistFloor[0] = Math.max(frame.u_waterLevel[0], frame.u_hazeFloor[0], app.level.start.position[1] - 40);
    frame.u_terrainSize[0] = field.sizeX;
    frame.u_terrainSize[1] = field.sizeZ;
    vec2.inverse(frame.u_terrainScale, frame.u_terrainSize);
  };
}

/** Returns the function that sends `frame`, as seen from a view, to every program. */
export function frameUploader(gpu: Gpu, frame: FrameUniforms): (view: View) => void {
  const { gl } = gpu;
  const buffer = createBuffer(gpu, gl.UNIFORM_BUFFER, frame.block.byteLength);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, FRAME_SLOT, buffer);
  return (view) => {
    frame.u_viewProjection.set(view.viewProjection);
    gl.bindBuffer(gl.UNIFORM_BUFFER, buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, frame.block, gl.DYNAMIC_DRAW);
  };
}
