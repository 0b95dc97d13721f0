/** The valley's grass, wind, water and light. */
import type { LevelFile } from '../../../src/level/level.ts';
import { WATER_LEVEL } from '../sites.ts';

export const look = {
  grass: {
    density: 72,
    radius: 140,
    threshold: 130,
    species: [
      { name: 'meadow grass', share: 76, height: 0.5, width: 0.04, rootColor: '#326034', tipColor: '#8eae52' },
      {
        name: 'tall grass',
        share: 18,
        height: 0.72,
        bend: 0.45,
        rootColor: '#4c702c',
        tipColor: '#c4b66c',
        patchiness: 0.9,
      },
      { name: 'daisy', share: 1.3, height: 0.46, patchiness: 0.95, flower: { color: '#fff6e0', size: 0.065 } },
      { name: 'poppy', share: 0.7, height: 0.56, patchiness: 1, flower: { color: '#d8452e', size: 0.075 } },
      { name: 'buttercup', share: 0.8, height: 0.5, patchiness: 1, flower: { color: '#f0c828', size: 0.05 } },
    ],
  },
  water: { level: WATER_LEVEL, shallowColor: '#4fa796', deepColor: '#17506e' },
  wind: { direction: 70, strength: 0.6 },
  lighting: [
    {
      name: 'afternoon',
      sun: { azimuth: 245, elevation: 22, color: '#ffd8a2', intensity: 2.6 },
      sky: { zenith: '#5590e0', horizon: '#bfdcf0', ground: '#6f6f48' },
      visibility: 1700,
      bounce: 1.4,
      emission: 0.02,
    },
    {
      name: 'dusk',
      // The sun has left the valley floor, which is blue between the lamps, and still reddens the peaks and clouds.
      sun: { azimuth: 249, elevation: 2, color: '#ff9662', intensity: 1.7 },
      sky: { zenith: '#4874c4', horizon: '#9cb0dc', ground: '#44547c', intensity: 0.78 },
      visibility: 1900,
      exposure: 1.15,
    },
  ],
} satisfies Partial<LevelFile>;
