/** The values of the `Frame` uniform block, which shaders/frame.glsl describes, and their upload. */
import { mat4, vec2, vec3, vec4 } from 'gl-matrix';
import { createUniformBlockInfo, setBlockUniforms } from 'twgl.js';
import { readVector } from '../../components/store.ts';
import { Transform } from '../../components/transform.ts';
import { Wind } from '../../components/wind.ts';
import type { App } from '../engine/app.ts';
import { useCamera } from '../engine/camera.ts';
import { useLighting } from '../engine/lighting.ts';
import { useWind } from '../engine/wind.ts';
import type { Gpu } from '../gl/gpu.ts';
import { createProgram, FRAME_SLOT } from '../gl/program.ts';
import blank from './shaders/blank.frag';
import probe from './shaders/frame-layout.vert';
import type { View } from './view.ts';

export const CASCADES = 3;

export class FrameUniforms {
  u_viewProjection = mat4.create();
  u_eye = vec3.create();
  u_time = 0;
  u_detailEye = vec3.create();
  u_pixelsPerMetre = 1;
  u_sunDirection = vec3.create();
  u_exposure = 1;
  u_sunColor = vec3.create();
  u_hazeDensity = 0;
  u_zenith = vec3.create();
  u_clouds = 0;
  u_horizon = vec3.create();
  u_emission = 1;
  u_groundBounce = vec3.create();
  u_hazeFloor = 0;
  u_wind = vec2.create();
  u_windStrength = 0;
  u_waterLevel = -1e9;
  u_terrainSize = vec2.create();
  u_shadowed = 0;
  u_debugView = 0;
  u_cascades = new Float32Array(CASCADES * 16);
  u_cascadeTexels = vec4.create();
  u_groundLightRect = vec4.create();
  u_canopy = vec4.create();
  u_canopyFade = vec2.create();
}

/** Returns the function that copies the app's state into `frame`. */
export function frameWriter(app: App, frame: FrameUniforms): (view: View) => void {
  const [camera, lighting, wind] = [useCamera(app), useLighting(app), useWind(app)];
  const { field, bounds } = app.ground;
  return (view) => {
    readVector(frame.u_eye, Transform.position, camera);
    vec3.copy(frame.u_detailEye, view.eye);
    frame.u_pixelsPerMetre = view.pixelsPerMetre;
    frame.u_time = app.time.elapsed;
    vec3.copy(frame.u_sunDirection, lighting.sunDirection);
    vec3.copy(frame.u_sunColor, lighting.sunColor);
    vec3.copy(frame.u_zenith, lighting.zenith);
    vec3.copy(frame.u_horizon, lighting.horizon);
    vec3.copy(frame.u_groundBounce, lighting.ground);
    frame.u_exposure = lighting.exposure;
    frame.u_hazeDensity = 1 / lighting.visibility;
    frame.u_hazeFloor = bounds[bounds.length - 1].ranges[0];
    frame.u_clouds = lighting.clouds;
    frame.u_emission = lighting.emission;
    readVector(frame.u_wind, Wind.toward, wind);
    frame.u_windStrength = Wind.strength[wind];
    frame.u_waterLevel = app.level.water?.level ?? -1e9;
    frame.u_terrainSize[0] = field.sizeX;
    frame.u_terrainSize[1] = field.sizeZ;
  };
}

/** Returns the function that sends `frame`, as seen from a view, to every program. */
export function frameUploader(gpu: Gpu, frame: FrameUniforms): (view: View) => void {
  const { gl } = gpu;
  const block = createUniformBlockInfo(gl, createProgram(gpu, { vertex: probe, fragment: blank }).info, 'Frame');
  gpu.own(block.buffer, gl.deleteBuffer, block.asFloat.byteLength);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, FRAME_SLOT, block.buffer);
  return (view) => {
    mat4.copy(frame.u_viewProjection, view.viewProjection);
    setBlockUniforms(block, frame as unknown as Record<string, unknown>);
    gl.bindBuffer(gl.UNIFORM_BUFFER, block.buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, block.asFloat, gl.DYNAMIC_DRAW);
  };
}
