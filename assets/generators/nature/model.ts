/** A model with its levels of detail as sibling nodes, and the materials that all of nature shares. */
import { type Document, Logger, PropertyType } from '@gltf-transform/core';
import { dedup, mergeDocuments, prune, unpartition } from '@gltf-transform/functions';
import { lerp, type Triple } from '../../../src/core/math.ts';
import type { Random } from '../../../src/core/random.ts';
import { type MaterialSpec, meshDocument } from '../shared/glb.ts';
import type { MeshBuilder } from '../shared/mesh.ts';

const cutout = (albedo: string): MaterialSpec => ({ albedo, alphaCutoff: 0.45, doubleSided: true, roughness: 1 });

const MATERIALS: Record<string, MaterialSpec> = {
  bark: { albedo: 'bark.webp', roughness: 1 },
  birchBark: { albedo: 'birch-bark.webp' },
  /** The solid heart of a crown, which hides the cards behind it. */
  foliage: { albedo: 'foliage.webp', roughness: 1 },
  leaves: cutout('leaves.webp'),
  fronds: cutout('frond.webp'),
  lupin: cutout('lupin.webp'),
  roseLupin: cutout('lupin-rose.webp'),
  stems: { doubleSided: true },
  stone: { albedo: 'stone.webp', normal: 'stone-normal.webp' },
};

/** `levels` run from the finest to the coarsest. */
export async function natureDocument(name: string, levels: MeshBuilder[]): Promise<Document> {
  const [document, ...coarser] = levels.map((mesh, i) => meshDocument(`${name}_LOD${i}`, mesh, MATERIALS));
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

export const between = (random: Random, low: number, high: number): number => lerp(low, high, random());

/** A point in the cube from -1 to 1. */
export const jitter = (random: Random): Triple => [random() * 2 - 1, random() * 2 - 1, random() * 2 - 1];

export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The point `radius` from the Y axis at a bearing of `angle`. */
export const around = (angle: number, radius: number, y: number): Triple => [
  Math.sin(angle) * radius,
  y,
  Math.cos(angle) * radius,
];

/** Directions spread evenly over the sphere, from the top down. */
export function sphereDirections(count: number, phase = 0): Triple[] {
  return Array.from({ length: count }, (_, i) => {
    const y = 1 - (2 * i + 1) / count;
    return around(phase + i * GOLDEN_ANGLE, Math.sqrt(1 - y * y), y);
  });
}
