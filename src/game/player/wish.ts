import { setWish, Walker } from 'highmeadow';

/** Scales the velocity that a walker wishes for in this step, and adds a push to it, in metres a second. */
export function bendWish(walker: number, scale: number, pushX = 0, pushZ = 0): void {
  setWish(walker, Walker.wish[walker * 2] * scale + pushX, Walker.wish[walker * 2 + 1] * scale + pushZ);
}
