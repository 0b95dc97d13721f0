import type { App } from '../../../src/engine/app.ts';
import { createBuffer, createVertexArray, drawIndexed, pointAtWords } from '../../../src/gl/geometry.ts';
import type { Gpu } from '../../../src/gl/gpu.ts';
import type { Program } from '../../../src/gl/program.ts';
import { createDataTexture, TexelStream } from '../../../src/gl/texel-stream.ts';
import type { BlendQueue } from '../../../src/render/blend-queue.ts';
import type { Painter } from '../../../src/render/painter.ts';
import { useRenderer } from '../../../src/render/renderer.ts';
import type { View } from '../../../src/render/view.ts';
import { GROUP, LodFade } from '../../materials/lod-fade.ts';
import type { DrawMaterial } from '../../materials/materials.ts';
import { type DrawPass, useDrawState } from '../../materials/state.ts';
import { useTextures } from '../../materials/textures/upload.ts';
import type { CharacterModel } from '../model/character-model.ts';
import { VERTEX_ATTRIBUTES } from '../model/packing.ts';
import type { CharacterBatch } from '../state.ts';
import { bakedTexture } from './baked-texture.ts';
import { BlendedItems, ITEM } from './blended.ts';
import { DrawList } from './draw-list.ts';
import { createLayers, type Layer } from './materials.ts';
import { PosePass } from './pose-pass.ts';
import { TransformTexture } from './transforms.ts';
import { createVisibility, type Streams } from './visibility.ts';

/** A character less tall than this on screen is lit at its vertices. One with few of them must be smaller still. */
const VERTEX_LIT_PIXELS = 300;

interface BatchPainter {
  listVisible(view: View): void;
  listCasters(view: View): void;
  drawCasters(): void;
  /** The solid parts of those that are lit pixel by pixel, and of the rest. */
  drawNear(): void;
  drawFar(): void;
  listBlended(queue: BlendQueue): void;
  /** Takes the place of one of its items in `BlendedItems`. */
  drawBlended(at: number): void;
}

function uploadMesh(gpu: Gpu, { packed, indices }: CharacterModel): WebGLVertexArrayObject {
  const { gl } = gpu;
  const vertexArray = createVertexArray(gpu);
  createBuffer(gpu, gl.ARRAY_BUFFER, packed);
  pointAtWords(gpu, VERTEX_ATTRIBUTES);
  createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, indices);
  return vertexArray;
}

function batchPainter(
  gpu: Gpu,
  app: App,
  batch: CharacterBatch,
  streams: Streams,
  items: BlendedItems,
  number: number,
): BatchPainter {
  const { gl } = gpu;
  const { lists, transforms, posePass } = streams;
  const { model } = batch;
  const { atlas, submeshes, indices } = model;
  const indexType = indices instanceof Uint16Array ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
  const vertexLitPixel =
    model.height / Math.min(VERTEX_LIT_PIXELS, 4.5 * Math.sqrt(model.vertices.position.length / 3));
  // The level that is in use at that size is listed twice, so that the change of shader fades like any other.
  const firstVertexLit = model.errors.findLastIndex((error) => error <= vertexLitPixel) + 1;
  const errors = model.errors.toSpliced(firstVertexLit, 0, vertexLitPixel);
  const vertexArray = uploadMesh(gpu, model);
  const atlasTexture = createDataTexture(gpu, atlas.words === 2 ? gl.RG32UI : gl.RGBA32UI, atlas.words, atlas.texels);
  const runs = createDataTexture(gpu, atlas.runs instanceof Uint16Array ? gl.R16UI : gl.R32UI, 1, atlas.runs);
  const latestPoses = bakedTexture(gpu, app, batch);
  let bakedPoses = latestPoses();
  const visibility = createVisibility(app, batch, streams);

  const [state, fade, layers] = [useDrawState(gpu), new LodFade(gpu), createLayers(gpu, app, batch)];
  const visible = new DrawList(streams.visible, errors, fade);
  const casters = new DrawList(streams.casters, model.errors);
  const drawsInGroup = errors.length * 2;
  const blends = layers.blended(0).some(Boolean);
  const renderer = useRenderer(app);
  const tally = app.profile.tally('characters');
  /** The pass whose program has this model's uniforms. */
  let bound: DrawPass | undefined;
  layers.solid(0);
  layers.vertexLit(0);

  /** `step` is -1 to draw them from far to near. */
  function drawRun(
    material: DrawMaterial,
    submesh: number,
    list: DrawList,
    draw: number,
    from: number,
    to: number,
    step: number,
  ): void {
    const listed = list.levelOf(draw);
    const level = list === visible && listed >= firstVertexLit ? listed - 1 : listed;
    const { first, count } = submeshes[submesh].levels[level];
    for (let i = 0; i < material.length && count > 0; i++) {
      const program = state.apply(material[i]);
      if (material[i] !== bound) bindModel(program, list);
      bound = material[i];
      gl.frontFace(draw & 1 ? gl.CW : gl.CCW);
      program.set('u_firstInstance', list.first + (step > 0 ? from : to - 1));
      program.set('u_instanceStep', step);
      program.set('u_swell', model.swells[level]);
      drawIndexed(gpu, count, indexType, first * indices.BYTES_PER_ELEMENT, to - from);
    }
  }

  function bindModel(program: Program, { instances }: DrawList): void {
    gl.bindVertexArray(vertexArray);
    program.set('u_instances', instances.texture);
    program.set('u_lists', lists.texture);
    program.set('u_transforms', transforms.stream.texture);
    program.set('u_posed', posePass.bones);
    program.set('u_bakedPoses', bakedPoses);
    program.setter('u_vertexLitPixel')?.(vertexLitPixel);
    program.set('u_boneCount', model.bones.length);
    program.setter('u_materialCount')?.(model.slots.length);
    program.set('u_atlas', atlasTexture);
    program.set('u_runs', runs);
    program.set('u_uvRange', atlas.uvRange);
  }

  /** Draws the levels from `first` up to `end`. Fine levels are the near ones, and go first to hide the rest. */
  function drawLevels(layerOf: (changed: number) => Layer, list: DrawList, first: number, end: number): void {
    bound = undefined;
    for (let group = 0; group < list.groups && list.count > 0; group++) {
      const from = list.drawOf(group, first);
      const to = list.drawOf(group, end);
      if (list.startOf(from) === list.startOf(to)) continue;
      const layer = layerOf(group & GROUP.changed);
      fade.cover(group);
      for (let i = 0; i < layer.length; i++) {
        const material = layer[i];
        for (let draw = from; material && draw < to; draw++)
          if (list.ends[draw] > list.startOf(draw))
            drawRun(material, i, list, draw, list.startOf(draw), list.ends[draw], 1);
      }
    }
    fade.cover(GROUP.steady);
  }

  function drawItem(layer: Layer, at: number): void {
    const { values } = items;
    for (let i = 0; i < layer.length; i++) {
      const material = layer[i];
      if (material)
        drawRun(material, i, visible, values[at + ITEM.draw], values[at + ITEM.from], values[at + ITEM.to], -1);
    }
  }

  return {
    listVisible(view) {
      bakedPoses = latestPoses();
      visibility.update(view);
      fade.advance(app.time.realDelta, view.eye, visibility.count);
      visible.fill(visibility, view);
      tally.drawn += visible.characters;
      tally.culled += batch.count - visible.characters;
    },
    listCasters: (view) => casters.fill(visibility, view),
    drawCasters() {
      // Compiled with the first shadow pass, whether or not anyone is in it.
      layers.casters(0);
      drawLevels(layers.casters, casters, 0, casters.errors.length);
    },
    drawNear: () => drawLevels(layers.solid, visible, 0, firstVertexLit),
    drawFar() {
      const layer = renderer.debugView === 'none' ? layers.vertexLit : layers.solid;
      drawLevels(layer, visible, firstVertexLit, errors.length);
    },
    listBlended(queue) {
      for (let draw = 0; visible.count > 0 && draw < GROUP.count * drawsInGroup; draw++)
        if (blends || (draw / drawsInGroup) & GROUP.changed)
          items.list(queue, number, visible, draw, visibility, blends);
    },
    drawBlended(at) {
      const group = (items.values[at + ITEM.draw] / drawsInGroup) | 0;
      bound = undefined;
      fade.cover(group);
      if (items.values[at + ITEM.isFaded]) {
        drawItem(layers.fadedDepth(), at);
        drawItem(layers.fadedColor(), at);
      }
      drawItem(layers.blended(group & GROUP.changed), at);
      fade.cover(GROUP.steady);
    },
  };
}

/** Draws the characters of every model, including those that load later. */
export function characterPainter(gpu: Gpu, app: App, batches: CharacterBatch[]): Painter {
  const lists = new TexelStream(gpu);
  const streams = {
    lists,
    transforms: new TransformTexture(gpu),
    posePass: new PosePass(gpu, lists),
    visible: new TexelStream(gpu),
    casters: new TexelStream(gpu),
  };
  const [state, textures, items] = [useDrawState(gpu), useTextures(gpu, app), new BlendedItems()];
  const painters: BatchPainter[] = [];
  return {
    prepare(view) {
      textures.update();
      for (let i = painters.length; i < batches.length; i++)
        painters.push(batchPainter(gpu, app, batches[i], streams, items, i));
      lists.length = streams.visible.length = 0;
      for (let i = 0; i < painters.length; i++) painters[i].listVisible(view);
      lists.upload();
      streams.visible.upload();
      streams.transforms.upload();
      streams.posePass.run();
    },
    boundsCasters: true,
    shadow(view) {
      if (view.staticOnly) return;
      streams.casters.length = 0;
      for (let i = 0; i < painters.length; i++) painters[i].listCasters(view);
      streams.casters.upload();
      for (let i = 0; i < painters.length; i++) painters[i].drawCasters();
      state.end();
    },
    opaque() {
      for (let i = 0; i < painters.length; i++) painters[i].drawNear();
      for (let i = 0; i < painters.length; i++) painters[i].drawFar();
      state.end();
    },
    listBlended(_, queue) {
      items.clear();
      for (let i = 0; i < painters.length; i++) painters[i].listBlended(queue);
    },
    drawBlended(run, count) {
      for (let i = 0; i < count; i++) {
        const at = run[i] * ITEM.length;
        painters[items.values[at + ITEM.batch]].drawBlended(at);
      }
      state.end();
    },
  };
}
