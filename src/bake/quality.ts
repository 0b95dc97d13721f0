import type { Manifest } from '../core/lightmap/manifest.ts';

export type QualityName = Manifest['quality'];

export interface Quality {
  /** Divides the density of texels, on props and on the ground. */
  coarseness: 1 | 2;
  /** Paths from a texel under open sky. */
  paths: number;
  /** Paths from a texel in a room, where light is found by luck. */
  roomPaths: number;
  probePaths: number;
  /** Whether probes look between their directions for the tips of corners. */
  findsTips: boolean;
  /** Shadow rays toward each sun, in a penumbra. */
  sunRays: number;
  /** The most shadow rays from a texel toward lamps and glowing surfaces. */
  sourceRays: number;
  denoisePasses: number;
  /** Neighbours this many standard deviations apart are taken to differ truly, and hardly mix. */
  tolerance: number;
}

export const QUALITIES: Record<QualityName, Quality> = {
  preview: {
    coarseness: 2,
    paths: 2,
    roomPaths: 8,
    probePaths: 12,
    findsTips: false,
    sunRays: 3,
    sourceRays: 6,
    denoisePasses: 8,
    tolerance: 2.5,
  },
  final: {
    coarseness: 1,
    paths: 24,
    roomPaths: 256,
    probePaths: 96,
    findsTips: true,
    sunRays: 24,
    sourceRays: 48,
    denoisePasses: 5,
    tolerance: 1,
  },
};
