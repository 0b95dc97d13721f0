/**
 * A glTF model prepared for instanced, animated drawing. It is plain data, built once, in a worker:
 *
 *   geometry   tangents → mesh (one skinned mesh) → lods (with swell), packing, bounds
 *   movement   rigged-model: facing, joints, clip-files; curves → frames → travel, stride, roles → clips
 *   face       face-rig, and the atlas of ../blendshapes
 */
import { loadModel } from '../../../src/formats/gltf/load.ts';
import type { Model, ModelImage } from '../../../src/formats/gltf/model.ts';
import type { CharacterSettings } from '../../../src/level/characters.ts';
import { blameFile } from '../../../src/util/errors.ts';
import type { ReadFile } from '../../../src/util/files.ts';
import { type MaterialSlot, materialSlots } from '../../materials/resolve.ts';
import { type Atlas, buildAtlas } from '../blendshapes/atlas.ts';
import { applyExclusions } from '../blendshapes/exclusions.ts';
import type { BakedPoses } from './baked-poses.ts';
import { withSolidTwins } from './blending.ts';
import { boneSpheres, type Extent, measureExtent, type Sphere, sumOffsets } from './bounds.ts';
import type { ClipSet } from './clips.ts';
import { buildFaceRig, type FaceRig } from './face-rig.ts';
import type { VertexRun } from './hidden-nodes.ts';
import type { Joints } from './joints.ts';
import { buildCharacterLods, type Lods } from './lods.ts';
import type { Bone, Vertices } from './mesh.ts';
import { requireName } from './names.ts';
import { packVertices } from './packing.ts';
import type { Skeleton } from './pose.ts';
import { rigModel } from './rigged-model.ts';
import { withTangents } from './tangents.ts';

export interface CharacterModel extends Extent, Lods {
  skeleton: Skeleton;
  joints: Joints;
  animation: ClipSet;
  /** Undefined until the model has a crowd. */
  bakedPoses?: BakedPoses;
  /** Round the vertices that each bone moves. */
  spheres: Sphere[];
  bones: Bone[];
  vertices: Vertices;
  /** The same vertices, for the GPU. */
  packed: Uint32Array;
  vertexRuns: VertexRun[];
  /** Those that its characters hide unless they say otherwise. */
  hiddenNodes: string[];
  images: ModelImage[];
  slots: MaterialSlot[];
  atlas: Atlas;
  face: FaceRig;
  /** Metres: from sole to crown at rest, and the furthest that blendshapes can move a vertex or its texture. */
  height: number;
  shapeReach: number;
  warnings: string[];
}

async function buildCharacterModel(
  source: Model,
  settings: CharacterSettings,
  read: ReadFile,
): Promise<CharacterModel> {
  const rigged = await rigModel(await withTangents(source), settings, read);
  const { model, parts, shapes, mesh, skeleton, joints, animation, height, size, warnings } = rigged;
  for (const name of settings.hiddenNodes) requireName('node', name, skeleton.names);

  const strongest = shapes.map(() => 1);
  for (const [i, weight] of animation.shapes.entries())
    strongest[i % shapes.length] = Math.max(strongest[i % shapes.length], Math.abs(weight));
  const reach = sumOffsets(parts, (offset, shape) => Math.abs(offset) * strongest[shape]);
  const spheres = boneSpheres(mesh, reach);
  const atlas = buildAtlas(parts, shapes.length);
  const furthest = reach.reduce((most, value) => Math.max(most, value), 0);
  // Shapes that only turn normals or slide a texture show for as long as the character does.
  const shapeReach = atlas.columnCount > 1 ? (atlas.words === 2 && furthest) || size : 0;
  const lods = await buildCharacterLods(mesh, parts, skeleton, animation.poses, size);

  return {
    skeleton,
    joints,
    animation,
    spheres,
    bones: mesh.bones,
    vertices: mesh.vertices,
    packed: packVertices(mesh.vertices, atlas.columns),
    vertexRuns: mesh.vertexRuns,
    hiddenNodes: settings.hiddenNodes,
    images: model.images,
    slots: materialSlots(
      model.materials,
      parts.map(({ primitive }) => primitive),
    ),
    atlas,
    face: buildFaceRig(shapes, settings, model.nodes),
    height,
    shapeReach,
    warnings,
    ...measureExtent(skeleton, mesh.bones, spheres, animation.poses),
    ...lods,
    submeshes: withSolidTwins(lods.submeshes),
  };
}

export async function loadCharacterModel(settings: CharacterSettings, read: ReadFile): Promise<CharacterModel> {
  const { file, exclude } = settings;
  let model = await loadModel(file, read);
  if (exclude !== undefined) model = applyExclusions(model, await blameFile(exclude, () => read(exclude)), exclude);
  return blameFile(file, () => buildCharacterModel(model, settings, read));
}
