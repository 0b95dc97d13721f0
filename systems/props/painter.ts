/**
 * Each view selects its props, uploads the list of them, and draws one batch a material. Those that have an Appearance,
 * or are between levels of detail, are drawn after the rest, from short lists of their own.
 * Cut-outs are drawn twice: their depth first, then their colour where that depth survived. Leaves overlap many
 * times over, and this lights each pixel once. Near buildings and rocks lay down their depth first for the same reason.
 */
import type { App } from '../../src/engine/app.ts';
import { drawIndexed } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import type { Program } from '../../src/gl/program.ts';
import type { Painter } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import type { View } from '../../src/render/view.ts';
import { GROUP, LodFade } from '../materials/lod-fade.ts';
import { createMaterials, type DrawMaterial } from '../materials/materials.ts';
import { type DrawPass, useDrawState } from '../materials/state.ts';
import { useTextures } from '../materials/textures/upload.ts';
import { createAppearances } from './appearances.ts';
import { type Batch, type BatchSet, fillBatches } from './batches.ts';
import { BlendedItems, ITEM, WHOLE } from './blended.ts';
import { listUploader, rowUploader } from './buffers.ts';
import { createDrawData, type Layer, type PartMaterial, PROP_MESH } from './draw-data.ts';
import type { Instances } from './instances.ts';
import { CLUSTER_CAPACITY } from './model/clusters.ts';
import type { Submesh } from './model/prop-mesh.ts';
import type { Selection } from './model/selection.ts';
import type { SlotList } from './model/slot-list.ts';

/** Metres within which large solids lay down their depth first. Farther off, they have more vertices than pixels. */
const OCCLUDER_REACH = 80;

/** Returns the function that sends a batch's draws: in one call, where the browser has WEBGL_multi_draw. */
function batchDrawer({ gl, counts }: Gpu): (batch: Batch) => void {
  const multiDraw = gl.getExtension('WEBGL_multi_draw');
  return ({ indexCounts, offsets, instanceCounts, size }) => {
    multiDraw?.multiDrawElementsInstancedWEBGL(
      gl.TRIANGLES,
      indexCounts,
      0,
      gl.UNSIGNED_INT,
      offsets,
      0,
      instanceCounts,
      0,
      size,
    );
    counts.draws += multiDraw ? 1 : size;
    for (let i = 0; i < size; i++) {
      if (!multiDraw)
        gl.drawElementsInstanced(gl.TRIANGLES, indexCounts[i], gl.UNSIGNED_INT, offsets[i], instanceCounts[i]);
      counts.triangles += (indexCounts[i] / 3) * instanceCounts[i];
    }
  };
}

/** A view's lists on the GPU, by group. */
function createLists(gpu: Gpu): { upload: ReturnType<typeof listUploader>; texture: WebGLTexture | null }[] {
  return Array.from({ length: GROUP.count }, () => ({ upload: listUploader(gpu), texture: null }));
}

/** Metres between the shells that `inShells` draws one after another. */
const SHELLS = [0, 9, 25, 49, Infinity];

export interface PropPainterOptions {
  /** What the profiler counts them as. */
  name?: string;
  /** Draws near to far across all materials. That takes more calls, and pays where leaves hide leaves, as in a wood. */
  inShells?: boolean;
  /** Draws the levels that have no parts, after the rest of a list and to the same samples. */
  drawEmptyLevels?(list: SlotList, view: View, isShadow: boolean): void;
}

export function createPropPainter(
  gpu: Gpu,
  app: App,
  instances: Instances,
  { name = 'props', inShells, drawEmptyLevels }: PropPainterOptions = {},
): Required<
  Pick<Painter, 'prepare' | 'boundsCasters' | 'shadow' | 'opaque' | 'reflected' | 'listBlended' | 'drawBlended'>
> {
  const { gl } = gpu;
  const renderer = useRenderer(app);
  const tally = app.profile.tally(name);
  const [state, textures, fade] = [useDrawState(gpu), useTextures(gpu, app), new LodFade(gpu)];
  const materials = createMaterials(gpu, textures, PROP_MESH);
  const appearances = createAppearances(gpu, app, instances);
  const blendedItems = new BlendedItems(instances, appearances);
  const [visibleLists, shadowLists, uploadRows] = [createLists(gpu), createLists(gpu), rowUploader(gpu)];
  const drawBatch = batchDrawer(gpu);
  let data = createDrawData(gpu, materials, instances.meshes, fade);
  let rows: WebGLTexture | null = null;
  let list: WebGLTexture | null = null;

  function select(selection: Selection, lists: typeof visibleLists, view: View): number {
    const count = selection.select(instances.clusters, view, renderer.quality.detail * renderer.detailScale);
    for (let group = 0; group < GROUP.count; group++) {
      if (selection.listOf(group).usedSlots === 0) continue;
      if (group > 0) selection.aside[group - 1].finish(group & GROUP.changed ? appearances.starts : undefined);
      lists[group].texture = lists[group].upload(selection.listOf(group));
    }
    return count;
  }

  function begin(group: number, lists: typeof visibleLists): void {
    gl.bindVertexArray(data.buffers.vertexArray);
    list = lists[group].texture;
    fade.cover(group);
  }

  function end(): void {
    fade.cover(GROUP.steady);
    state.end();
  }

  function use(pass: DrawPass, mirrored: number, skip: number): Program {
    const program = state.apply(pass);
    gl.frontFace(mirrored ? gl.CW : gl.CCW);
    program.set('u_list', list);
    program.set('u_instances', rows);
    program.set('u_mirrored', mirrored);
    program.set('u_skip', skip);
    return program;
  }

  function drawPart(
    part: Submesh,
    material: DrawMaterial | undefined,
    slot: number,
    skip: number,
    copies: number,
  ): void {
    for (let i = 0; material && i < material.length; i++) {
      const program = use(material[i], slot & 1, skip);
      program.set('u_appearances', appearances.table.texture);
      program.set('u_material', part.slot);
      drawIndexed(gpu, part.indices.length, gl.UNSIGNED_INT, data.buffers.offsets.get(part), copies);
    }
  }

  function drawParts(materialOf: PartMaterial, slot: number, skip: number, copies: number): void {
    const { parts } = data.levels[slot >> 1];
    for (let k = 0; k < parts.length; k++) drawPart(parts[k], materialOf(parts[k]), slot, skip, copies);
  }

  function drawLayer({ batches: batchSet, changed }: Layer, selection: Selection, group: number): void {
    const listed = selection.listOf(group);
    const { slotOrder, usedSlots, counts } = listed;
    if (group & GROUP.changed) {
      for (let i = 0; i < usedSlots; i++) drawParts(changed, slotOrder[i], 0, counts[slotOrder[i]]);
      return;
    }
    drawSlots(batchSet, listed, usedSlots);
  }

  function drawSlots(batchSet: BatchSet, listed: SlotList, slots: number): void {
    fillBatches(batchSet, listed, slots);
    for (let i = 0; i < batchSet.batches.length; i++) {
      const batch = batchSet.batches[i];
      for (let k = 0; batch.size > 0 && k < batch.material.length; k++) {
        use(batch.material[k], batch.mirrored, 0);
        drawBatch(batch);
      }
    }
  }

  /** The visible props between two distances: their cut-out parts, or their others. */
  function drawShell({ batches }: Layer, cutouts: boolean, from: number, to: number): void {
    const { visible } = data;
    for (let i = 0; i < visible.usedSlots; i++) {
      const slot = visible.slotOrder[i];
      const skip = visible.nearerThan(slot, from);
      const copies = visible.nearerThan(slot, to) - skip;
      const members = batches.members[slot >> 1];
      for (let k = 0; copies > 0 && k < members.length; k++)
        if ((members[k].part.material.alphaMode === 'cutout') === cutouts)
          drawPart(members[k].part, members[k].batches[0].material, slot, skip, copies);
    }
  }

  function drawVisible(group: number): void {
    if (inShells && group === GROUP.steady) {
      for (let i = 1; i < SHELLS.length; i++) {
        drawShell(data.solid, false, SHELLS[i - 1], SHELLS[i]);
        drawShell(data.cutouts, true, SHELLS[i - 1], SHELLS[i]);
      }
      drawShell(data.solid, true, 0, Infinity);
    } else {
      if (group === GROUP.steady) drawSlots(data.occluders, data.visible, data.visible.slotsWithin(OCCLUDER_REACH));
      drawLayer(data.cutouts, data.visible, group);
      drawLayer(data.solid, data.visible, group);
    }
  }

  function drawItem(at: number): void {
    const { values } = blendedItems;
    const group = values[at + ITEM.group];
    const slot = values[at + ITEM.slot];
    const copy = values[at + ITEM.copy];
    begin(group, visibleLists);
    if (values[at + ITEM.member] === WHOLE) {
      drawParts(data.fadedDepth, slot, copy, 1);
      drawParts(data.fadedColor, slot, copy, 1);
      return;
    }
    const { part, batches } = data.blended.batches.members[slot >> 1][values[at + ITEM.member]];
    drawPart(part, group & GROUP.changed ? data.blended.changed(part) : batches[0].material, slot, copy, 1);
  }

  return {
    prepare(view) {
      textures.update();
      if (data.meshes !== instances.meshes) data = createDrawData(gpu, materials, instances.meshes, fade, data);
      rows = uploadRows(instances);
      appearances.update();
      fade.advance(app.time.realDelta, view.eye, instances.clusters.end * CLUSTER_CAPACITY);
      tally.drawn = select(data.visible, visibleLists, view);
      tally.culled = instances.clusters.count - tally.drawn;
    },
    boundsCasters: true,
    shadow(view) {
      if (select(data.shadowVisible, shadowLists, view) === 0) return;
      for (let group = 0; group < GROUP.arriving; group++) {
        if (data.shadowVisible.listOf(group).usedSlots === 0) continue;
        begin(group, shadowLists);
        drawLayer(data.casters, data.shadowVisible, group);
        drawEmptyLevels?.(data.shadowVisible.listOf(group), view, true);
      }
      end();
    },
    opaque(view) {
      for (let group = 0; group < GROUP.count; group++) {
        if (data.visible.listOf(group).usedSlots === 0) continue;
        begin(group, visibleLists);
        drawVisible(group);
        drawEmptyLevels?.(data.visible.listOf(group), view, false);
      }
      end();
    },
    reflected(view) {
      if (select(data.shadowVisible, shadowLists, view) === 0) return;
      for (let group = 0; group < GROUP.arriving; group++) {
        if (data.shadowVisible.listOf(group).usedSlots === 0) continue;
        begin(group, shadowLists);
        drawLayer(data.cutouts, data.shadowVisible, group);
        drawLayer(data.solid, data.shadowVisible, group);
        drawEmptyLevels?.(data.shadowVisible.listOf(group), view, false);
      }
      end();
    },
    listBlended(_, queue) {
      blendedItems.clear();
      for (let group = 0; group < GROUP.count; group++)
        blendedItems.list(queue, data.blended.batches, group, data.visible.listOf(group));
    },
    drawBlended(items, count) {
      for (let i = 0; i < count; i++) drawItem(items[i] * ITEM.length);
      end();
    },
  };
}
