/**
 * A leafy crown: clumps, each a solid core under a coat of leaf cards.
 *
 * Cores and cards take their normal and colour from where they lie in the crown, not from the way they face, so the
 * whole shades as a few soft masses. Whatever another clump hides is left out, which keeps overdraw low.
 */

import { vec3 } from 'gl-matrix';
import type { Random } from '../../../src/math/random.ts';
import { clamp, lerp, smoothstep, type Triple } from '../../../src/math/scalar.ts';
import { between, inCube } from '../shared/chance.ts';
import type { MeshBuilder } from '../shared/mesh.ts';
import { type Corner, ellipsoid, type Face, mapCorners, type Shape, warp } from '../shared/shapes.ts';
import {
  add,
  addScaled,
  cross,
  distance,
  length,
  mix,
  mixColors,
  type Pair,
  sphereDirections,
  subtract,
  times,
  unit,
} from '../shared/vectors.ts';

export interface Clump {
  centre: Triple;
  radius: number;
}

export interface Crown {
  clumps: Clump[];
  /** A clump's height over its width. */
  squash: number;
  /** In shade, in the open, and on sunny tops. */
  colors: [string, string, string];
  /** How far each card's tone may stray. A crown that is seen from close by needs more, or its leaves merge. */
  mottle?: number;
}

export interface CrownDetail {
  /** Sides and rows of each core, and its share of the clump's radius. */
  core: Pair;
  coreShare: number;
  /** Metres across a card. */
  cardSize: number;
  /** Card area over the crown's. */
  coverage: number;
}

// biome-ignore format: four corners
const CARD: Pair[] = [[0, 1], [1, 1], [1, 0], [0, 0]];

/** `point` in the frame where `clump` is the unit sphere. */
function within({ squash }: Crown, { centre, radius }: Clump, point: Triple): Triple {
  const [x, y, z] = subtract(point, centre);
  return [x / radius, y / radius / squash, z / radius];
}

function onClump({ squash }: Crown, { centre, radius }: Clump, [x, y, z]: Triple): Triple {
  return add(centre, times([x, y * squash, z], radius));
}

function heartOf({ clumps }: Crown): Triple {
  return times(clumps.map(({ centre }) => centre).reduce(add), 1 / clumps.length);
}

function isBuried(crown: Crown, own: Clump, point: Triple, depth: number): boolean {
  return crown.clumps.some((other) => other !== own && length(within(crown, other, point)) < depth);
}

/** The normal and colour of foliage at `point`, which belongs to `clump`. */
function shading(crown: Crown, clump: Clump, point: Triple): Required<Pick<Corner, 'normal' | 'color'>> {
  const local = within(crown, clump, point);
  const outward = unit(subtract(point, heartOf(crown)));
  const normal = unit(add(mix(outward, unit(local), 0.45), [0, 0.4, 0]));
  const above = add(point, times(normal, clump.radius * 0.5));
  const crowding = crown.clumps.reduce(
    (sum, other) => sum + (other === clump ? 0 : smoothstep(1.5, 0.7, length(within(crown, other, above)))),
    0,
  );
  const light = 0.45 + 0.36 * local[1] + 0.24 * outward[1] + 0.4 * (length(local) - 1) - 0.2 * Math.min(crowding, 1.5);
  const [shade, open, sunny] = crown.colors;
  const color = mixColors(mixColors(shade, open, clamp(light * 2, 0, 1)), sunny, clamp(light * 2 - 1, 0, 1));
  return { normal, color };
}

function core(crown: Crown, clump: Clump, [sides, rows]: Pair, share: number): Shape {
  // Each ball is tipped its own way, so that their poles and facets do not line up.
  const tip = (point: Triple): Triple =>
    vec3.rotateZ([0, 0, 0], point, [0, 0, 0], Math.sin(clump.radius * 50) * 0.6) as Triple;
  const ball = warp(ellipsoid([clump.radius, clump.radius, clump.radius], sides, rows), (point) =>
    onClump(crown, clump, times(unit(tip(point)), share)),
  );
  const shown = ball.filter((face) => !face.every(({ position }) => isBuried(crown, clump, position, share * 0.8)));
  return mapCorners(shown, ({ position }) => shading(crown, clump, position));
}

function cards(crown: Crown, clump: Clump, { cardSize, coverage }: CrownDetail, random: Random): Shape {
  const { mottle = 0.12 } = crown;
  const count = Math.round((coverage * 4 * Math.PI * clump.radius ** 2 * crown.squash) / cardSize ** 2);
  return sphereDirections(count, random() * 6).flatMap((direction): Face[] => {
    const centre = onClump(
      crown,
      clump,
      times(unit(add(direction, times(inCube(random), 0.14))), between(random, 0.86, 1.02)),
    );
    if (isBuried(crown, clump, centre, 0.82)) return [];
    // Tilted well off the surface, so that some show their faces at the outline.
    const facing = unit(add(direction, times(unit(cross(direction, inCube(random))), between(random, 0.25, 1))));
    // They hang roughly upright, because the light in their picture comes from above.
    const across = unit(cross(facing, addScaled([0, -1, 0], inCube(random), 0.5)));
    const down = cross(across, facing);
    const [size, tone] = [cardSize * between(random, 0.85, 1.2), between(random, 1 - mottle, 1 + mottle)];
    const corner = (uv: Pair): Corner => {
      const position = add(centre, add(times(across, (uv[0] - 0.5) * size), times(down, (uv[1] - 0.5) * size)));
      const { normal, color } = shading(crown, clump, mix(centre, position, 0.6));
      // Darker below, so that each card shows against the next, even in shade.
      return { position, uv, normal, color: times(color, tone * lerp(1.28, 0.68, uv[1])) };
    };
    return [CARD.map(corner)];
  });
}

export function addCrown(mesh: MeshBuilder, crown: Crown, detail: CrownDetail, random: Random): void {
  for (const clump of crown.clumps) {
    mesh.add(core(crown, clump, detail.core, detail.coreShare), {
      material: 'foliage',
      tileSize: detail.cardSize * 1.3,
    });
    mesh.add(cards(crown, clump, detail, random), { material: 'leaves' });
  }
}

/** Gathers the clumps into `count` larger ones, round seeds that lie as far apart as can be. */
export function gathered(crown: Crown, count: number): Crown {
  const seeds = crown.clumps.slice(-1);
  const gapTo = (clump: Clump): number => Math.min(...seeds.map((seed) => distance(seed.centre, clump.centre)));
  while (seeds.length < count) seeds.push(crown.clumps.reduce((a, b) => (gapTo(b) > gapTo(a) ? b : a)));
  const larger = seeds.map((seed) => {
    const clumps = crown.clumps.filter((clump) => distance(seed.centre, clump.centre) === gapTo(clump));
    const volume = clumps.reduce((sum, { radius }) => sum + radius ** 3, 0);
    return { centre: heartOf({ ...crown, clumps }), radius: Math.cbrt(volume) * 1.1 };
  });
  return { ...crown, clumps: larger };
}
