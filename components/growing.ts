/**
 * The same helpers as in store.ts and fields.ts, for columns that take memory only for the entity numbers in use.
 * They cost about a nanosecond more to read, and WebGL refuses them, so what a crowd reads each frame is not among them.
 */
import { fieldsIn } from './fields.ts';
import { growingColumn } from './room.ts';

export const floats = (width = 1): Float32Array => growingColumn(Float32Array, width);
export const ints = (width = 1): Int32Array => growingColumn(Int32Array, width);
export const bytes = (width = 1): Uint8Array => growingColumn(Uint8Array, width);
export const field = fieldsIn({ floats, ints, bytes });
