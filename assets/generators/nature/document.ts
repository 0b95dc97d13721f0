/** A model with its levels of detail as sibling nodes, and the materials that all of nature shares. */
import { type Document, Logger, PropertyType } from '@gltf-transform/core';
import { dedup, mergeDocuments, prune, unpartition } from '@gltf-transform/functions';
import { type MaterialSpec, meshDocument } from '../shared/glb.ts';
import type { MeshBuilder } from '../shared/mesh.ts';

const cutout = (albedo: string): MaterialSpec => ({ albedo, alphaCutoff: 0.45, doubleSided: true, roughness: 1 });

const MATERIALS: Record<string, MaterialSpec> = {
  bark: { albedo: 'bark.webp', roughness: 1 },
  birchBark: { albedo: 'birch-bark.webp' },
  /** The solid heart of a crown, which hides the cards behind it. */
  foliage: { albedo: 'foliage.webp', roughness: 1 },
  leaves: cutout('leaves.webp'),
  needles: cutout('needles.webp'),
  rings: { albedo: 'rings.webp', roughness: 1 },
  fronds: cutout('frond.webp'),
  lupin: cutout('flowers.webp'),
  roseLupin: cutout('flowers.webp'),
  flowers: cutout('flowers.webp'),
  stems: { doubleSided: true },
  stone: { albedo: '../terrain/rock-albedo.webp', normal: '../terrain/rock-normal.webp', roughness: 1 },
};

/** `levels` run from the finest to the coarsest. */
export async function natureDocument(name: string, levels: MeshBuilder[], materials = MATERIALS): Promise<Document> {
  const [document, ...coarser] = levels.map((mesh, i) => meshDocument(`${name}_LOD${i}`, mesh, materials));
  for (const level of coarser) mergeDocuments(document, level);
  const [scene, ...others] = document.getRoot().listScenes();
  for (const other of others) {
    scene.addChild(other.listChildren()[0]);
    other.dispose();
  }
  return document
    .setLogger(new Logger(Logger.Verbosity.WARN))
    .transform(
      unpartition(),
      dedup({ propertyTypes: [PropertyType.MATERIAL] }),
      prune({ propertyTypes: [PropertyType.TEXTURE], keepSolidTextures: true }),
    );
}
