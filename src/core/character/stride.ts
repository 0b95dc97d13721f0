/** Reads from a clip's feet how fast it travels and when it steps. */
import { mat3, mat4, vec3 } from 'gl-matrix';
import type { Frame } from './frames.ts';
import { NODE_FLOATS, nodeMatrix, POSE_OFFSETS, type Skeleton } from './pose.ts';

export interface Footfall {
  time: number;
  /** 0 is left, 1 is right. */
  foot: number;
}

export interface Stride {
  /** Metres a second at which the ground passes under a planted foot. */
  speed: number;
  footfalls: Footfall[];
}

/** Shares of a foot's lift. It lands below the first and must rise past the second before it can land again. */
const [DOWN, UP] = [0.2, 0.45];

function pathOf(skeleton: Skeleton, frames: Frame[], node: number): vec3[] {
  const matrix = mat4.create();
  return frames.map(({ pose }) => mat4.getTranslation(vec3.create(), nodeMatrix(matrix, skeleton, pose, node)));
}

/** `height` is the character's: a foot that lifts less than a fiftieth of it takes no steps. */
export function measureStride(skeleton: Skeleton, frames: Frame[], feet: number[], height: number): Stride {
  const footfalls: Footfall[] = [];
  const planted: { speed: number; seconds: number }[] = [];
  for (const [foot, node] of feet.entries()) {
    const path = pathOf(skeleton, frames, node);
    const lowest = path.reduce((low, point) => Math.min(low, point[1]), Infinity);
    const lift = path.reduce((high, point) => Math.max(high, point[1] - lowest), 0);
    if (lift < height / 50) continue;
    const raised = path.map((point) => (point[1] - lowest) / lift);
    let airborne = (raised.findLast((share) => share < DOWN || share > UP) ?? 0) > UP;
    for (const [i, { time }] of frames.entries()) {
      if (airborne && raised[i] < DOWN) footfalls.push({ time, foot });
      airborne = raised[i] > (airborne ? DOWN : UP);
      const seconds = i > 0 ? time - frames[i - 1].time : 0;
      if (seconds === 0 || Math.max(raised[i], raised[i - 1]) > DOWN) continue;
      // A low foot that moves forward is only skimming the ground.
      const speed = (path[i - 1][2] - path[i][2]) / seconds;
      if (speed > 0) planted.push({ speed, seconds });
    }
  }
  // The median leaves out the moments of landing and lifting.
  let left = planted.reduce((sum, { seconds }) => sum + seconds, 0) / 2;
  for (const { speed, seconds } of planted.sort((a, b) => a.speed - b.speed)) {
    left -= seconds;
    if (left <= 0) return { speed, footfalls };
  }
  return { speed: 0, footfalls };
}

/** A looping clip without its travel over the ground, or the same frames if it stays in place. */
export function inPlace(skeleton: Skeleton, frames: Frame[], height: number): Frame[] {
  const [first, last] = [frames[0], frames[frames.length - 1]];
  let result = frames;
  for (const [node, parent] of skeleton.parents.entries()) {
    const at = node * NODE_FLOATS + POSE_OFFSETS.translation;
    const travel = vec3.subtract(vec3.create(), last.pose.subarray(at), first.pose.subarray(at));
    const toModel = mat3.fromMat4(mat3.create(), nodeMatrix(mat4.create(), skeleton, first.pose, parent));
    if (vec3.length(vec3.transformMat3(vec3.create(), travel, toModel)) < height / 5) continue;
    if (result === frames) result = frames.map((frame) => ({ ...frame, pose: frame.pose.slice() }));
    for (const { pose, time } of result) for (let k = 0; k < 3; k++) pose[at + k] -= (travel[k] * time) / last.time;
  }
  return result;
}
