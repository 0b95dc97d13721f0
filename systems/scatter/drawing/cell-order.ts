/**
 * A far cell's copies stay in the order of thinning, so that a prefix can be drawn. A nearer one's are sorted from west to
 * east. Drawn that way or backward, whichever starts nearer to the eye, most then come before those that they hide.
 */
import { CELL_CAPACITY } from '../../../src/scatter/pattern.ts';
import { type Cell, COPY_FLOATS } from '../../../src/scatter/place.ts';

/** Metres. Further off, copies are too small for the GPU to skip those that are hidden. */
export const SORTED_RANGE = 600;
const ranks = new Uint8Array(CELL_CAPACITY);
const unsorted = new Float32Array(CELL_CAPACITY * COPY_FLOATS);
const westFirst = (a: number, b: number): number => unsorted[a * COPY_FLOATS] - unsorted[b * COPY_FLOATS];

/** Returns where each copy was before, in an array that the next call uses again. */
export function orderCell({ count, copies }: Cell, sorts: boolean): Uint8Array {
  for (let i = 0; i < count; i++) ranks[i] = i;
  if (!sorts) return ranks;
  unsorted.set(copies);
  ranks.subarray(0, count).sort(westFirst);
  for (let i = 0; i < count; i++)
    for (let k = 0; k < COPY_FLOATS; k++) copies[i * COPY_FLOATS + k] = unsorted[ranks[i] * COPY_FLOATS + k];
  return ranks;
}
