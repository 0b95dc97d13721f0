/** Far off, copies are drawn more plainly, and a thick stand as fewer and broader ones. */
import { clamp, lerp, smoothstep } from '../../../src/math/scalar.ts';

/** Pixels across a copy, under which it is lit at its corners, and under which one frame of its impostor will do. */
export const [VERTEX_LIT_PIXELS, PLAIN_PIXELS] = [50, 36];
/** Pixels across a usual copy, under which thinning starts. */
const THINNED_PIXELS = 15;
/** The share that is kept falls by this power of the distance. Those within a band above it are shrinking away. */
export const [THINNING, LEAST_KEPT, THINNING_BAND] = [1.4, 0.08, 0.15];
/** Copies that cover less of the ground than the first would be missed, and are never thinned. */
const [OPEN_COVER, CLOSED_COVER] = [0.08, 0.35];
/** Metres. Beyond the cells that have rows, which are not thinned. */
const NEAREST = 450;

/** The metres at which it starts, for copies that would be so many pixels across at one metre. */
export const thinnedFrom = (pixels: number): number => Math.max(pixels / THINNED_PIXELS, NEAREST);

/** How far a cell is thinned, from 0 to 1, by the share of its ground that its copies cover. */
export const thinningOf = (cover: number): number => smoothstep(OPEN_COVER, CLOSED_COVER, cover);

export const keptShare = (distance: number, from: number, thinning: number): number =>
  distance < from ? 1 : lerp(1, clamp((from / (distance + 1)) ** THINNING, LEAST_KEPT, 1), thinning);
