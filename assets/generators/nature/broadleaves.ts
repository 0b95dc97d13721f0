/** Broadleaved trees and bushes: a drawn crown, and a trunk that forks to reach each clump of it. */

import type { Random } from '../../../src/math/random.ts';
import { lerp, TAU, type Triple } from '../../../src/math/scalar.ts';
import { between, inCube } from '../shared/chance.ts';
import { MeshBuilder } from '../shared/mesh.ts';
import { type Shape, tube } from '../shared/shapes.ts';
import { add, distance, mix, mixColors, polar, samples, times } from '../shared/vectors.ts';
import { addCrown, type Clump, type Crown, gathered } from './crown.ts';

/** A ring of clumps: how many, how far from the trunk, how high, and the radius of each. */
type Tier = [count: number, reach: number, y: number, radius: number];

export interface Broadleaf extends Omit<Crown, 'clumps'> {
  tiers: Tier[];
  cardSize: number;
  /** `lean` is the metres by which the top stands downwind of the foot. */
  trunk?: { radius: number; lean: number; material: string; color: string };
}

type Trunk = NonNullable<Broadleaf['trunk']>;

const OAK_BARK = { material: 'bark', color: '#92785c' };

// biome-ignore format: a few rows for each tree
export const BROADLEAVES = {
  oak: {
    tiers: [[6, 3.7, 5.6, 2.1], [4, 2.3, 7.9, 2.3], [1, 0.4, 9.7, 2.2]], squash: 0.78, cardSize: 1.25, mottle: 0.18,
    colors: ['#487444', '#668c3e', '#9cb04e'], trunk: { ...OAK_BARK, radius: 0.46, lean: 0.9 },
  },
  elm: {
    tiers: [[3, 2.2, 5.4, 1.9], [4, 2.4, 8, 2.1], [3, 1.5, 10.7, 2], [1, 0.3, 12.8, 1.8]], squash: 0.9, cardSize: 1.25, mottle: 0.18,
    colors: ['#427048', '#5c8640', '#8ea94e'], trunk: { ...OAK_BARK, radius: 0.38, lean: 0.6 },
  },
  beech: {
    tiers: [[4, 4.6, 12.5, 2.1], [5, 4, 16, 2.2], [4, 2.6, 19.4, 2.2], [1, 0.3, 22, 2.1]], squash: 0.5, cardSize: 1.6, mottle: 0.25,
    colors: ['#5c8a3c', '#7ca43c', '#acc04c'], trunk: { material: 'bark', color: '#bcac90', radius: 0.56, lean: 0.9 },
  },
  birch: {
    tiers: [[3, 1.7, 4.4, 0.95], [4, 1.6, 6, 1.1], [3, 1.3, 7.7, 1.1], [2, 0.7, 9.2, 0.95], [1, 0.2, 10.5, 0.8]], squash: 1.1, cardSize: 0.85, mottle: 0.3,
    colors: ['#84742c', '#b49434', '#ccb44c'], trunk: { material: 'birchBark', color: '#e4decf', radius: 0.18, lean: 0.8 },
  },
  'lone-tree': {
    tiers: [[6, 9, 9.6, 3.8], [4, 5.4, 13.4, 4.2], [2, 2, 16.4, 3.8]], squash: 0.64, cardSize: 2.2, mottle: 0.18,
    colors: ['#ab5230', '#c87832', '#dca244'], trunk: { ...OAK_BARK, radius: 1.25, lean: 2.4 },
  },
  bush: {
    tiers: [[3, 0.75, 0.5, 0.75], [1, 0.1, 1, 0.8]], squash: 0.85, cardSize: 0.56, mottle: 0.34,
    colors: ['#2a523a', '#527f3c', '#96ae50'],
  },
} satisfies Record<string, Broadleaf>;

const topOf = ({ tiers }: Broadleaf): number => tiers[tiers.length - 1][2];

/** The trunk's centre at height `y`: a lean with a slight S in it. */
function spine(tree: Broadleaf, y: number): Triple {
  const [t, lean] = [y / topOf(tree), tree.trunk?.lean ?? 0];
  return [lean * (t * t + 0.3 * Math.sin(t * TAU) * Math.min(t * 4, 1)), y, lean * 0.3 * Math.sin(t * 5) * t];
}

function clumpsOf(tree: Broadleaf, random: Random): Clump[] {
  return tree.tiers.flatMap(([count, reach, y, radius], tier) =>
    Array.from({ length: count }, (_, i) => {
      const angle = ((i + between(random, -0.2, 0.2)) / count) * TAU + tier * 1.1;
      const offset = polar(angle, reach * between(random, 0.8, 1.2), radius * between(random, -0.4, 0.4));
      return { centre: add(spine(tree, y), offset), radius: radius * between(random, 0.8, 1.15) };
    }),
  );
}

function curve(from: Triple, via: Triple, to: Triple, segments: number): Triple[] {
  return samples(segments, (t) => mix(mix(from, via, t), mix(via, to, t), t));
}

function stem(tree: Broadleaf, { radius }: Trunk, segments: number, sides: number): Shape {
  const rise = (t: number): number => t ** 1.6;
  const path = samples(segments, (t) => spine(tree, lerp(-0.8, topOf(tree), rise(t))));
  return tube(path, (t) => radius * (1.05 - 0.9 * rise(t) + 0.5 * Math.exp(-rise(t) * 14)), sides);
}

function limbs(
  tree: Broadleaf,
  { radius }: Trunk,
  clumps: Clump[],
  segments: number,
  sides: number,
  random: Random,
): Shape {
  return clumps.flatMap(({ centre }) => {
    // A bough rises about as far as it reaches, so a tall tree has a clean bole.
    const rise = Math.min(distance(centre, spine(tree, centre[1])) + 1.2, centre[1] * 0.55);
    const fork = spine(tree, centre[1] - rise * between(random, 0.75, 1.15));
    const elbow = add(mix(fork, centre, 0.55), times(add(inCube(random), [0, -1.1, 0]), distance(fork, centre) * 0.15));
    const girth = radius * (0.66 - 0.6 * (fork[1] / topOf(tree)));
    return tube(curve(fork, elbow, centre, segments), (t) => girth * (1 - 0.72 * t), sides);
  });
}

function roots({ radius }: Trunk, random: Random): Shape {
  return [0, 1, 2, 3, 4].flatMap((i) => {
    const angle = ((i + random() * 0.5) / 5) * TAU;
    const tip = polar(angle + 0.3, radius * between(random, 2.8, 3.8), -radius * 0.5);
    const path = curve(polar(angle, radius * 0.35, radius * 2.6), polar(angle, radius * 0.8, radius * 0.1), tip, 3);
    return tube(path, (t) => radius * lerp(0.56, 0.2, t), 5);
  });
}

export function broadleaf(tree: Broadleaf, random: Random): MeshBuilder[] {
  const crown = { ...tree, clumps: clumpsOf(tree, random) };
  const [near, middle, far] = [new MeshBuilder(), new MeshBuilder(), new MeshBuilder()];
  const { trunk, cardSize } = tree;
  if (trunk) {
    const color = ([, y]: Triple): Triple => {
      const mossy = mixColors(trunk.color, '#5f7038', 0.6 * Math.exp(-Math.max(y, 0) / (trunk.radius * 2)));
      return times(mossy, 1 - 0.5 * Math.max(y / topOf(tree), 0));
    };
    const paint = { material: trunk.material, color, smooth: 100, tileSize: trunk.radius * 3 };
    const lowest = crown.clumps.slice(0, tree.tiers[0][0]);
    near.add(
      [
        ...stem(tree, trunk, 9, 9),
        ...limbs(tree, trunk, crown.clumps.slice(0, -1), 4, 5, random),
        ...roots(trunk, random),
      ],
      paint,
    );
    middle.add([...stem(tree, trunk, 4, 5), ...limbs(tree, trunk, lowest, 1, 3, random)], paint);
    far.add(stem(tree, trunk, 1, 3), { ...paint, material: 'foliage' });
  }
  addCrown(near, crown, { core: [7, 5], coreShare: 0.74, cardSize, coverage: 1.75 }, random);
  addCrown(middle, crown, { core: [4, 3], coreShare: 0.7, cardSize: cardSize * 1.65, coverage: 1.5 }, random);
  const masses = gathered(crown, Math.min(3, crown.clumps.length >> 1));
  addCrown(far, masses, { core: [4, 2], coreShare: 0.75, cardSize: cardSize * 3.3, coverage: 1.4 }, random);
  return [near, middle, far];
}
