/** Rocks, chiselled from the solid: each stone is what a set of planes leaves, with its edges chamfered up close. */

import { quat, vec3 } from 'gl-matrix';
import type { Random } from '../../../src/math/random.ts';
import { seededRandom } from '../../../src/math/random.ts';
import { lerp, smoothstep, TAU, type Triple } from '../../../src/math/scalar.ts';
import { between, inCube, jitter, pick } from '../shared/chance.ts';
import { MeshBuilder } from '../shared/mesh.ts';
import { mapCorners, polygon, type Shape } from '../shared/shapes.ts';
import {
  add,
  cross,
  distance,
  dot,
  mix,
  mixColors,
  type Pair,
  polar,
  samples,
  sphereDirections,
  subtract,
  times,
  unit,
} from '../shared/vectors.ts';

interface Plane {
  normal: Triple;
  offset: number;
}

/** A stone's centre and half sizes, and the degrees by which it leans about X, Y and Z. */
type Stone = [centre: Triple, size: Triple, lean?: Triple];

export interface Rock {
  stones: Stone[];
  /** Flat-topped beds with sheer sides, rather than rounded lumps. */
  bedded: boolean;
  /** Metres from one bed to the next, roughly. */
  bed?: number;
}

/** Metres from an outcrop's origin to its top. */
export const OUTCROP_HEIGHT = 16;

// biome-ignore format: a few rows for each rock
export const ROCKS = {
  'boulder-round': { bedded: false, stones: [[[0, 0.45, 0], [1.15, 0.95, 0.95]], [[1.15, 0.1, 0.55], [0.5, 0.45, 0.45]]] },
  'boulder-flat': { bedded: true, stones: [[[0, 0.1, 0], [1.6, 0.55, 1.15]], [[-0.35, 0.65, -0.1], [1, 0.32, 0.8]]] },
  'boulder-tall': {
    bedded: false,
    stones: [[[0, 0.9, 0], [0.85, 1.6, 0.75]], [[-0.85, 0.3, 0.3], [0.65, 0.8, 0.6]], [[0.7, 0.05, 0.65], [0.4, 0.4, 0.4]]],
  },
  'outcrop-wall': {
    bedded: true, bed: 6,
    stones: [[[-2.4, 6, -0.8], [3.6, 10, 3.6]], [[2.6, 5, -0.6], [3, 9.4, 3.4], [0, 0, 4]], [[0.4, 2.4, 1.8], [2.6, 6.4, 2.4], [-5, 0, -4]], [[-4, 0.6, 2], [2.2, 4.4, 2], [-7, 0, -9]]],
  },
  'outcrop-stack': {
    bedded: true, bed: 4.5,
    stones: [[[0, 6, -0.8], [3.9, 10, 3.7]], [[-2.8, 4, 1], [2.2, 7.6, 2.4], [-3, 0, -5]], [[2.2, 1.4, 1.9], [2.5, 5, 2.2], [-6, 0, 7]]],
  },
  'outcrop-slabs': {
    bedded: true, bed: 14,
    stones: [
      [[0.4, 6, -1], [3, 10, 3.2], [-3, 0, -5]], [[-3.2, 4.6, -0.2], [2, 9.4, 3], [-4, 0, -8]], [[3.8, 3.6, -0.2], [1.9, 9, 2.8], [-4, 0, -3]],
      [[-1, 2.4, 1.8], [1.9, 7.6, 1.7], [-7, 0, -7]], [[2, 0, 2.4], [1.7, 5.2, 1.5], [-10, 0, -4]],
    ],
  },
  // In the cave's frame. Two jambs lean together under a fallen slab, and crags fill the cleft above them.
  'cave-arch': {
    bedded: true, bed: 5,
    stones: [
      [[-3.4, 1.6, -4.9], [3.6, 5, 2.3], [13, 0, 0]], [[-3, 1.4, 4.9], [3.6, 5, 2.4], [-10, 0, 0]], [[-2.6, 6, 0.2], [4, 1.35, 5.6], [7, 0, 0]],
      [[0.6, 10, -3.6], [3.6, 5, 3.6], [4, 0, -5]], [[1.2, 9.4, 3.4], [3.4, 4.4, 3.4], [-3, 0, -6]], [[4.4, 14.6, 0], [3.2, 5.2, 4], [0, 0, -4]],
      [[-5, 5.4, -8.2], [2.9, 5.6, 2.7], [8, 0, -12]], [[-1.6, 9.6, -7.4], [2.6, 5.4, 2.6], [6, 0, -8]], [[-4.4, 3.6, 8.6], [2.8, 5.4, 2.6], [-7, 0, -14]],
      [[-7.2, 0.6, -5.6], [1.7, 2.7, 1.7], [8, 0, -10]], [[-6.8, 0, 6.2], [1.6, 2.6, 1.9], [-6, 0, -12]],
    ],
  },
} satisfies Record<string, Rock>;

function clip(points: Triple[], { normal, offset }: Plane): Triple[] {
  return points.flatMap((a, i) => {
    const b = points[(i + 1) % points.length];
    const [overA, overB] = [dot(a, normal) - offset, dot(b, normal) - offset];
    return [...(overA <= 0 ? [a] : []), ...(overA * overB < 0 ? [mix(a, b, overA / (overA - overB))] : [])];
  });
}

/** What the other planes leave of each one. */
function facets(planes: Plane[]): Triple[][] {
  return planes.map((plane) => {
    const across = unit(cross(plane.normal, [0.3, 0.5, 0.8]));
    const up = cross(plane.normal, across);
    const sheet = [across, up, times(across, -1), times(up, -1)].map((way) =>
      add(times(plane.normal, plane.offset), times(way, 99)),
    );
    return planes.filter((other) => other !== plane).reduce(clip, sheet);
  });
}

function chamfers(planes: Plane[], depth: number): Plane[] {
  const faces = facets(planes);
  return planes.flatMap((a, i) =>
    planes.slice(0, i).flatMap((b, j) => {
      const edge = faces[i].filter((point) => faces[j].some((other) => distance(point, other) < 1e-4));
      const sharpness = 1 - dot(a.normal, b.normal);
      if (edge.length < 2 || sharpness < 0.5) return [];
      const normal = unit(add(a.normal, b.normal));
      return [{ normal, offset: dot(edge[0], normal) - depth * sharpness }];
    }),
  );
}

function cuts(size: Triple, bedded: boolean, random: Random): Plane[] {
  const sides = Array.from({ length: 8 }, (_, i) =>
    polar(((i + random() * 0.7) / 8) * TAU, 1, between(random, -0.05, 0.3)),
  );
  const shoulders = [0, 2, 4].map((angle) => polar(angle + random(), 1, 0.9));
  const directions: Triple[] = bedded
    ? [...sides, ...shoulders, [0, 1, 0], [0, -1, 0]]
    : sphereDirections(15, random() * TAU);
  return directions.map((direction) => {
    const [x, y, z] = add(direction, times(inCube(random), bedded ? 0.08 : 0.25));
    const stretched: Triple = [x / size[0], y / size[1], z / size[2]];
    const normal = unit(stretched);
    const reach = between(random, 0.8, 1) * (bedded ? 1.1 + 0.5 * Math.abs(y) * Math.hypot(x, z) : Math.hypot(x, y, z));
    return { normal, offset: reach / dot(stretched, normal) };
  });
}

/**
 * A tall stone as a stack of beds, each weathered back from the stone's sides by its own amounts, which leaves ledges
 * and lines of shadow. A low stone is one bed.
 */
function bedsOf(planes: Plane[], halfHeight: number, bed: number, random: Random): Plane[][] {
  const count = Math.round((halfHeight * 2) / bed);
  if (count < 2) return [planes];
  const dip = unit([0.14, 1, -0.06]);
  const joints = samples(count, (t) => lerp(-halfHeight, halfHeight, t) + jitter(random, bed * 0.38));
  return joints.slice(1).map((top, i) => [
    ...planes.map(({ normal, offset }) => ({
      normal,
      offset: offset - (Math.abs(normal[1]) < 0.6 ? 0.1 * i + 0.6 * random() ** 2.5 : 0),
    })),
    ...(i > 0 ? [{ normal: times(dip, -1), offset: -joints[i] }] : []),
    ...(i < count - 1 ? [{ normal: dip, offset: top }] : []),
  ]);
}

/** Knocks off `count` of the corners that `planes` leave, up to `depth` metres in. */
function chips(planes: Plane[], count: number, depth: number, random: Random): Plane[] {
  const faces = facets(planes);
  const corners = faces.flat();
  return Array.from({ length: count }, () => {
    const corner = pick(random, corners);
    const meeting = planes.filter((_, i) => faces[i].some((point) => distance(point, corner) < 1e-4));
    const normal = unit(meeting.map((plane) => times(plane.normal, between(random, 0.3, 1))).reduce(add));
    return { normal, offset: dot(corner, normal) - depth * between(random, 0.4, 1) };
  });
}

/** A boulder in two, along a leaning crack. One half has slipped, which leaves a step. */
function split(planes: Plane[], radius: number, random: Random): Plane[][] {
  const normal = unit(polar(random() * TAU, 1, between(random, 0.3, 0.9)));
  const offset = radius * between(random, 0.1, 0.3);
  const slipped = planes.map((plane) => ({ ...plane, offset: plane.offset - radius * between(random, 0.03, 0.16) }));
  return [
    [...planes, { normal, offset }],
    [...slipped, { normal: times(normal, -1), offset: -offset }],
  ];
}

/** Each bed's tone lies between these. */
const COOL: Triple = [0.78, 0.82, 0.88];
const WARM: Triple = [1, 0.96, 0.88];

/** Multiplies the terrain's rock: cool below, warm above, with moss on what faces the sky. */
function stoneColor(position: Triple, normal: Triple, height: number): Triple {
  const bare = mixColors('#dce2ea', '#fffcf6', smoothstep(-0.2, 0.8, (0.7 * position[1]) / height + 0.35 * normal[1]));
  const patch = Math.sin((position[0] * 5) / height + 1) * Math.cos((position[2] * 4) / height);
  return mixColors(bare, '#c4f070', 0.85 * smoothstep(0.62, 1, normal[1] + 0.3 * patch));
}

/** Projected along the nearest axis, as the terrain's is, so that beds and cracks run on from one face to the next. */
function projected([x, y, z]: Triple, normal: Triple): Pair {
  const [east, up, south] = normal.map(Math.abs);
  return up > Math.max(east, south) ? [x, z] : [east > south ? z : x, -y];
}

/** One convex piece of a rock. The faces that `worn` cuts are paler. */
interface Piece {
  centre: Triple;
  planes: Plane[];
  worn: Plane[];
  tone: Triple;
}

function contains({ centre, planes, worn }: Piece, point: Triple): boolean {
  return [...planes, ...worn].every(({ normal, offset }) => dot(subtract(point, centre), normal) < offset + 1e-4);
}

/** The faces of `piece` that none of `all` hides. It darkens toward the crack beneath it. */
function hewn(piece: Piece, all: Piece[]): Shape {
  const { centre, tone } = piece;
  const planes = [...piece.planes, ...piece.worn];
  const faces = facets(planes).map((points) => points.map((point) => add(point, centre)));
  const heights = faces.flat().map(([, y]) => y);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  return faces.flatMap((points, i) => {
    const isHidden = all.some((other) => other !== piece && points.every((point) => contains(other, point)));
    if (points.length < 3 || isHidden) return [];
    const wear = i < piece.planes.length ? 1 + 0.08 * Math.sin(i * 5) : 1.12;
    // An overhang is lit as the sides round it are, or from afar it would be a black gash.
    const isOverhang = planes[i].normal[1] < -0.8;
    return mapCorners(polygon(points), ({ position }) => ({
      normal: isOverhang ? unit([position[0] - centre[0], -1.5, position[2] - centre[2]]) : planes[i].normal,
      uv: projected(add(position, times(centre, 2.3)), planes[i].normal),
      color: times(tone, wear * lerp(0.8, 1.1, (position[1] - low) / (high - low))),
    }));
  });
}

function leaning(planes: Plane[], [x, y, z]: Triple): Plane[] {
  const turn = quat.fromEuler(quat.create(), x, y, z);
  return planes.map(({ normal, offset }) => ({
    normal: vec3.transformQuat([0, 0, 0], normal, turn) as Triple,
    offset,
  }));
}

export function rock({ stones, bedded, bed = Infinity }: Rock, random: Random): MeshBuilder[] {
  const [near, far]: Piece[][] = [[], []];
  for (const [centre, size, lean = [0, 0, 0] as Triple] of stones) {
    const outline = leaning(cuts(size, bedded, random), lean);
    const weather = seededRandom(random() * 2 ** 32);
    const radius = Math.min(...size);
    const beds = bedsOf(outline, size[1], bed, weather);
    const isCrag = bed < Infinity;
    for (const whole of !isCrag && radius > 0.5 ? split(outline, radius, weather) : beds) {
      const count = isCrag ? 3 : Math.round(radius * 9);
      const planes = [...whole, ...chips(whole, count, radius * 0.2, weather)];
      // Crags have edges enough without chamfers.
      const worn = isCrag ? [] : chamfers(planes, 0.03 + 0.04 * radius);
      near.push({ centre, planes, worn, tone: mix(COOL, WARM, weather()) });
    }
    far.push({ centre, planes: outline, worn: [], tone: mix(COOL, WARM, 0.5) });
  }
  const height = Math.max(...stones.map(([centre, size]) => centre[1] + size[1]));
  const color = (position: Triple, normal: Triple): Triple => stoneColor(position, normal, height);
  const paint = { material: 'stone', color, tileSize: height > 4 ? 6 : 4.1 };
  return [near, far].map((pieces) =>
    new MeshBuilder().add(
      pieces.flatMap((piece) => hewn(piece, pieces)),
      paint,
    ),
  );
}
