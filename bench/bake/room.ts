/** A coloured room with a window, lit by sun, sky, a lamp and a glowing panel. Both renderers are built from this. */
import { box, quad } from '../../test/support/bake.ts';

const WHITE = [0.73, 0.73, 0.73];

/** 4 x 3 x 4 m, standing at the origin. Faces look inward; the +Z wall has a window of 2 x 1.4 m. */
export const parts = [
  { quads: [quad([-2, 0, -2], [0, 0, 4], [4, 0, 0])], color: WHITE },
  { quads: [quad([-2, 3, -2], [4, 0, 0], [0, 0, 4])], color: WHITE },
  { quads: [quad([-2, 0, -2], [4, 0, 0], [0, 3, 0])], color: [0.15, 0.25, 0.65] },
  { quads: [quad([-2, 0, -2], [0, 3, 0], [0, 0, 4])], color: [0.65, 0.08, 0.06] },
  { quads: [quad([2, 0, -2], [0, 0, 4], [0, 3, 0])], color: [0.12, 0.5, 0.12] },
  {
    quads: [
      quad([-2, 0, 2], [0, 1, 0], [4, 0, 0]),
      quad([-2, 2.4, 2], [0, 0.6, 0], [4, 0, 0]),
      quad([-2, 1, 2], [0, 1.4, 0], [1, 0, 0]),
      quad([1, 1, 2], [0, 1.4, 0], [1, 0, 0]),
    ],
    color: WHITE,
  },
  { quads: box([-1.25, 0, -1.25], [-0.25, 1.5, -0.25]).toSpliced(2, 1), color: [0.75, 0.6, 0.2] },
  { quads: [quad([0.5, 2.9, -1], [0.75, 0, 0], [0, 0, 0.75])], color: [0, 0, 0], emission: [3, 4, 5] },
].map((part) => ({ ...part, doubleSided: true }));

export const lighting = {
  name: 'day',
  sun: { azimuth: 160, elevation: 35, color: '#ffe2b8', intensity: 2.4, radius: 1 },
  sky: { zenith: '#9cc0f0', horizon: '#9cc0f0', ground: '#9cc0f0' },
};

export const lamp = { position: [1, 1.6, 0.6], color: '#ffb866', intensity: 0.5, radius: 0.05 };
