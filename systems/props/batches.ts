/** Groups the parts of all models by material. A group is one call, whatever the number of models, levels and instances. */
import { InputError, messageOf } from '../../src/util/errors.ts';
import type { DrawMaterial } from '../materials/materials.ts';
import type { MeshBuffers } from './buffers.ts';
import type { PropMesh, Submesh } from './model/prop-mesh.ts';
import type { SlotList } from './model/slot-list.ts';

/** The first `size` entries of its arrays are this view's draws, as WEBGL_multi_draw takes them. */
export class Batch {
  size = 0;
  readonly indexCounts: Int32Array;
  readonly offsets: Int32Array;
  readonly instanceCounts: Int32Array;
  readonly material: DrawMaterial;
  readonly mirrored: number;

  constructor(material: DrawMaterial, mirrored: number, capacity: number) {
    this.material = material;
    this.mirrored = mirrored;
    this.indexCounts = new Int32Array(capacity);
    this.offsets = new Int32Array(capacity);
    this.instanceCounts = new Int32Array(capacity);
  }

  add({ indexCount, offset }: BatchEntry, instanceCount: number): void {
    this.indexCounts[this.size] = indexCount;
    this.offsets[this.size] = offset;
    this.instanceCounts[this.size++] = instanceCount;
  }
}

export interface BatchEntry {
  part: Submesh;
  indexCount: number;
  /** In bytes. */
  offset: number;
  /** For plain instances, then for mirrored ones. */
  batches: Batch[];
}

export interface BatchSet {
  /** In the order to draw them: solid before cut-out, and those that share a program together. */
  batches: Batch[];
  /** By the number of a level. */
  members: BatchEntry[][];
}

/** Leaves out the parts for which `materialOf` gives nothing. */
export function groupParts(
  meshes: (PropMesh | undefined)[],
  { offsets }: MeshBuffers,
  materialOf: (part: Submesh, mesh: PropMesh) => DrawMaterial | undefined,
): BatchSet {
  const users = new Map<DrawMaterial, BatchEntry[]>();
  const cutouts = new Set<DrawMaterial>();

  function addEntry(part: Submesh, mesh: PropMesh): BatchEntry[] {
    try {
      const material = materialOf(part, mesh);
      if (!material) return [];
      if (part.material.alphaMode === 'cutout') cutouts.add(material);
      const member = { part, indexCount: part.indices.length, offset: offsets.get(part) as number, batches: [] };
      if (!users.get(material)?.push(member)) users.set(material, [member]);
      return [member];
    } catch (cause) {
      throw new InputError(`${mesh.entry.file}: material "${part.name}": ${messageOf(cause)}`, { cause });
    }
  }

  // Numbered as numberLevels does, with an empty level after each mesh's own.
  const members = meshes.flatMap((mesh) => [
    ...(mesh?.levels.map(({ parts }) => parts.flatMap((part) => addEntry(part, mesh))) ?? []),
    [],
  ]);
  const batches = [...users].flatMap(([material, sharers]) => {
    const pair = [0, 1].map((mirrored) => new Batch(material, mirrored, sharers.length));
    for (const member of sharers) member.batches = pair;
    return pair;
  });
  const programs = batches.map(({ material }) => material[0].program);
  const rank = ({ material }: Batch): number =>
    programs.indexOf(material[0].program) + (cutouts.has(material) ? programs.length : 0);
  return { members, batches: batches.toSorted((a, b) => rank(a) - rank(b)) };
}

/** Fills the batches with the first so many of the slots that a view has selected, nearest first. */
export function fillBatches({ batches, members }: BatchSet, { slotOrder, counts }: SlotList, slots: number): void {
  for (let i = 0; i < batches.length; i++) batches[i].size = 0;
  for (let i = 0; i < slots; i++) {
    const slot = slotOrder[i];
    const inLevel = members[slot >> 1];
    for (let k = 0; k < inLevel.length; k++) inLevel[k].batches[slot & 1].add(inLevel[k], counts[slot]);
  }
}
