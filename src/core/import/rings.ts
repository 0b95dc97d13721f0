/** Stands any number of things in ever wider rings round the start, in time that grows only with their number. */
import { TAU } from '../math.ts';
import type { Job } from './job.ts';
import { fieldOf, GAP, groundUnder, type Plot, plotsNear } from './plots.ts';

/** After so many spots running are taken, wet or off the ground, there may be no other kind, and any will do. */
const MOST_TRIES = 50_000;

/** The first ring's inside is `from` metres away. */
export async function openRings(job: Job, from: number): Promise<NonNullable<Job['rings']>> {
  const { start, water } = job.level;
  const field = await fieldOf(job);
  const [startX, , startZ] = start.position;
  const nearEdge = ({ x, z, radius }: Plot): number => Math.hypot(x - startX, z - startZ) - radius;
  let others = (await plotsNear(job, Infinity)).sort((a, b) => nearEdge(a) - nearEdge(b));
  const ring = { inside: from, width: 0, angle: 0 };
  let tries = 0;

  function isFree(x: number, z: number, radius: number): boolean {
    for (const other of others) {
      if (nearEdge(other) > ring.inside + radius * 2 + GAP) break;
      if (Math.hypot(other.x - x, other.z - z) < other.radius + radius + GAP) return false;
    }
    const isOnGround = Math.abs(x) + radius <= field.sizeX / 2 && Math.abs(z) + radius <= field.sizeZ / 2;
    return isOnGround && !(water && groundUnder(field, { x, z, radius }).low < water.level);
  }

  return (radius) => {
    for (;;) {
      const distance = ring.inside + radius + GAP / 2;
      const arc = 2 * Math.asin((radius + GAP / 2) / distance);
      if (ring.angle + arc > TAU) {
        Object.assign(ring, { inside: ring.inside + ring.width, width: 0, angle: 0 });
        others = others.filter((other) => nearEdge(other) + other.radius * 2 + GAP > ring.inside);
        continue;
      }
      const bearing = ring.angle + arc / 2;
      const [x, z] = [startX + Math.sin(bearing) * distance, startZ + Math.cos(bearing) * distance];
      ring.angle += arc;
      ring.width = Math.max(ring.width, radius * 2 + GAP);
      if (tries === MOST_TRIES) return { x, z };
      tries = isFree(x, z, radius) ? 0 : tries + 1;
      if (tries === 0) return { x, z };
    }
  };
}
