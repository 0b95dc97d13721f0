/** Finds the way to a goal, by the navigation mesh. */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import { type App, findPath, positionOf, usePlayer } from 'highmeadow';
import type { Goal } from '../goals.ts';
import { distanceTo } from '../places.ts';

/** Metres within which a goal is pointed at directly, and within which a corner counts as passed. */
export const IN_SIGHT = 32;
const PASSED = 3;

/** Tells where the player should head next. For one who is afloat or aloft, that is straight at the goal. */
export function findTurning(app: App, goal: Goal, onFound: (turning: ReadonlyVec3) => void): void {
  const player = usePlayer(app);
  if (distanceTo(player, goal.position) < IN_SIGHT) return void onFound(goal.position);
  const from = positionOf(vec3.create(), player);
  // To aim past a corner would be to lead the player off the side of a bridge.
  findPath(app, from, goal.approach ?? goal.position, (corners) =>
    onFound(corners.find((corner) => distanceTo(player, corner) > PASSED) ?? goal.position),
  );
}
