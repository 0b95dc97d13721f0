/**
 * Finds which of one model's characters can be seen, or whose shadow can, and lists for the GPU what each needs:
 * its pose, its Appearance, its light probe, its active shapes and its hidden nodes.
 */
import { Appearance } from '../../../components/appearance.ts';
import { Character } from '../../../components/character.ts';
import { ProbeLight } from '../../../components/probe-light.ts';
import { Transform } from '../../../components/transform.ts';
import type { App } from '../../../src/engine/app.ts';
import { PROBE_SAMPLE } from '../../../src/formats/bake/probe-sample.ts';
import type { TexelStream } from '../../../src/gl/texel-stream.ts';
import { seesSphere } from '../../../src/math/frustum.ts';
import { MOVING_SHADOW_RANGE } from '../../../src/render/cascades.ts';
import { useRenderer } from '../../../src/render/renderer.ts';
import type { View } from '../../../src/render/view.ts';
import { isInShadowedLight, useShadowedLights } from '../../lights/shadowed.ts';
import { FADED, writeAppearance } from '../../materials/appearance.ts';
import type { CharacterModel } from '../model/character-model.ts';
import { type AnimationState, type CharacterBatch, useAnimationStates } from '../state.ts';
import { hiddenNodeWriter } from './hidden-nodes.ts';
import type { PosePass } from './pose-pass.ts';
import { createPoses } from './poses.ts';
import { shapeWriter } from './shapes.ts';
import type { TransformTexture } from './transforms.ts';
import { LOOK, RECORD, VISIBLE } from './visibility-record.ts';

/** Shapes are left out where no one of them would move a vertex by the first, in pixels, nor all at once by the second. */
const [ONE_SHAPE_PIXELS, ALL_SHAPES_PIXELS] = [0.5, 1];

/** What all batches write to, so that a frame has the same few uploads however many models it shows. */
export interface Streams {
  lists: TexelStream;
  transforms: TransformTexture;
  posePass: PosePass;
  /** Instances, for the camera and for the sun. */
  visible: TexelStream;
  casters: TexelStream;
}

export interface Visibility {
  entities: Int32Array;
  values: Float32Array;
  count: number;
  /** Of the placements. The rest follow in order. */
  firstSlot: number;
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
  values[at + RECORD.x] = position[entity * 3] + x + qw * tx + qy * tz - qz * ty;
  values[at + RECORD.y] = position[entity * 3 + 1] + y + qw * ty + qz * tx - qx * tz;
  values[at + RECORD.z] = position[entity * 3 + 2] + z + qw * tz + qx * ty - qy * tx;
  const size = Math.max(Math.abs(scaleX), Math.abs(scaleY), Math.abs(scaleZ));
  values[at + RECORD.radius] = bounds[3] * size;
  values[at + RECORD.shrink] = 1 / (size * bounds[4]);
  values[at + RECORD.mirrored] = scaleX * scaleY * scaleZ < 0 ? 1 : 0;
}

/** In the model's metres. */
function pixelThatHidesShapes({ shapeReach, atlas }: CharacterModel): number {
  const largest = atlas.positionRanges.reduce((most, range) => Math.max(most, range), 0);
  return Math.max(Math.min(largest, shapeReach) / ONE_SHAPE_PIXELS, shapeReach / ALL_SHAPES_PIXELS);
}

export function createVisibility(
  app: App,
  batch: CharacterBatch,
  { lists, transforms, posePass }: Streams,
): Visibility {
  const { model } = batch;
  const renderer = useRenderer(app);
  const lamps = useShadowedLights(app);
  const states = useAnimationStates(app) as AnimationState[];
  const poses = createPoses(app, batch, posePass, lists);
  const writeShapes = shapeWriter(batch, lists, app.time);
  const hidesNodes = model.hiddenNodes.length > 0;
  const writeHidden = hiddenNodeWriter(batch, lists);
  const bounds = Float32Array.of(...model.bounds.centre, model.bounds.radius, model.growth);
  const shapesUpTo = pixelThatHidesShapes(model);
  const baked = app.level.bake !== undefined;
  /** Metres that a pixel covers at a metre from the camera. */
  let pixelSize = 0;

  function shadowMayShow(values: Float32Array, at: number, { frustum }: View): boolean {
    if (!renderer.shadows || values[at + RECORD.distance] > MOVING_SHADOW_RANGE) return false;
    const x = values[at + RECORD.x];
    const y = values[at + RECORD.y];
    const z = values[at + RECORD.z];
    const radius = values[at + RECORD.radius];
    const sun = renderer.frame.u_sunDirection;
    // A sphere round the shadow, from the character down to the terrain.
    const half = (Math.max(y - app.ground.heightAt(x, z), 0) + radius) / Math.max(sun[1], 0.1) / 2;
    return seesSphere(frustum, x - sun[0] * half, y - sun[1] * half, z - sun[2] * half, radius + half);
  }

  /** Returns whether the character matters to this frame. */
  function cull(values: Float32Array, at: number, entity: number, view: View): boolean {
    const x = values[at + RECORD.x];
    const y = values[at + RECORD.y];
    const z = values[at + RECORD.z];
    const radius = values[at + RECORD.radius];
    const { eye } = view;
    const distance = Math.sqrt((x - eye[0]) ** 2 + (y - eye[1]) ** 2 + (z - eye[2]) ** 2);
    const shown = !Character.hidden[entity] && seesSphere(view.frustum, x, y, z, radius);
    values[at + RECORD.distance] = distance;
    values[at + RECORD.pixel] = distance > radius ? (distance - radius) * pixelSize * values[at + RECORD.shrink] : 0;
    const matters =
      radius > 0 && (shown || shadowMayShow(values, at, view) || isInShadowedLight(lamps, x, y, z, radius));
    values[at + RECORD.visible] = !matters ? VISIBLE.culled : shown ? VISIBLE.shown : VISIBLE.shadowOnly;
    return matters;
  }

  function writeProbe(entity: number): void {
    const at = lists.extend(PROBE_SAMPLE.length / 4);
    const { data } = lists;
    for (let k = 0; k < PROBE_SAMPLE.length; k++) data[at + k] = ProbeLight.sample[entity * PROBE_SAMPLE.length + k];
  }

  const writeLook = (entity: number): number =>
    writeAppearance(lists, entity, model.slots, app.time) & FADED ? LOOK.faded : LOOK.changed;

  function list(values: Float32Array, at: number, entity: number): void {
    poses.find(values, at, entity);
    values[at + RECORD.look] = Appearance.isOn[entity] ? writeLook(entity) : LOOK.plain;
    const shown = values[at + RECORD.visible] === VISIBLE.shown;
    const probed = baked && shown && ProbeLight.sample[entity * PROBE_SAMPLE.length + PROBE_SAMPLE.coverage] > 0;
    if (probed) writeProbe(entity);
    const firstShape = lists.length;
    if (values[at + RECORD.pixel] < shapesUpTo) writeShapes(states[entity]);
    values[at + RECORD.firstShape] = firstShape;
    const shapes = lists.length - firstShape;
    values[at + RECORD.listed] =
      shapes * 4 +
      ((hidesNodes || Character.nodes[entity] !== undefined) && writeHidden(entity) ? 2 : 0) +
      (probed ? 1 : 0);
  }

  /** Finds bounds anew for those that have moved, and for those whose slots were not this batch's last frame. */
  function place(): void {
    const { count, entities } = batch;
    const firstSlot = transforms.reserve(count);
    let kept = firstSlot === visibility.firstSlot ? visibility.count : 0;
    if (count * RECORD.length > visibility.values.length) {
      visibility.values = new Float32Array(count * RECORD.length * 2);
      kept = 0;
    }
    visibility.firstSlot = firstSlot;
    visibility.count = count;
    visibility.entities = entities;
    const { values } = visibility;
    for (let i = 0; i < count; i++) {
      if (i < kept && transforms.holds(firstSlot + i, entities[i])) continue;
      transforms.write(firstSlot + i, entities[i]);
      placeBounds(values, i * RECORD.length, entities[i], bounds);
    }
  }

  const visibility: Visibility = {
    entities: batch.entities,
    values: new Float32Array(0),
    count: 0,
    firstSlot: 0,
    update(view) {
      place();
      const { values, count, entities } = visibility;
      pixelSize = 1 / (view.pixelsPerMetre * renderer.quality.detail * renderer.detailScale);
      poses.begin();
      for (let i = 0, at = 0; i < count; i++, at += RECORD.length)
        if (cull(values, at, entities[i], view)) list(values, at, entities[i]);
    },
  };
  return visibility;
}
