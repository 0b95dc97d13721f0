/** Swaps Transforms between their simulated and their shown values, round a frame's fixed steps. */

import { POSE_WIDTH, steps } from '../../components/interpolated.ts';
import { Transform } from '../../components/transform.ts';
import type { Clock } from './clock.ts';
import { refuseOnce } from './refuse.ts';

const { position, rotation } = Transform;

function store(poses: Float32Array, entity: number): void {
  for (let k = 0; k < 3; k++) poses[entity * POSE_WIDTH + k] = position[entity * 3 + k];
  for (let k = 0; k < 4; k++) poses[entity * POSE_WIDTH + 3 + k] = rotation[entity * 4 + k];
}

/** Undoes a NaN or an infinity in a Transform, with the last pose that had none, before the camera or others read it. */
function keepFinite(entity: number, poses: Float32Array): void {
  let sum = 0;
  for (let k = 0; k < 3; k++) sum += position[entity * 3 + k];
  for (let k = 0; k < 4; k++) sum += rotation[entity * 4 + k];
  if (Number.isFinite(sum)) return;
  refuseOnce(entity, 'a position or rotation');
  position.set(poses.subarray(entity * POSE_WIDTH, entity * POSE_WIDTH + 3), entity * 3);
  rotation.set(poses.subarray(entity * POSE_WIDTH + 3, (entity + 1) * POSE_WIDTH), entity * 4);
}

/** Puts back one part of the simulated pose or, if it was written since it was shown, jumps to what was written. */
function restore(column: Float32Array, at: number, poseAt: number, width: number): void {
  const { previous, current, shown } = steps;
  let written = false;
  for (let k = 0; k < width; k++) written ||= column[at + k] !== shown[poseAt + k];
  for (let k = 0; k < width; k++)
    if (written) previous[poseAt + k] = column[at + k];
    else column[at + k] = current[poseAt + k];
}

export function restoreSimulated(entities: readonly number[]): void {
  const { current, shown } = steps;
  for (let i = 0; i < entities.length; i++) {
    const entity = entities[i];
    keepFinite(entity, current);
    restore(position, entity * 3, entity * POSE_WIDTH, 3);
    restore(rotation, entity * 4, entity * POSE_WIDTH + 3, 4);
    shown[entity * POSE_WIDTH] = 0;
  }
}

/** Call before the camera reads Transforms that were written between steps. */
export function undoSpoilt(entities: readonly number[]): void {
  for (let i = 0; i < entities.length; i++) keepFinite(entities[i], steps.current);
}

export function rememberStep(entities: readonly number[]): void {
  const { previous, shown } = steps;
  for (let i = 0; i < entities.length; i++) {
    keepFinite(entities[i], previous);
    store(previous, entities[i]);
    shown[entities[i] * POSE_WIDTH] = 0;
  }
}

export function showBlended(entities: readonly number[], { blend }: Clock): void {
  const { previous, current, shown } = steps;
  for (let i = 0; i < entities.length; i++) {
    const entity = entities[i];
    const at = entity * POSE_WIDTH;
    keepFinite(entity, previous);
    store(current, entity);
    // Added during the last step, so it has no earlier pose.
    if (Number.isNaN(shown[at])) store(previous, entity);
    for (let k = 0; k < 3; k++)
      position[entity * 3 + k] = previous[at + k] + (current[at + k] - previous[at + k]) * blend;

    let dot = 0;
    for (let k = 3; k < 7; k++) dot += previous[at + k] * current[at + k];
    const from = dot < 0 ? blend - 1 : 1 - blend;
    const length = Math.sqrt(from * from + blend * blend + 2 * from * blend * dot);
    for (let k = 0; k < 4; k++)
      rotation[entity * 4 + k] = (previous[at + 3 + k] * from + current[at + 3 + k] * blend) / length;
    store(shown, entity);
  }
}
