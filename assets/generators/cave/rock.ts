/** The cave as a field that is negative in rock: the cliff, built out to hide the hole's edge, less the hollow. */
import { createNoise3D } from 'simplex-noise';
import { type Heightfield, heightAt } from '../../../src/ground/heightfield.ts';
import { shareAlong } from '../../../src/import/landscape/surface.ts';
import { hashInt, seededRandom } from '../../../src/math/random.ts';
import { lerp, smoothstep } from '../../../src/math/scalar.ts';
import { smoothMax, smoothMin } from '../shared/curves.ts';
import { span } from '../terrain/grid.ts';
import { COLUMNS, DOMES, floorLevel, ORIGIN, PASSAGE, POOL } from './plan.ts';

export type Field = (x: number, y: number, z: number) => number;

export const noise3: Field = createNoise3D(seededRandom(17));

/** From 0 to 1, and even over each of a jumble of blocks about 1 across: Worley's cells, with their edges rounded. */
function blocks(x: number, y: number, z: number): number {
  let [sum, weights] = [0, 0];
  for (let corner = 0; corner < 27; corner++) {
    const i = Math.floor(x) + (corner % 3) - 1;
    const j = Math.floor(y) + (Math.floor(corner / 3) % 3) - 1;
    const k = Math.floor(z) + Math.floor(corner / 9) - 1;
    const hash = hashInt(hashInt(hashInt(i + 500) + j) + k) >>> 0;
    const squared =
      (i + (hash & 255) / 255 - x) ** 2 +
      (j + 0.3 + ((hash >> 8) & 255) / 640 - y) ** 2 +
      (k + ((hash >> 16) & 255) / 255 - z) ** 2;
    const weight = squared < 2 ? Math.exp(-20 * squared) : 0;
    sum += (weight * (hash >>> 24)) / 255;
    weights += weight;
  }
  return sum / weights;
}

/** Height across the beds of rock, which dip a little. */
export const bedding: Field = (x, y, z) => y + 0.08 * x - 0.05 * z + 0.25 * noise3(x / 7, y / 7, z / 7);

export function floorAt(x: number, z: number): number {
  const shore = span(x - POOL.x, z - POOL.z) / POOL.radius + 0.1 * noise3(x / 3, 9, z / 3);
  const bumps = 0.07 * noise3(x / 2.6, 0, z / 2.6) + 0.025 * noise3(x / 0.8, 3, z / 0.8);
  return floorLevel(x) + bumps - POOL.depth * smoothstep(0.95, 0.45, shore);
}

/** Roughly the metres to the smooth walls of the passage and the chamber, and negative within them. */
function walls(x: number, y: number, z: number): number {
  const height = y - floorLevel(x);
  const arch = (aside: number, halfWidth: number, top: number): number =>
    (span(aside / halfWidth, (height - top * 0.3) / (top * 0.7)) - 1) * Math.min(halfWidth, top * 0.7);
  let passage = Infinity;
  for (let i = 1; i < PASSAGE.length; i++) {
    const [a, b] = [PASSAGE[i - 1], PASSAGE[i]];
    if (Math.abs(a[0] - x) > 8) continue;
    const t = shareAlong(a, b, x, z);
    const aside = span(x - lerp(a[0], b[0], t), z - lerp(a[1], b[1], t));
    passage = Math.min(passage, arch(aside, lerp(a[2], b[2], t), lerp(a[3], b[3], t)));
  }
  let distance = Math.min(passage, 9);
  for (const [atX, atZ, alongX, alongZ, top] of DOMES)
    distance = smoothMin(distance, arch(span(((x - atX) * alongZ) / alongX, z - atZ), alongZ, top), 1.2);
  return distance;
}

/** Negative in the cave's air. */
export const hollow: Field = (x, y, z) => {
  let distance = walls(x, y, z);
  if (distance > 2) return distance;
  const bed = bedding(x, y, z);
  distance +=
    0.95 * (blocks(x / 2.5, bed / 1.15, z / 2.5) - 0.6) +
    0.3 * noise3(x / 4, y / 3, z / 4) +
    0.05 * noise3(x * 1.1, bed * 2, z * 1.1);
  const height = y - floorLevel(x);
  for (const [atX, atZ, waist] of COLUMNS) {
    const radius = waist + 0.075 * (height - 2.1) ** 2 + 0.1 * noise3(x * 1.6, y * 0.35, z * 1.6);
    distance = smoothMax(distance, Math.min(radius, 1.5) - span(x - atX, z - atZ), 0.5);
  }
  return smoothMax(distance, floorAt(x, z) - y, 0.5);
};

export const terrainOver = (ground: Heightfield, x: number, z: number): number =>
  heightAt(ground, x + ORIGIN[0], z + ORIGIN[2]) - ORIGIN[1];

/** The world's x and z of the middle of each of the terrain's cells whose surface passes through the cave's air. */
export function holeCells(ground: Heightfield): [number, number][] {
  const cell = ground.sizeX / (ground.columns - 1);
  const cells = new Map<string, [number, number]>();
  for (let x = -11.95; x < 10; x += 0.1)
    for (let z = -5.95; z < 6; z += 0.1) {
      const y = terrainOver(ground, x, z);
      if (y < floorAt(x, z) + 0.1 || hollow(x, y, z) > 0.1) continue;
      const middle = [x + ORIGIN[0], z + ORIGIN[2]].map((at) => (Math.floor(at / cell) + 0.5) * cell) as [
        number,
        number,
      ];
      cells.set(`${middle}`, middle);
    }
  return [...cells.values()];
}

/** Negative within the rock that covers the hole's edge, behind the arch. Away from the hole, it sinks into the cliff. */
export function portal(ground: Heightfield): Field {
  const holes = holeCells(ground);
  return (x, y, z) => {
    if (x > 16) return -2;
    let fromHole = Infinity;
    for (const [atX, atZ] of holes) fromHole = Math.min(fromHole, span(x + ORIGIN[0] - atX, z + ORIGIN[2] - atZ));
    const reach = lerp(1.5, -1.2, smoothstep(2, 4.5, fromHole));
    const around = [
      terrainOver(ground, x + reach, z),
      terrainOver(ground, x, z + reach * 0.7),
      terrainOver(ground, x, z - reach * 0.7),
      terrainOver(ground, x, z),
    ];
    const top = reach > 0 ? Math.max(...around) : Math.min(...around);
    return Math.max((y - top - reach * (reach > 0 ? 0.08 : 0.5)) * 0.4, -2);
  };
}
