/**
 * Measures how near a probe the walls are, in the 26 directions that src/core/lightmap/probes.ts blends between.
 *
 * The blend is exact for a flat wall, but overlooks the tip of a corner that lies between directions, and would light
 * the room behind it. So more rays go between, and where one is stopped short, the directions round it are drawn in.
 */
import { PROBE_SPACING } from '../../core/lightmap/cells.ts';
import { PROBE, WALL_SCALE } from '../../core/lightmap/probes.ts';
import { CUTOUT } from '../scene/scene.ts';
import type { Caster } from './caster.ts';
import { Vector } from './sampling.ts';

/** Walls are looked for this many times as far as the neighbouring probes. */
const REACH = 1.5;
/** A tip counts as no nearer than 1 over this, or a post beside a probe would blind it to half a room. */
const NEAREST_TIP = 3;
const MIDDLE = PROBE.isOpen - PROBE.walls;

/** The points of a grid that fills the cube from -1 to 1, X changing fastest. */
function cubeGrid(side: number): number[][] {
  const coordinates = (i: number): number[] => [1, side, side * side].map((stride) => Math.floor(i / stride) % side);
  return Array.from({ length: side ** 3 }, (_, i) => coordinates(i).map((step) => (2 * step) / (side - 1) - 1));
}

const DIRECTIONS = cubeGrid(3);
/** The rays halfway between, each with the three directions that it is a blend of, and the share of each. */
const BETWEEN = cubeGrid(5)
  .filter((offset) => offset.some((value) => Math.abs(value) === 1) && !offset.every(Number.isInteger))
  .map((offset) => {
    const axes = [0, 1, 2].sort((a, b) => Math.abs(offset[b]) - Math.abs(offset[a]));
    const steps = axes.map((axis) => (offset[axis] < 0 ? -1 : 1) * 3 ** axis);
    const sides = steps.map((_, i) => steps.slice(0, i + 1).reduce((sum, step) => sum + step, MIDDLE));
    const shares = axes.map((axis, i) => Math.abs(offset[axis]) - (i < 2 ? Math.abs(offset[axes[i + 1]]) : 0));
    return { offset, sides, shares };
  });

const direction = new Vector();

/** Returns the probe's 27 bytes of walls. */
export function measureWalls(caster: Caster, point: Vector, findsTips: boolean): number[] {
  const nearnessAlong = (offset: number[], reach: number): number =>
    caster.findNearest(point, direction.read(offset, 0).scale(PROBE_SPACING), reach, CUTOUT)
      ? 1 / caster.hit.distance
      : 0;
  const nearness = DIRECTIONS.map((offset, i) => (i === MIDDLE ? 0 : nearnessAlong(offset, REACH)));
  for (const { offset, sides, shares } of findsTips && nearness.some(Boolean) ? BETWEEN : []) {
    const blend = sides.reduce((sum, side, i) => sum + shares[i] * nearness[side], 0);
    const lack = Math.min(nearnessAlong(offset, 1), NEAREST_TIP) - blend;
    const norm = shares.reduce((sum, share) => sum + share * share, 0);
    for (let i = 0; i < 3 && lack > 0; i++) nearness[sides[i]] += (lack * shares[i]) / norm;
  }
  return nearness.map((value, i) => (i === MIDDLE ? 1 : Math.min(Math.round(WALL_SCALE * Math.sqrt(value)), 255)));
}
