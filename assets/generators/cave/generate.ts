/** Writes the valley's cave, which is fitted to its cliff, and the mask of the hole that leads into it. */
import { encode } from 'fast-png';
import { columnAt, type Heightfield, rowAt } from '../../../src/ground/heightfield.ts';
import { seededRandom } from '../../../src/math/random.ts';
import { lerp, smoothstep, type Triple } from '../../../src/math/scalar.ts';
import { natureDocument } from '../nature/document.ts';
import { smoothMax } from '../shared/curves.ts';
import { writeAsset } from '../shared/files.ts';
import { encodeGlb } from '../shared/glb.ts';
import { MeshBuilder } from '../shared/mesh.ts';
import { faceNormal, type Shape } from '../shared/shapes.ts';
import { add, addScaled, mix, mixColors, type Pair, times, unit } from '../shared/vectors.ts';
import { readGround } from '../terrain/heightmap.ts';
import { addCrystals, addDripstones, addGlowWorms, addMushrooms } from './growths.ts';
import { type Isosurface, isosurface, simplified } from './isosurface.ts';
import { HOLE_MASK, MODEL, POOL } from './plan.ts';
import { bedding, type Field, floorAt, holeCells, hollow, noise3, portal, terrainOver } from './rock.ts';

type Vertex = { position: Triple; normal: Triple };

const SEED = 170;
/** Metres: between the field's samples, and that one repeat of the rock's picture covers. */
const [STEP, TILE] = [0.26, 6];
const TRIANGLES = { near: 11_000, far: 300 };
/** Metres in that can be seen from afar. */
const SEEN_FROM_AFAR = 15;

const MATERIALS = {
  stone: { albedo: '../terrain/rock-albedo.webp', normal: '../terrain/rock-normal.webp', roughness: 0.75 },
  gravel: { albedo: '../terrain/scree-albedo.webp', normal: '../terrain/scree-normal.webp' },
  flowstone: { albedo: 'flowstone.webp', roughness: 0.5 },
  glow: {},
};

function rockColor(rock: Field, point: Triple, normal: Triple): Triple {
  const [x, y, z] = point;
  const inside = smoothstep(-2, 7, x) * smoothstep(1.5, 0.5, hollow(x, y, z));
  const bed = noise3(0.5, bedding(x, y, z) * 0.9, 0.5);
  let color = mixColors(
    mixColors('#dce2ea', '#fffcf6', 0.5 + 0.5 * bed),
    mixColors('#d0c8c4', '#fff2dc', 0.5 + 0.5 * bed),
    inside,
  );
  color = mixColors(color, '#f0a878', 0.5 * inside * smoothstep(0.25, 0.8, noise3(x / 1.6, y / 6, z / 1.6)));
  const isFloor = smoothstep(0.35, 0.08, y - floorAt(x, z));
  color = mixColors(color, '#f0d8b4', 0.8 * isFloor);
  const moss =
    smoothstep(0.55, 0.9, normal[1] + 0.35 * noise3(x / 1.5, y, z / 1.5)) * smoothstep(6, 0, x) * (1 - 0.75 * isFloor);
  color = mixColors(color, '#c4f070', 0.9 * moss);
  const open = [0.25, 0.6, 1.2].reduce(
    (sum, reach) => sum + smoothstep(-0.2, 0.8, rock(...addScaled(point, normal, reach)) / reach),
    0,
  );
  const wet = x > 30 ? smoothstep(POOL.level + 0.1, POOL.level - 0.05, y) : 0;
  return times(color, lerp(0.45, 1, open / 3) * (1 - 0.45 * wet));
}

/** The part of a face that is over the gravel on the floor or, with a `side` of -1, under it. */
function clipped(face: Vertex[], side: number): Vertex[] {
  const over = ({ position: [x, y, z] }: Vertex): number => (y - floorAt(x, z) - 0.13) * side;
  return face.flatMap((a, i) => {
    const b = face[(i + 1) % face.length];
    const t = over(a) / (over(a) - over(b));
    const crossing = { position: mix(a.position, b.position, t), normal: unit(mix(a.normal, b.normal, t)) };
    return [...(over(a) >= 0 ? [a] : []), ...(t > 0 && t < 1 ? [crossing] : [])];
  });
}

/** Each triangle takes its picture along the axis that the rock round it faces most. */
function addRock(mesh: MeshBuilder, { points, triangles }: Isosurface, rock: Field): void {
  const normals = points.map((): Triple => [0, 0, 0]);
  for (const corners of triangles) {
    const normal = faceNormal(corners.map((i) => ({ position: points[i] })));
    for (const i of corners) normals[i] = add(normals[i], normal);
  }
  const shapes: Record<string, Shape> = { stone: [], gravel: [] };
  for (const corners of triangles) {
    const face = corners.map((i) => ({ position: points[i], normal: unit(normals[i]) }));
    const facing = face
      .map(({ normal }) => normal)
      .reduce(add)
      .map(Math.abs);
    const axis = facing.indexOf(Math.max(...facing));
    const uvOf = ([x, y, z]: Triple): Pair => (axis === 1 ? [x, z] : [axis === 0 ? z : x, -y]);
    shapes.stone.push(clipped(face, 1).map((corner) => ({ ...corner, uv: uvOf(corner.position) })));
    shapes.gravel.push(
      clipped(face, -1).map((corner) => ({ ...corner, uv: [corner.position[0], corner.position[2]] })),
    );
  }
  for (const [material, shape] of Object.entries(shapes)) {
    const color = (point: Triple, normal: Triple): Triple => rockColor(rock, point, normal);
    mesh.add(
      shape.filter((face) => face.length > 2),
      { material, tileSize: material === 'gravel' ? 4 : TILE, color },
    );
  }
}

async function buildCave(ground: Heightfield): Promise<Uint8Array> {
  const outside = portal(ground);
  const rock: Field = (x, y, z) => smoothMax(outside(x, y, z), -hollow(x, y, z), 0.3);
  const { points, triangles } = isosurface(rock, [-15, -5, -12.5], [50, 25, 18], STEP);
  const shows = ([x, y, z]: Triple): boolean => y > terrainOver(ground, x, z) - 0.35 || hollow(x, y, z) < 0.4;
  const shown = triangles.filter((corners) => corners.some((i) => shows(points[i])));
  const front = shown.filter(([first]) => points[first][0] < SEEN_FROM_AFAR);
  const [near, far] = [new MeshBuilder(), new MeshBuilder()];
  addRock(near, await simplified({ points, triangles: shown }, TRIANGLES.near), rock);
  addRock(far, await simplified({ points, triangles: front }, TRIANGLES.far), rock);
  for (const [i, grow] of [addDripstones, addCrystals, addMushrooms, addGlowWorms].entries())
    grow(near, seededRandom(SEED + i));
  return encodeGlb(await natureDocument('cave', [near, far], MATERIALS));
}

function holeMask(ground: Heightfield): Uint8Array {
  const side = ground.columns - 1;
  const data = new Uint8Array(side * side);
  for (const [x, z] of holeCells(ground))
    data[Math.floor(rowAt(ground, z)) * side + Math.floor(columnAt(ground, x))] = 255;
  return encode({ width: side, height: side, channels: 1, data }, { zlib: { level: 9 } });
}

export async function generate(): Promise<void> {
  const ground = await readGround();
  await writeAsset(MODEL, await buildCave(ground));
  await writeAsset(HOLE_MASK, holeMask(ground));
}
