import { gltfFile, repeat, square } from './gltf.ts';

const BONES = [
  ['Hips', undefined, [0, 1, 0]],
  ['Spine', 'Hips', [0, 0.2, 0]],
  ['Neck', 'Spine', [0, 0.3, 0]],
  ['Head', 'Neck', [0, 0.1, 0]],
  ['RightHand', 'Spine', [-0.4, 0, 0]],
  ...['Left', 'Right'].flatMap((side, i) => [
    [`${side}Eye`, 'Head', [i ? -0.03 : 0.03, 0.1, 0.1]],
    [`${side}UpLeg`, 'Hips', [i ? -0.15 : 0.15, 0, 0]],
    [`${side}Leg`, `${side}UpLeg`, [0, -0.5, 0.05]],
    [`${side}Foot`, `${side}Leg`, [0, -0.5, -0.05]],
  ]),
];
const bone = (name) => BONES.findIndex(([each]) => each === name);

export const SHAPES = ['jawOpen', 'mouthPress_L', 'mouthSmile_L', 'mouthSmile_R', 'eyeBlink_L', 'eyeBlink_R'];

/** Each foot is down for half of `period`, the left from `start` on, and passes back at `speed`. */
function gait(name, speed, period, start, travels) {
  const times = Array.from({ length: 41 }, (_, i) => (i / 40) * period);
  const channels = ['LeftFoot', 'RightFoot'].map((foot, side) => ({
    node: bone(foot),
    path: 'translation',
    times,
    values: times.map((time) => {
      const phase = (time / period + 1 - start + side / 2) % 1;
      const lift = phase > 0.5 ? -0.15 * Math.sin(phase * 2 * Math.PI) : 0;
      return [0, -0.5 + lift, -0.05 + (Math.abs(phase - 0.5) - 0.25) * speed * period];
    }),
  }));
  if (travels) channels.push(slide('Hips', [0, 1, 0], [0, 1, speed * period], period));
  return { name, channels };
}

const slide = (name, from, to, seconds = 1) => ({
  node: bone(name),
  path: 'translation',
  times: [0, seconds],
  values: [from, to],
});

/** A figure 1.8 m tall that walks at 1.2 m/s and runs at 4 m/s, named as Mixamo would name it. */
export function bipedFile({ travels = false } = {}) {
  const nodes = BONES.map(([name, parent, translation]) => ({
    name: `mixamorig:${name}`,
    parent: parent && bone(parent),
    translation,
  }));
  return gltfFile({
    nodes: [...nodes, { mesh: 0, parent: bone('Head') }, { mesh: 1 }],
    meshes: [
      {
        targetNames: SHAPES,
        primitives: [
          { ...square(0.1, [0, 0.1, 0]), targets: SHAPES.map(() => ({ POSITION: repeat([0, 0, 0.01], 4) })) },
        ],
      },
      { primitives: [square(0.1, [0, 0.1, 0])] },
    ],
    clips: [
      { name: 'Armature|Idle', channels: [slide('Hips', [0, 1, 0], [0, 1, 0])] },
      gait('Walking', 1.2, 1, 0, travels),
      gait('Fast Run', 4, 0.6, 0.25, travels),
      { name: 'rise', channels: [slide('Hips', [0, 1, 0], [0, 2, 0])] },
      { name: 'aside', channels: [slide('Hips', [1, 1, 0], [1, 1, 0])] },
      {
        name: 'wave',
        channels: [slide('RightHand', [-0.4, 0.5, 0], [-0.4, 0.5, 0]), slide('Hips', [0, 5, 0], [0, 5, 0])],
      },
    ],
  });
}
