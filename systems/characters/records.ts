/**
 * Tells the GPU about one model's characters, each frame. One that can be seen, or whose shadow can, gets a record of
 * five texels (see data.glsl). What varies in length goes in a second texture: clip samples, active shapes, its probe.
 */
import { mat4, vec3 } from 'gl-matrix';
import { Character } from '../../components/character.ts';
import { Face } from '../../components/face.ts';
import { ProbeLight } from '../../components/probe-light.ts';
import { matrixOf, Transform } from '../../components/transform.ts';
import { addFaceShapes } from '../../src/core/character/face.ts';
import { blendShapes, collectSamples, Samples } from '../../src/core/character/playback.ts';
import { seesSphere } from '../../src/core/frustum.ts';
import { PROBE_SAMPLE } from '../../src/core/lightmap/probes.ts';
import type { App } from '../../src/engine/app.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import type { View } from '../../src/render/view.ts';
import type { Poser } from './poser.ts';
import { TexelStream } from './texels.ts';
import { type Actor, type Troupe, warnOfMissing } from './troupe.ts';

const RECORD_TEXELS = 5;
/** A level of detail may stray by this many pixels, and shapes that move nothing by this many are left out. */
const [LEVEL_PIXELS, SHAPE_PIXELS] = [1, 0.25];
/** Metres from the camera beyond which no shadow of a moving thing is drawn. */
const SHADOW_RANGE = 150;

/**
 * What the passes need to know of a recorded character: `length` floats each, in one array, which a large crowd reads
 * far faster than objects. `shrink` is the model's metres that one of the world's covers, and `tolerance` the model's
 * metres of error that would not be seen. One that is not `shown` is there for its shadow.
 */
export const SIGHTING = {
  x: 0,
  y: 1,
  z: 2,
  radius: 3,
  distance: 4,
  shrink: 5,
  tolerance: 6,
  mirrored: 7,
  shown: 8,
  length: 9,
} as const;

export interface Records {
  readonly records: TexelStream;
  readonly lists: TexelStream;
  sightings: Float32Array;
  count: number;
  write(view: View): void;
}

export function createRecords(gpu: Gpu, app: App, troupe: Troupe, poser: Poser): Records {
  const { bounds, growth, shapeReach, animation, atlas, face: rig } = troupe.figure;
  const renderer = useRenderer(app);
  const [records, lists] = [new TexelStream(gpu), new TexelStream(gpu)];
  const samples = new Samples();
  const weights = new Float32Array(rig.all.length);
  const [boundsCentre, centre] = [vec3.clone(bounds.centre), vec3.create()];
  const matrix = mat4.create();
  const { scale } = Transform;

  function shadowMayShow(sightings: Float32Array, at: number, { frustum }: View): boolean {
    if (!renderer.shadows || sightings[at + SIGHTING.distance] > SHADOW_RANGE) return false;
    const radius = sightings[at + SIGHTING.radius];
    const sun = renderer.frame.u_sunDirection;
    // A sphere round the shadow, from the character down to the terrain.
    const drop = Math.max(centre[1] - app.ground.heightAt(centre[0], centre[2]), 0) + radius;
    const half = drop / Math.max(sun[1], 0.1) / 2;
    return seesSphere(
      frustum,
      centre[0] - sun[0] * half,
      centre[1] - sun[1] * half,
      centre[2] - sun[2] * half,
      radius + half,
    );
  }

  function sight(sightings: Float32Array, at: number, entity: number, view: View): boolean {
    const x = scale[entity * 3];
    const y = scale[entity * 3 + 1];
    const z = scale[entity * 3 + 2];
    const size = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    vec3.transformMat4(centre, boundsCentre, matrixOf(matrix, entity));
    const radius = bounds.radius * size;
    const distance = Math.sqrt(vec3.squaredDistance(centre, view.eye));
    const shown = !Character.hidden[entity] && seesSphere(view.frustum, centre[0], centre[1], centre[2], radius);
    const shrink = 1 / (size * growth);
    const pixel = Math.max(distance - radius, 0) / view.pixelsPerMetre;
    for (let k = 0; k < 3; k++) sightings[at + k] = centre[k];
    sightings[at + SIGHTING.radius] = radius;
    sightings[at + SIGHTING.distance] = distance;
    sightings[at + SIGHTING.shrink] = shrink;
    sightings[at + SIGHTING.tolerance] =
      (pixel * shrink * LEVEL_PIXELS) / (renderer.quality.detail * renderer.detailScale);
    sightings[at + SIGHTING.mirrored] = x * y * z < 0 ? 1 : 0;
    sightings[at + SIGHTING.shown] = shown ? 1 : 0;
    return size > 0 && (shown || shadowMayShow(sightings, at, view));
  }

  /** Returns how many samples it wrote: none, if it wrote a whole pose. */
  function writePose(actor: Actor): number {
    collectSamples(samples, animation, actor.playback);
    if (poser.needsPose(actor)) {
      const pose = poser.poseOf(actor);
      const at = lists.extend(pose.length / 4);
      lists.data.set(pose, at);
      return 0;
    }
    const at = lists.extend(samples.count);
    for (let k = 0; k < samples.count * 4; k++) lists.data[at + k] = samples.values[k];
    return samples.count;
  }

  function weighShapes({ entity, face, look }: Actor): void {
    blendShapes(weights, samples, animation);
    face.now = app.time.elapsed;
    face.strength = Face.strength[entity];
    face.blinks = Face.blinks[entity] > 0;
    addFaceShapes(weights, rig, face, look);
    const byHand = Face.shapes[entity];
    for (let i = 0; byHand && i < byHand.length; i++) {
      const shapes = rig.shapes.get(byHand[i].name);
      if (!shapes) warnOfMissing(troupe, 'blendshape', byHand[i].name, rig.shapes.keys());
      else for (let k = 0; k < shapes.length; k++) weights[shapes[k]] += byHand[i].weight;
    }
  }

  function writeShapes(actor: Actor): void {
    weighShapes(actor);
    for (let shape = 0; shape < weights.length; shape++) {
      if (weights[shape] === 0) continue;
      const at = lists.extend(1);
      lists.data[at] = shape * atlas.runsPerRow;
      lists.data[at + 1] = weights[shape] * atlas.positionRanges[shape];
      lists.data[at + 2] = weights[shape] * atlas.directionRanges[shape];
      lists.data[at + 3] = weights[shape];
    }
  }

  /** Returns its place in the lists, or -1 under the open sky. */
  function writeProbe(entity: number): number {
    const from = entity * PROBE_SAMPLE.length;
    if (!app.level.bake || ProbeLight.sample[from + PROBE_SAMPLE.coverage] === 0) return -1;
    const at = lists.extend(PROBE_SAMPLE.length / 4);
    for (let k = 0; k < PROBE_SAMPLE.length; k++) lists.data[at + k] = ProbeLight.sample[from + k];
    return at / 4;
  }

  function writeRecord(actor: Actor, showsShapes: boolean): void {
    const at = records.extend(RECORD_TEXELS);
    const { data } = records;
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 4; column++) data[at + row * 4 + column] = matrix[column * 4 + row];
      data[at + 12 + row] = Character.tint[actor.entity * 3 + row];
    }
    data[at + 15] = writeProbe(actor.entity);
    data[at + 16] = lists.length;
    data[at + 17] = writePose(actor);
    data[at + 18] = lists.length;
    if (showsShapes) writeShapes(actor);
    data[at + 19] = lists.length - data[at + 18];
  }

  const written: Records = {
    records,
    lists,
    sightings: new Float32Array(0),
    count: 0,
    write(view) {
      const room = troupe.count * SIGHTING.length;
      if (room > written.sightings.length) written.sightings = new Float32Array(room * 2);
      const { sightings } = written;
      records.length = lists.length = written.count = 0;
      for (let i = 0; i < troupe.count; i++) {
        const at = written.count * SIGHTING.length;
        if (!sight(sightings, at, troupe.actors[i].entity, view)) continue;
        writeRecord(troupe.actors[i], shapeReach > sightings[at + SIGHTING.tolerance] * (SHAPE_PIXELS / LEVEL_PIXELS));
        written.count++;
      }
      if (written.count === 0) return;
      records.upload();
      lists.upload();
    },
  };
  return written;
}
