/** The valley's grass, wind, water and light. */
import type { LevelFile } from '../../../src/core/level/level.ts';
import { WATER_LEVEL } from '../sites.ts';

export const look = {
  grass: {
    species: [
      { name: 'meadow grass', share: 70, height: 0.55, rootColor: '#3f6a24', tipColor: '#a9bd4f' },
      {
        name: 'tall grass',
        share: 24,
        height: 0.85,
        bend: 0.5,
        rootColor: '#55762a',
        tipColor: '#d2c56a',
        patchiness: 0.8,
      },
      { name: 'daisy', share: 1.5, height: 0.5, patchiness: 0.9, flower: { color: '#fff6e0', size: 0.05 } },
      { name: 'buttercup', share: 1.2, height: 0.55, patchiness: 0.9, flower: { color: '#f2c63c', size: 0.04 } },
      { name: 'poppy', share: 0.6, height: 0.65, patchiness: 1, flower: { color: '#d8452e', size: 0.06 } },
      { name: 'harebell', share: 0.7, height: 0.6, patchiness: 1, flower: { color: '#8088dd', size: 0.04 } },
    ],
  },
  water: { level: WATER_LEVEL },
  wind: { direction: 70, strength: 0.6 },
  lighting: [
    { name: 'afternoon', sun: { azimuth: 245, elevation: 22 }, emission: 0.2 },
    {
      name: 'dusk',
      sun: { azimuth: 249, elevation: 5, color: '#ff9a5c', intensity: 1.3 },
      sky: { zenith: '#34487a', horizon: '#e8a58c', ground: '#3a3848', intensity: 0.7 },
    },
  ],
} satisfies Partial<LevelFile>;
