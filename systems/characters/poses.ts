/**
 * Asks the pose pass for each character's pose. One that coasts and is small on screen has its time rounded to a 120th
 * of a second, and shares a pose with all the others at that time: a two-second clip then costs 240 poses at most.
 */

import { Track } from '../../src/core/character/playback.ts';
import { addSample, collectSamples, Samples } from '../../src/core/character/samples.ts';
import { Coasting, playbackOf } from './coast.ts';
import type { PosePass } from './pose-pass.ts';
import type { Poser } from './poser.ts';
import type { TexelStream } from './texels.ts';
import type { Actor, Troupe } from './troupe.ts';

const STEPS_PER_SECOND = 120;
/** In the cache of shared poses. Two that fall in one slot are only made more often. */
const SLOTS = 2048;
/** Slots between the starts of two clips. A prime. */
const CLIP_SPACING = 613;

/** `own` and `shared` return the place of the pose's first bone. */
export interface Poses {
  begin(): void;
  own(actor: Actor): number;
  shared(entity: number): number;
}

const samples = new Samples();
const rounded = Object.assign(new Track(), { weight: 1 });

export function createPoses({ figure }: Troupe, pass: PosePass, lists: TexelStream, poser: Poser): Poses {
  const { animation } = figure;
  const rig = pass.addRig(figure);
  /** For each slot: the round in which it was filled, a clip, a step, and their pose. */
  const cache = new Int32Array(SLOTS * 4);
  let round = 0;

  function addSamples(): number {
    const firstBone = pass.add(rig, samples.count);
    const at = lists.extend(samples.count);
    for (let k = 0; k < samples.count * 4; k++) lists.data[at + k] = samples.values[k];
    return firstBone;
  }

  function addWhole(pose: Float32Array): number {
    const firstBone = pass.add(rig, 0);
    const at = lists.extend(pose.length / 4);
    lists.data.set(pose, at);
    return firstBone;
  }

  function addStep(clip: number, step: number): number {
    rounded.clip = clip;
    rounded.time = step / STEPS_PER_SECOND;
    samples.count = 0;
    addSample(samples, animation, rounded, 0);
    return addSamples();
  }

  return {
    begin() {
      round++;
      pass.begin(rig);
    },
    own(actor) {
      if (poser.needsPose(actor)) return addWhole(poser.poseOf(actor));
      collectSamples(samples, animation, playbackOf(actor.entity, actor));
      return addSamples();
    },
    shared(entity) {
      const clip = Coasting.clip[entity];
      const step = (Coasting.time[entity] * STEPS_PER_SECOND + 0.5) | 0;
      const at = ((step + clip * CLIP_SPACING) & (SLOTS - 1)) * 4;
      if (cache[at] !== round || cache[at + 1] !== clip || cache[at + 2] !== step) {
        cache[at] = round;
        cache[at + 1] = clip;
        cache[at + 2] = step;
        cache[at + 3] = addStep(clip, step);
      }
      return cache[at + 3];
    },
  };
}
