import { MAX_ENTITIES } from './store.ts';

/** A column of names or other objects. */
export function objects<T>(): (T | undefined)[] {
  return new Array(MAX_ENTITIES).fill(undefined);
}
