/**
 * The same helpers as in store.ts and fields.ts, for columns that take memory only for the entity numbers in use.
 * Each access costs about a nanosecond more, and WebGL refuses them. So Transform, Character and Animator, which a crowd
 * of thousands reads each frame, do without.
 */
import { fieldsIn } from './fields.ts';
import { growingColumn } from './room.ts';

export const floats = (width = 1): Float32Array => growingColumn(Float32Array, width);
export const ints = (width = 1): Int32Array => growingColumn(Int32Array, width);
export const bytes = (width = 1): Uint8Array => growingColumn(Uint8Array, width);
export const field = fieldsIn({ floats, ints, bytes });
