/** All that is made from the list of meshes, and made again when that changes. */
import type { Gpu } from '../../src/gl/gpu.ts';
import type { Steps } from '../../src/gl/spread.ts';
import { isCompiled } from '../materials/ahead.ts';
import type { Variant } from '../materials/defines.ts';
import type { LodFade } from '../materials/lod-fade.ts';
import type { DrawMaterial, Materials, MeshKind } from '../materials/materials.ts';
import type { SurfaceMaterial } from '../materials/resolve.ts';
import { type BatchSet, groupParts } from './batches.ts';
import { buffersFor, type MeshBuffers } from './buffers.ts';
import type { LodLevel, PropMesh, Submesh } from './model/prop-mesh.ts';
import { numberLevels, Selection } from './model/selection.ts';
import { MAX_FLUTTER, MAX_SWAY } from './model/vertices.ts';
import vertex from './prop.vert';
import { INSTANCE_TEXELS, INSTANCES_ACROSS, LIST_WIDTH } from './rows.ts';

export const PROP_MESH: MeshKind = {
  vertex,
  defines: { LIST_WIDTH, INSTANCES_ACROSS, INSTANCE_TEXELS, MAX_SWAY, MAX_FLUTTER },
  prepassesCutouts: true,
};

/** One sweep over a view's props. */
export interface Layer {
  /** For those with no Appearance. */
  batches: BatchSet;
  /** For the rest, which go part by part. Each is compiled when it is first drawn. */
  changed: PartMaterial;
}

/** Undefined for a part that is not in this layer. */
export type PartMaterial = (part: Submesh) => DrawMaterial | undefined;

export interface DrawData {
  meshes: (PropMesh | undefined)[];
  levels: LodLevel[];
  buffers: MeshBuffers;
  /** The depth of large solids. */
  occluders: BatchSet;
  cutouts: Layer;
  solid: Layer;
  blended: Layer;
  casters: Layer;
  fadedDepth: PartMaterial;
  fadedColor: PartMaterial;
  visible: Selection;
  shadowVisible: Selection;
}

type Choose = (material: SurfaceMaterial, variant: Variant) => DrawMaterial | undefined;

/** The plain material stands in while the variant compiles. */
function whenAsked(choose: Choose, variant: Variant): PartMaterial {
  const made = new Map<Submesh, DrawMaterial | undefined>();
  return (part) => {
    if (!made.has(part)) made.set(part, choose(part.material, variant));
    return isCompiled(made.get(part)) ? made.get(part) : choose(part.material, 'plain');
  };
}

/** Metres of radius. */
const LARGE = 3;

const occluderOf = (materials: Materials, { material, radius }: Submesh): DrawMaterial | undefined =>
  radius > LARGE ? materials.forOccluder(material) : undefined;

/** Makes the materials that `createDrawData` will ask for. */
export function* makeMaterials(materials: Materials, { levels, entry }: PropMesh): Steps {
  for (const part of levels.flatMap(({ parts }) => parts)) {
    const { material } = part;
    occluderOf(materials, part);
    materials.forColor(material);
    if (entry.castsShadow && material.alphaMode !== 'blend') materials.forShadow(material);
  }
  yield;
}

export function createDrawData(
  gpu: Gpu,
  materials: Materials,
  meshes: DrawData['meshes'],
  fade: LodFade,
  old?: DrawData,
): DrawData {
  const levels = numberLevels(meshes);
  const buffers = buffersFor(gpu, levels, old?.buffers);
  const only =
    (blends: boolean, choose: Choose): Choose =>
    (material, variant) =>
      (material.alphaMode === 'blend') === blends ? choose(material, variant) : undefined;
  const layer = (choose: Choose, takes = (_: PropMesh): boolean => true): Layer => ({
    batches: groupParts(meshes, buffers, (part, mesh) => (takes(mesh) ? choose(part.material, 'plain') : undefined)),
    changed: whenAsked(choose, 'changed'),
  });
  return {
    meshes,
    levels,
    buffers,
    occluders: groupParts(meshes, buffers, (part) => occluderOf(materials, part)),
    cutouts: layer(materials.forPrepass),
    solid: layer(only(false, materials.forColor)),
    blended: layer(only(true, materials.forColor)),
    casters: layer(only(false, materials.forShadow), ({ entry }) => entry.castsShadow),
    fadedDepth: whenAsked(only(false, materials.forPrepass), 'faded'),
    fadedColor: whenAsked(only(false, materials.forColor), 'faded'),
    visible: new Selection(meshes, LIST_WIDTH, fade),
    shadowVisible: new Selection(meshes, LIST_WIDTH),
  };
}
