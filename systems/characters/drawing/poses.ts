/**
 * Chooses where each character's bone matrices come from. One that plays a single clip uses baked poses, if their
 * model has a crowd and their error is invisible. The rest go to the pose pass, which blends their clips or takes a pose made on the CPU.
 */

import type { App } from '../../../src/engine/app.ts';
import type { TexelStream } from '../../../src/gl/texel-stream.ts';
import { FastPath, isOnFastPath, playbackOf } from '../animation/fast-path.ts';
import { POSING_RANGE, usePoser } from '../animation/poser.ts';
import { collectSamples, Samples } from '../animation/samples.ts';
import { type AnimationState, type CharacterBatch, useAnimationStates } from '../state.ts';
import type { PosePass } from './pose-pass.ts';
import { RECORD } from './visibility-record.ts';

/** The largest error of a baked pose, in pixels. */
const BAKED_POSE_PIXELS = 0.5;

export interface Poses {
  begin(): void;
  /** Writes the `pose` of the visibility record at `at`. */
  find(visibility: Float32Array, at: number, entity: number): void;
}

const samples = new Samples();

export function createPoses(app: App, { model }: CharacterBatch, pass: PosePass, lists: TexelStream): Poses {
  const { animation } = model;
  const [states, poser] = [useAnimationStates(app) as AnimationState[], usePoser(app)];
  const rig = pass.addRig(model);

  /** Returns whether the clip's baked poses will do, at `times[index]`. */
  function useBakedPose(
    visibility: Float32Array,
    at: number,
    clip: number,
    times: Float32Array,
    index: number,
  ): boolean {
    const baked = model.bakedPoses?.byClip[clip];
    const allowed = visibility[at + RECORD.pixel] * BAKED_POSE_PIXELS;
    if (!baked || (baked.blendingError > allowed && baked.roundingError > allowed)) return false;
    const step = Math.min(times[index] * baked.stepsPerSecond, baked.steps);
    visibility[at + RECORD.pose] = baked.firstPose + (baked.roundingError > allowed ? step : (step + 0.5) | 0);
    return true;
  }

  /** Returns the first bone of a pose that is so many samples, or with 0 a whole pose. */
  function addToPass(sampleCount: number, values: Float32Array): number {
    const firstBone = pass.add(rig, sampleCount);
    const at = lists.extend(sampleCount || values.length / 4);
    if (sampleCount === 0) lists.data.set(values, at);
    for (let k = 0; k < sampleCount * 4; k++) lists.data[at + k] = values[k];
    return firstBone;
  }

  function findFromState(visibility: Float32Array, at: number, state: AnimationState): void {
    if (poser.needsPose(state)) {
      visibility[at + RECORD.pose] = -1 - addToPass(0, poser.poseOf(state));
      return;
    }
    collectSamples(samples, animation, playbackOf(state.entity, state));
    if (samples.count === 1 && useBakedPose(visibility, at, samples.clips[0], samples.times, 0)) return;
    visibility[at + RECORD.pose] = -1 - addToPass(samples.count, samples.values);
  }

  return {
    begin: () => pass.begin(rig),
    find(visibility, at, entity) {
      const isPlain = visibility[at + RECORD.distance] > POSING_RANGE && isOnFastPath(entity);
      if (isPlain && useBakedPose(visibility, at, FastPath.clip[entity], FastPath.time, entity)) return;
      findFromState(visibility, at, states[entity]);
    },
  };
}
