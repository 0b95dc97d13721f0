/**
 * Finds which of one model's characters can be seen, or whose shadow can, and lists for the GPU what each needs:
 * its pose, its light probe and its active shapes.
 */
import { Character } from '../../components/character.ts';
import { ProbeLight } from '../../components/probe-light.ts';
import { Transform } from '../../components/transform.ts';
import { seesSphere } from '../../src/core/frustum.ts';
import { PROBE_SAMPLE } from '../../src/core/lightmap/probes.ts';
import type { App } from '../../src/engine/app.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import type { View } from '../../src/render/view.ts';
import { isCoasting } from './coast.ts';
import type { PosePass } from './pose-pass.ts';
import { POSING_RANGE, type Poser } from './poser.ts';
import { createPoses } from './poses.ts';
import { shapeWriter } from './shapes.ts';
import type { TexelStream } from './texels.ts';
import { type Actor, type Troupe, useActors } from './troupe.ts';

/** Shapes that move nothing by this many pixels are left out. */
const SHAPE_PIXELS = 0.25;
/** Below this height in pixels, a limb that moves two heights a second is within half a pixel in a shared pose. */
const SHARING_PIXELS = 64;
/** Metres from the camera beyond which no shadow of a moving thing is drawn. */
const SHADOW_RANGE = 150;

/**
 * What the passes need to know of a character: `length` floats each, in one array.
 * `shrink` is the model's metres that one of the world's covers, and `pixel` those that a pixel covers.
 * One that is not `shown` is there for its shadow. `listed` is twice the number of its shapes, plus 1 if it has a probe.
 */
export const SIGHTING = {
  x: 0,
  y: 1,
  z: 2,
  radius: 3,
  distance: 4,
  shrink: 5,
  pixel: 6,
  mirrored: 7,
  shown: 8,
  entity: 9,
  firstBone: 10,
  firstShape: 11,
  listed: 12,
  length: 13,
} as const;

export interface Sightings {
  values: Float32Array;
  count: number;
  update(view: View): void;
}

const { position, rotation, scale } = Transform;

/** Writes the sphere round a character. `bounds` is the model's centre, radius and growth. */
function placeBounds(values: Float32Array, at: number, entity: number, bounds: Float32Array): void {
  const scaleX = scale[entity * 3];
  const scaleY = scale[entity * 3 + 1];
  const scaleZ = scale[entity * 3 + 2];
  const x = bounds[0] * scaleX;
  const y = bounds[1] * scaleY;
  const z = bounds[2] * scaleZ;
  // vec3.transformQuat, on the columns where they lie.
  const qx = rotation[entity * 4];
  const qy = rotation[entity * 4 + 1];
  const qz = rotation[entity * 4 + 2];
  const qw = rotation[entity * 4 + 3];
  const tx = 2 * (qy * z - qz * y);
  const ty = 2 * (qz * x - qx * z);
  const tz = 2 * (qx * y - qy * x);
  values[at + SIGHTING.x] = position[entity * 3] + x + qw * tx + qy * tz - qz * ty;
  values[at + SIGHTING.y] = position[entity * 3 + 1] + y + qw * ty + qz * tx - qx * tz;
  values[at + SIGHTING.z] = position[entity * 3 + 2] + z + qw * tz + qx * ty - qy * tx;
  const size = Math.max(Math.abs(scaleX), Math.abs(scaleY), Math.abs(scaleZ));
  values[at + SIGHTING.radius] = bounds[3] * size;
  values[at + SIGHTING.shrink] = 1 / (size * bounds[4]);
  values[at + SIGHTING.mirrored] = scaleX * scaleY * scaleZ < 0 ? 1 : 0;
}

export function createSightings(app: App, troupe: Troupe, pass: PosePass, lists: TexelStream, poser: Poser): Sightings {
  const { figure, entities } = troupe;
  const renderer = useRenderer(app);
  const actors = useActors(app) as Actor[];
  const poses = createPoses(troupe, pass, lists, poser);
  const writeShapes = shapeWriter(troupe, lists, app.time);
  const bounds = Float32Array.of(...figure.bounds.centre, figure.bounds.radius, figure.growth);
  /** Sizes of a pixel, in the model's metres. */
  const [sharedFrom, shapesUpTo] = [figure.height / SHARING_PIXELS, figure.shapeReach / SHAPE_PIXELS];
  const baked = app.level.bake !== undefined;
  const camera = { pixel: 0 };

  function shadowMayShow(values: Float32Array, at: number, { frustum }: View): boolean {
    if (!renderer.shadows || values[at + SIGHTING.distance] > SHADOW_RANGE) return false;
    const x = values[at + SIGHTING.x];
    const y = values[at + SIGHTING.y];
    const z = values[at + SIGHTING.z];
    const radius = values[at + SIGHTING.radius];
    const sun = renderer.frame.u_sunDirection;
    // A sphere round the shadow, from the character down to the terrain.
    const half = (Math.max(y - app.ground.heightAt(x, z), 0) + radius) / Math.max(sun[1], 0.1) / 2;
    return seesSphere(frustum, x - sun[0] * half, y - sun[1] * half, z - sun[2] * half, radius + half);
  }

  /** Returns whether the character, whose bounds are written, matters to this frame. */
  function sight(values: Float32Array, at: number, entity: number, view: View): boolean {
    const x = values[at + SIGHTING.x];
    const y = values[at + SIGHTING.y];
    const z = values[at + SIGHTING.z];
    const radius = values[at + SIGHTING.radius];
    const { eye } = view;
    const distance = Math.sqrt((x - eye[0]) ** 2 + (y - eye[1]) ** 2 + (z - eye[2]) ** 2);
    const shown = !Character.hidden[entity] && seesSphere(view.frustum, x, y, z, radius);
    values[at + SIGHTING.distance] = distance;
    values[at + SIGHTING.pixel] = Math.max(distance - radius, 0) * camera.pixel * values[at + SIGHTING.shrink];
    values[at + SIGHTING.shown] = shown ? 1 : 0;
    values[at + SIGHTING.entity] = entity;
    return radius > 0 && (shown || shadowMayShow(values, at, view));
  }

  function writeProbe(entity: number): void {
    const at = lists.extend(PROBE_SAMPLE.length / 4);
    const { data } = lists;
    for (let k = 0; k < PROBE_SAMPLE.length; k++) data[at + k] = ProbeLight.sample[entity * PROBE_SAMPLE.length + k];
  }

  function list(values: Float32Array, at: number, entity: number): void {
    const pixel = values[at + SIGHTING.pixel];
    const shares = pixel > sharedFrom && values[at + SIGHTING.distance] > POSING_RANGE && isCoasting(entity);
    values[at + SIGHTING.firstBone] = shares ? poses.shared(entity) : poses.own(actors[entity]);
    const shown = values[at + SIGHTING.shown] > 0;
    const probed = baked && shown && ProbeLight.sample[entity * PROBE_SAMPLE.length + PROBE_SAMPLE.coverage] > 0;
    if (probed) writeProbe(entity);
    const firstShape = lists.length;
    if (pixel < shapesUpTo) writeShapes(actors[entity]);
    values[at + SIGHTING.firstShape] = firstShape;
    values[at + SIGHTING.listed] = (lists.length - firstShape) * 2 + (probed ? 1 : 0);
  }

  const sightings: Sightings = {
    values: new Float32Array(0),
    count: 0,
    update(view) {
      const room = troupe.count * SIGHTING.length;
      if (room > sightings.values.length) sightings.values = new Float32Array(room * 2);
      const { values } = sightings;
      camera.pixel = 1 / (view.pixelsPerMetre * renderer.quality.detail * renderer.detailScale);
      poses.begin();
      let at = 0;
      for (let i = 0; i < troupe.count; i++) {
        placeBounds(values, at, entities[i], bounds);
        if (!sight(values, at, entities[i], view)) continue;
        list(values, at, entities[i]);
        at += SIGHTING.length;
      }
      sightings.count = at / SIGHTING.length;
    },
  };
  return sightings;
}
