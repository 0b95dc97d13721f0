/** Draws the ground in one instanced call. Its shadow needs no pass: see src/render/land-shadow.ts. */

import type { App } from '../../src/engine/app.ts';
import type { Assets } from '../../src/engine/assets.ts';
import {
  createBuffer,
  createVertexArray,
  drawIndexed,
  moveToInstance,
  pointAtInstances,
} from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { createProgram, type Program } from '../../src/gl/program.ts';
import { createHorizon } from '../../src/ground/horizon.ts';
import type { Level } from '../../src/level/level.ts';
import { shareGroundTextures } from '../../src/render/ground-textures.ts';
import type { Painter } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import type { View } from '../../src/render/view.ts';
import { shareHoles, watchForHoles } from './holes.ts';
import { areLoaded, createLayerTextures, type LayerTextures, requestPictures } from './layer-textures.ts';
import { createPatchList, MIN_RANGE, MORPH_START, PATCH_CELLS, patchIndices } from './patches.ts';
import fragment from './terrain.frag';
import vertex from './terrain.vert';

/** Patch widths that each level of detail reaches, on high quality. */
const RANGE = 5.5;
/** Patches on which no layer's repeat is more pixels wide than this are drawn by a simpler shader. */
const FAR_REPEAT = 200;
/** Texels across a splat map that is worth packing. */
const LARGE_SPLAT = 1024;

/** Draws the ground. */
export function terrain(app: App): void {
  if (app.canvas) requestPictures(app.level.terrain.layers, app.assets);
  useRenderer(app).addPainter('terrain', (gpu) => terrainPainter(gpu, app), { essential: true, linear: true });
  watchForHoles(app);
  if (app.canvas && app.ground.splat[0].width >= LARGE_SPLAT)
    app.addLater(async () => {
      const { packSplat } = await import('../../src/ground/packed-splat.ts');
      return () => app.assets.stream(() => packSplat(app.ground), 'last');
    });
}

terrain.preload = (level: Level, assets: Assets, groundArrived: Promise<unknown>): void =>
  void assets.track(groundArrived.then(() => requestPictures(level.terrain.layers, assets)));

function terrainPainter(gpu: Gpu, app: App): Painter {
  const { gl } = gpu;
  const renderer = useRenderer(app);
  const { layers } = app.level.terrain;
  const pictures = requestPictures(layers, app.assets);
  const tally = app.profile.tally('terrain patches');
  const list = createPatchList(app.ground);
  shareGroundTextures(gpu, app.ground);
  const horizon = createHorizon(app.ground);
  renderer.view.horizon = horizon;
  gpu.onDispose(app.ground.heightsChanged.listen(horizon.invalidate));
  gpu.onDispose(app.ground.holesChanged.listen(horizon.invalidate));
  const hasHole = gpu.defines.HOLES ? shareHoles(gpu, app.ground) : undefined;

  const vertexArray = createVertexArray(gpu);
  const indices = patchIndices();
  createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, indices);
  const instances = createBuffer(gpu, gl.ARRAY_BUFFER, list.patches.byteLength);
  pointAtInstances(gpu, 0, 1);

  const sorted = new Float32Array(list.patches.length);
  const widestRepeat = Math.max(...layers.map(({ tileSize }) => tileSize));

  type Variant = { textures: LayerTextures; near: Program; far: Program; holed: Program };
  const variants: { bricks?: Variant; painted?: Variant } = {};
  let variant: Variant | undefined;
  function createVariant(from: Parameters<typeof createLayerTextures>[2]): Variant {
    const textures = createLayerTextures(gpu, layers, from, renderer.quality.anisotropy);
    const defines = {
      PATCH_CELLS,
      MORPH_START,
      LAYERS: layers.length,
      LAYER_SIZE: textures.size.toFixed(1),
      TINTED: textures.tinted,
      EXHAUSTIVE: app.options.has('exhaustive'),
    };
    const near = createProgram(gpu, { vertex, fragment, defines });
    const isPlain = textures.size === 1 || defines.EXHAUSTIVE;
    return {
      textures,
      near,
      holed: hasHole ? createProgram(gpu, { vertex, fragment, defines: { ...defines, HOLED: true } }) : near,
      far: isPlain ? near : createProgram(gpu, { vertex, fragment, defines: { ...defines, FAR: true } }),
    };
  }

  /** Appends the patches of one kind. Far ones are wholly beyond `farFrom`. Returns how many there are then. */
  function gather(count: number, farFrom: number, kind: 'near' | 'far' | 'holed'): number {
    const { patches } = list;
    for (let at = 0; at < list.count * 4; at += 4) {
      // Each level but the finest starts at half its range.
      const isFar = patches[at + 2] > 1 && patches[at + 3] / 2 >= farFrom;
      const isHoled = hasHole?.(patches[at], patches[at + 1], patches[at + 2]);
      if ((isHoled ? 'holed' : isFar ? 'far' : 'near') !== kind) continue;
      for (let k = 0; k < 4; k++) sorted[count * 4 + k] = patches[at + k];
      count++;
    }
    return count;
  }

  function drawRun(program: Program, textures: LayerTextures, first: number, end: number): void {
    if (first === end) return;
    program.use();
    textures.bind(program);
    moveToInstance(gpu, 0, 1, first);
    drawIndexed(gpu, indices.length, gl.UNSIGNED_SHORT, 0, end - first);
  }

  function drawPatches({ pixelsPerMetre }: View): void {
    if (!variant || list.count === 0) return;
    const { near, far, holed, textures } = variant;
    const farFrom = near === far ? Infinity : (widestRepeat * pixelsPerMetre) / FAR_REPEAT;
    const nearCount = gather(0, farFrom, 'near');
    const wholeCount = gather(nearCount, farFrom, 'far');
    if (wholeCount < list.count) gather(wholeCount, farFrom, 'holed');
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, instances);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, sorted, 0, list.count * 4);
    drawRun(near, textures, 0, nearCount);
    drawRun(far, textures, nearCount, wholeCount);
    drawRun(holed, textures, wholeCount, list.count);
  }

  return {
    prepare() {
      if (renderer.debugView === 'bricks') variants.bricks ??= createVariant('bricks');
      else if (!variants.painted && areLoaded(pictures)) variants.painted = createVariant(pictures);
      variant = renderer.debugView === 'bricks' ? variants.bricks : variants.painted;
    },
    opaque(view) {
      list.select(view.eye, view.frustum, RANGE * renderer.quality.detail, view.horizon);
      tally.drawn = list.count;
      tally.culled = list.culled;
      drawPatches(view);
    },
    reflected(view) {
      list.select(view.eye, view.frustum, MIN_RANGE);
      drawPatches(view);
    },
  };
}
