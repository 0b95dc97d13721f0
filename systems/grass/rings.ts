/**
 * Sorts the tiles in view into rings by distance. Each ring is one instanced draw, with as many plants a tile as its
 * inner edge needs; the shader then thins plant by plant, so no ring shows.
 */
import type { TilePool } from './tile-pool.ts';

export const RINGS = 20;
/** How the share of plants kept falls with distance. At 2, every pixel of flat ground would cost the same. */
export const THINNING = 1.8;
const FIRST_EDGE = 4;
const GROWTH = 1.3;

/** Metres from the eye to a ring's inner edge. */
export const RING_EDGES = Float32Array.from({ length: RINGS }, (_, ring) =>
  ring ? FIRST_EDGE * GROWTH ** (ring - 1) : 0,
);

export interface Rings {
  /** The pool's `visible` records, ring by ring. */
  readonly tiles: Float32Array;
  /** Ring `r` holds the tiles from `starts[r]` up to `starts[r + 1]`. */
  readonly starts: Int32Array;
  sort(): void;
}

export function createRings(pool: TilePool): Rings {
  const { visible } = pool;
  const tiles = new Float32Array(visible.length);
  const starts = new Int32Array(RINGS + 1);
  const next = new Int32Array(RINGS + 1);
  return {
    tiles,
    starts,
    sort() {
      starts.fill(0);
      for (let at = 0, ring = 0; at < pool.count * 4; at += 4) {
        while (ring > 0 && visible[at + 2] < RING_EDGES[ring]) ring--;
        while (ring < RINGS - 1 && visible[at + 2] >= RING_EDGES[ring + 1]) ring++;
        visible[at + 3] = ring;
        starts[ring + 1]++;
      }
      for (let ring = 0; ring < RINGS; ring++) starts[ring + 1] += starts[ring];
      next.set(starts);
      for (let at = 0; at < pool.count * 4; at += 4) {
        const to = next[visible[at + 3]]++ * 4;
        for (let k = 0; k < 4; k++) tiles[to + k] = visible[at + k];
      }
    },
  };
}
