/** Components are columns of typed arrays, indexed by entity. A vector takes `width` places from `entity * width`. */
import { growingList, MAX_ENTITIES } from './room.ts';

export { MAX_ENTITIES };

/** A column of 32-bit floats, `width` for each entity. */
export function floats(width = 1): Float32Array {
  return new Float32Array(MAX_ENTITIES * width);
}

/** A column of 32-bit whole numbers. */
export function ints(width = 1): Int32Array {
  return new Int32Array(MAX_ENTITIES * width);
}

/** A column of whole numbers from 0 to 255. */
export function bytes(width = 1): Uint8Array {
  return new Uint8Array(MAX_ENTITIES * width);
}

/** A column of names or other objects. */
export function objects<T>(): (T | undefined)[] {
  return growingList();
}

/** Copies one entity's vector out of a column. As many numbers are read as `out` holds. */
export function readVector<T extends { length: number; [i: number]: number }>(
  out: T,
  column: Float32Array,
  entity: number,
): T {
  const { length } = out;
  // A loop that has met plain arrays as well as typed ones allocates for each number that it copies.
  if (Array.isArray(out)) return Object.assign(out, column.subarray(entity * length, (entity + 1) * length));
  for (let k = 0; k < length; k++) out[k] = column[entity * length + k];
  return out;
}

/** Writes one entity's vector into a column. */
export function writeVector(column: Float32Array, entity: number, vector: ArrayLike<number>): void {
  column.set(vector, entity * vector.length);
}
