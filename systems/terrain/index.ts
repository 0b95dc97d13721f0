/** Draws the ground in a few instanced calls. Its shadow needs no pass: see src/render/land-shadow.ts. */

import type { ReadonlyVec3 } from 'gl-matrix';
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
import { cellOf, columnAt, rowAt } from '../../src/ground/heightfield.ts';
import { createHorizon } from '../../src/ground/horizon.ts';
import type { Level } from '../../src/level/level.ts';
import { shareGroundTextures } from '../../src/render/ground-textures.ts';
import type { Painter } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { useSplatTextures } from '../../src/render/splat-textures.ts';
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
/** Metres. With cells no larger, broad.glsl runs at the vertices. */
const FINE_CELL = 4;
/** Three programs, each with the splat maps in full or not. */
const RUNS = 6;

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
  const splat = useSplatTextures(gpu, app);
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
  const [runs, starts] = [new Uint8Array(list.patches.length / 4), new Int32Array(RUNS + 1)];
  const { field } = app.ground;
  const cell = cellOf(field);
  const widestRepeat = Math.max(...layers.map(({ tileSize }) => tileSize));

  type Variant = { textures: LayerTextures; programs: [near: Program, far: Program, holed: Program] };
  const variants: { bricks?: Variant; painted?: Variant } = {};
  let variant: Variant | undefined;
  function createVariant(from: Parameters<typeof createLayerTextures>[2]): Variant {
    const textures = createLayerTextures(gpu, layers, from, renderer.quality);
    const exhaustive = app.options.has('exhaustive');
    const defines = {
      PATCH_CELLS,
      MORPH_START,
      LAYERS: layers.length,
      LAYER_SIZE: textures.size.toFixed(1),
      DETAIL_SIZE: textures.detailSize.toFixed(1),
      TINTED: textures.tinted,
      SHUFFLED: layers.some(({ shuffle }) => shuffle),
      MATT: layers.every(({ roughness }) => typeof roughness === 'number' && roughness >= 0.89),
      FINE_GRID: !exhaustive && cell <= FINE_CELL,
      OWN_BROAD_SHADOWS: true,
      EXHAUSTIVE: exhaustive,
    };
    const near = createProgram(gpu, { vertex, fragment, defines });
    const isPlain = textures.size === 1 || exhaustive;
    const far = isPlain ? near : createProgram(gpu, { vertex, fragment, defines: { ...defines, FAR: true } });
    const holed = hasHole ? createProgram(gpu, { vertex, fragment, defines: { ...defines, HOLED: true } }) : near;
    return { textures, programs: [near, far, holed] };
  }

  /** A patch's place in the order of drawing: its program's number, times 2, plus 1 if it is beyond the splat's reach. */
  function runOf(at: number, eye: ReadonlyVec3, farFrom: number): number {
    const { patches } = list;
    const step = patches[at + 2];
    // Each level but the finest starts at half its range.
    const isFar = step > 1 && patches[at + 3] / 2 >= farFrom;
    const program = hasHole?.(patches[at], patches[at + 1], step) ? 2 : Number(isFar);
    const half = (step * PATCH_CELLS) / 2;
    const across = (Math.abs(patches[at] + half - columnAt(field, eye[0])) + half) * cell;
    const down = (Math.abs(patches[at + 1] + half - rowAt(field, eye[2])) + half) * cell;
    return program * 2 + Number(Math.max(across, down) > splat.reach);
  }

  function drawPatches({ pixelsPerMetre }: View): void {
    if (!variant || list.count === 0) return;
    const { programs, textures } = variant;
    const farRepeats = (widestRepeat * pixelsPerMetre) / FAR_REPEAT;
    const farFrom = programs[0] === programs[1] ? Infinity : Math.max(farRepeats, renderer.frame.u_canopyFade[1]);
    for (let i = 0; i < list.count; i++) runs[i] = runOf(i * 4, renderer.view.eye, farFrom);
    for (let run = 0, count = 0; run < RUNS; starts[++run] = count)
      for (let i = 0; i < list.count; i++) {
        if (runs[i] !== run) continue;
        for (let k = 0; k < 4; k++) sorted[count * 4 + k] = list.patches[i * 4 + k];
        count++;
      }
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, instances);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, sorted, 0, list.count * 4);
    for (let run = 0; run < RUNS; run++) {
      if (starts[run] === starts[run + 1]) continue;
      const program = programs[run >> 1];
      program.use();
      textures.bind(program);
      splat.bind(program, run % 2 === 0);
      moveToInstance(gpu, 0, 1, starts[run]);
      drawIndexed(gpu, indices.length, gl.UNSIGNED_SHORT, 0, starts[run + 1] - starts[run]);
    }
  }

  return {
    prepare({ eye }) {
      splat.follow(eye);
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
