/** What the game's player does with their hands. They are gestures, which move only the upper body, in a file of their own. */

import { Document, Logger } from '@gltf-transform/core';
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import { dedup } from '@gltf-transform/functions';
import { MeshoptEncoder } from 'meshoptimizer';
import { smoothstep } from '../../../src/math/scalar.ts';
import { spline } from '../shared/curves.ts';
import { writeGlb } from '../shared/glb.ts';
import { CLIPS, type Clip, cycle, sin } from './clips.ts';
import { addBones, addClips } from './gltf.ts';
import type { Look } from './look.ts';
import type { Arm, Pose } from './pose.ts';
import type { Bone } from './skeleton.ts';

const AT_REST: Arm = { swing: 2, spread: 17, elbow: 22 };

/** `lean` and `twist` are degrees of the trunk, forward and to the left. The head keeps looking ahead, less `nod`. */
function upperBody(lean: number, twist: number, nod: number, arm: Pose['arm']): Pose {
  const idle = CLIPS.idle.pose(0);
  const turns: Pose['turns'] = {
    ...idle.turns,
    Spine: [lean * 0.65, twist / 2, 0],
    Chest: [lean * 0.35, twist / 2, 0],
    Head: [nod - lean * 0.6, -twist * 0.7, 0],
  };
  return { ...idle, turns, arm };
}

const carry = (t: number): Pose => upperBody(-5, 0, 0, () => ({ swing: 64 + 2 * sin(t), spread: 24, elbow: 22 }));

const push = (t: number): Pose =>
  upperBody(26, 4 * sin(t), 0, (sign) => ({ swing: 106 + 8 * sin(t) * sign, spread: 26, elbow: 20, wrist: 45 }));

/** A heave with both hands, from the carry. */
const toss = (t: number): Pose =>
  upperBody(spline([-5, 16, 12, 4], t), 0, 0, () => ({ swing: spline([64, 140, 132, 70], t), spread: 28, elbow: 10 }));

/** A stroke on the right, with the left hand on top of the shaft. It ends as it began, with the blade out of the water. */
function paddle(t: number): Pose {
  const [reach, dip] = [cycle([0.3, 1, 0.3, -0.8, -1, -0.3], t), cycle([0, 0.6, 1, 1, 0.4, 0], t)];
  return upperBody(6 + 8 * reach + 6 * dip, -4 + 20 * reach, 0, (sign) =>
    sign > 0
      ? { swing: 62 + 9 * dip, spread: -8, elbow: 52, twist: -50 }
      : { swing: 34 + 12 * reach, spread: 36 + 4 * dip, elbow: 44 - 10 * dip },
  );
}

const pet = (t: number): Pose =>
  upperBody(44, 10, 14, (sign) =>
    sign > 0
      ? { ...AT_REST, swing: 20 }
      : { swing: 98 + 9 * sin(3 * t), spread: 22, elbow: 14, wrist: 20 * sin(3 * t) },
  );

const whistle = (t: number): Pose =>
  upperBody(-9 * Math.sin(t * Math.PI), 0, -8, (sign) =>
    sign > 0 ? { ...AT_REST, spread: 30 } : { swing: 62, spread: 40, elbow: 132, twist: -45 },
  );

function cheer(t: number): Pose {
  const up = smoothstep(0, 0.2, t);
  return upperBody(-9 * up, 0, -12 * up, () => ({
    swing: 14,
    spread: 50 + 72 * up + 8 * sin(3 * t),
    elbow: 26 - 12 * sin(3 * t),
    twist: 80,
  }));
}

const ACTIONS: Record<string, Clip> = {
  carry: { seconds: 2, keys: 4, pose: carry },
  push: { seconds: 1, keys: 6, pose: push },
  throw: { seconds: 0.5, keys: 8, pose: toss, once: true },
  paddle: { seconds: 1.1, keys: 12, pose: paddle },
  pet: { seconds: 1.6, keys: 18, pose: pet, once: true },
  whistle: { seconds: 0.9, keys: 4, pose: whistle, once: true },
  cheer: { seconds: 1.4, keys: 18, pose: cheer, once: true },
};

export async function actionsGlb(bones: Bone[], look: Look): Promise<Uint8Array> {
  await MeshoptEncoder.ready;
  const document = new Document();
  document.setLogger(new Logger(Logger.Verbosity.WARN)).createBuffer();
  addClips(document, addBones(document, document.createScene(), bones), look, ACTIONS);
  await document.transform(dedup());
  document.createExtension(EXTMeshoptCompression).setRequired(true);
  return writeGlb(document);
}
