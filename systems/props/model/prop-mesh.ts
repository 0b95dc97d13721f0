/** A model made ready to draw: at each level of detail, a packed mesh for each of its materials. */
import { vec3 } from 'gl-matrix';
import type { Encoded } from '../../../src/formats/encoded.ts';
import type { FlatPart } from '../../../src/formats/gltf/flatten.ts';
import type { Lod, LodOptions } from '../../../src/formats/gltf/lods.ts';
import type { Model, Quad } from '../../../src/formats/gltf/model.ts';
import type { PropModelEntry } from '../../../src/level/props.ts';
import { type Bounds, boundsOf } from '../../../src/math/bounds.ts';
import type { Triple } from '../../../src/math/scalar.ts';
import type { PartUnwrap } from '../../baked-light/bake.ts';
import { type MaterialSlot, materialSlots, resolveMaterial, type SurfaceMaterial } from '../../materials/resolve.ts';
import { authoredLevels } from './authored-levels.ts';
import { chartKeeper } from './charts.ts';
import { footprintOfParts } from './footprint.ts';
import { compactMesh, type PackedMesh, type PropGeometry, packVertices, withLightmap } from './vertices.ts';

export interface MeshSource {
  entry: PropModelEntry;
  model: Model;
  /** `flattenModel(model)`. */
  parts: FlatPart[];
  /** A name for each of the model's images. */
  pictures: string[];
}

/** A refined one's vertices are encoded. */
export interface Submesh extends PackedMesh<Uint32Array | Encoded> {
  material: SurfaceMaterial;
  /** The glTF material's name, for messages. */
  name: string;
  /** Its number among the model's materials. */
  slot: number;
  centre: Triple;
  radius: number;
}

/** A level takes over once the instance is `distance` metres away and its `error`, in metres, is under a pixel. */
export interface LodLevel {
  parts: Submesh[];
  error: number;
  distance: number;
}

export interface PropMesh {
  entry: PropModelEntry;
  bounds: Bounds;
  /** A sphere that holds it in any wind. */
  centre: Triple;
  radius: number;
  /** The middle of the top of its bounds. */
  top: Triple;
  footprint: Quad | undefined;
  levels: LodLevel[];
  slots: MaterialSlot[];
  lightmapped: boolean;
}

export type Simplify = (geometry: PropGeometry, options: LodOptions) => Promise<Lod[]>;

/** Levels of a mesh this small cost little memory, so they come in finer steps. */
const FEW_INDICES = 6000;
/** A larger one with a lightmap has many vertices to a triangle and few copies, so it has few levels, far apart. */
const [BUILDING_LODS, BUILDING_STEP] = [{ ratio: 0.5, maxLevels: 5 }, 0.4];
/** How far the strongest wind carries a vertex, as a multiple of its sway or flutter. */
const WIND_REACH = 2.5;

function centreOf({ min, max }: Bounds): Triple {
  return vec3.lerp([0, 0, 0], min, max, 0.5) as Triple;
}

function radiusAbout([x, y, z]: Triple, parts: FlatPart[]): number {
  let squared = 0;
  for (const { positions: p } of parts)
    for (let i = 0; i < p.length; i += 3)
      squared = Math.max(squared, (p[i] - x) ** 2 + (p[i + 1] - y) ** 2 + (p[i + 2] - z) ** 2);
  return Math.sqrt(squared);
}

export function lodOptions(
  { indices, normals, colors, uv0, lightmapUvs }: PropGeometry,
  textured: boolean,
): LodOptions {
  const weighted = [
    [normals, 0.3],
    [colors, 0.5],
    [textured && uv0, 0.5],
    [lightmapUvs, 0.5],
  ] as const;
  const attributes = weighted.flatMap(([values, weight]) => (values ? [{ values, weight }] : []));
  return {
    attributes,
    ratio: indices.length > FEW_INDICES ? 0.45 : 0.7,
    maxLevels: 14,
  };
}

/** Makes levels of a whole model from each part's own: every part is as coarse as the level's error allows.
 * `step` is the most of one level's triangles that the next may have. */
export function mergeLods(chains: Lod[][], step?: number): { error: number; indices: Uint32Array[] }[] {
  const errors = [...new Set(chains.flat().map(({ error }) => error))].sort((a, b) => a - b);
  const levels = [];
  let finer = Infinity;
  for (const error of errors) {
    const indices = chains.map((chain) => (chain.findLast((lod) => lod.error <= error) as Lod).indices);
    const count = indices.reduce((sum, { length }) => sum + length, 0);
    if (count > finer * (step ?? (finer > FEW_INDICES ? 0.6 : 0.8))) continue;
    levels.push({ error, indices });
    finer = count;
  }
  return levels;
}

/** Without `simplify`, a model that has no levels of its own gets just one. */
export async function buildPropMesh(
  source: MeshSource,
  unwraps?: PartUnwrap[],
  simplify?: Simplify,
): Promise<PropMesh> {
  const { entry, model, parts, pictures } = source;
  const bounds: Bounds = parts.length > 0 ? boundsOf(parts) : { min: [0, 0, 0], max: [0, 0, 0] };
  const centre = centreOf(bounds);
  const flutter = Math.max(0, ...Object.values(entry.materials).map((override) => override.flutter?.metres ?? 0));
  const windReach = (entry.sway + flutter) * WIND_REACH;
  const radius = radiusAbout(centre, parts) + windReach;

  const pieces = parts.map((part, index) => {
    const geometry: PropGeometry = unwraps?.[index].indices.length ? withLightmap(part, unwraps[index]) : part;
    const { name } = model.materials[part.material];
    const { material, vertexMaterial } = resolveMaterial(model.materials[part.material], entry, part, pictures);
    const vertices = packVertices(geometry, vertexMaterial, entry.sway, bounds.max[1]);
    const meshOf =
      geometry.lightmapUvs && simplify
        ? chartKeeper(geometry, vertices)
        : (indices: Uint32Array) => compactMesh(vertices, indices);
    const middle = centreOf(boundsOf([part]));
    const common = {
      material,
      name,
      slot: part.material,
      centre: middle,
      radius: radiusAbout(middle, [part]) + windReach,
    };
    return {
      geometry,
      material,
      // Fewer leaf cards would cover less, and a flat banner needs its vertices to ripple.
      simplifies: material.alphaMode !== 'cutout' && !vertexMaterial.flutter,
      toPart: (indices = geometry.indices): Submesh => ({ ...common, ...meshOf(indices) }),
    };
  });

  const authored = authoredLevels(model, parts);
  let levels: LodLevel[];
  if (authored.length > 1 || !simplify) {
    const pieceOf = new Map(parts.map((part, index) => [part, pieces[index]]));
    let distance = 0;
    levels = authored.map((level, rank) => {
      if (rank > 0) distance = entry.lodDistances?.[rank - 1] ?? Math.max(distance * 2.5, radius * 5);
      return { error: 0, distance, parts: level.flatMap((part) => pieceOf.get(part)?.toPart() ?? []) };
    });
  } else {
    const isBuilding = unwraps && parts.reduce((sum, { indices }) => sum + indices.length, 0) > FEW_INDICES;
    const chains = pieces.map(({ geometry, material, simplifies }) =>
      simplifies
        ? simplify(geometry, {
            ...lodOptions(geometry, Boolean(material.maps.baseColor)),
            ...(isBuilding && BUILDING_LODS),
          })
        : [{ indices: geometry.indices, error: 0 }],
    );
    levels = mergeLods(await Promise.all(chains), isBuilding ? BUILDING_STEP : undefined).map(({ error, indices }) => ({
      error,
      distance: 0,
      parts: pieces.flatMap((piece, i) => (indices[i].length > 0 ? piece.toPart(indices[i]) : [])),
    }));
  }
  return {
    entry,
    bounds,
    centre,
    radius,
    top: [centre[0], bounds.max[1], centre[2]],
    footprint: footprintOfParts(authored[0] ?? [], bounds),
    levels,
    slots: materialSlots(model.materials, parts, entry),
    lightmapped: unwraps !== undefined,
  };
}
