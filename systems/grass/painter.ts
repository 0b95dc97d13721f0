/**
 * Grass, flowers and tufts round the camera.
 *
 * The CPU only chooses tiles. Each plant is derived in the vertex shader from its tile, its number and the ground's
 * textures, so there is nothing to generate as the camera moves, and an edit shows on the next frame.
 */
import type { vec3 } from 'gl-matrix';
import { type App, resource } from '../../src/engine/app.ts';
import { createBuffer, moveToInstance, pointAtInstances } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { shareGroundTextures } from '../../src/render/ground-textures.ts';
import type { Painter, PainterSetup } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { useSplatTextures } from '../../src/render/splat-textures.ts';
import { BLADE_RANGE, createBlades, WIDENING } from './blades.ts';
import { createClearings } from './clearings.ts';
import { createGrassInView } from './culling.ts';
import { createFlowers } from './flowers.ts';
import { type Footprints, TRAMPLE_RANGE } from './footprints.ts';
import { orderPlants } from './order.ts';
import type { PlantBatch } from './plant-batch.ts';
import { createRings, RING_EDGES, RINGS, type Rings, THINNING } from './rings.ts';
import { type Grass, hasBlades } from './species.ts';
import { createStampMap } from './stamp-map.ts';
import { SUBTILES } from './tile.ts';
import { createTilePool } from './tile-pool.ts';
import type { CreateTufts } from './tufts.ts';

/** Rings are drawn together while that makes fewer plants than this: a draw call costs more than they do. */
const SMALL_DRAW = 4000;
const TRAMPLE_MAP_SIZE = 320;

/** The asset kind for a tuft's model. */
const useTuftAsset = resource(
  (app) =>
    async (file: string): Promise<CreateTufts> =>
      (await import('./tufts.ts')).loadTuft(app, file),
);

/** The farthest that any part of a plant gets from its root: at its tallest, blown flat, and widened by distance. */
function plantReach({ species, radius }: Grass): number {
  const widening = Math.max(1, radius / (BLADE_RANGE / 2)) ** (THINNING * WIDENING);
  return Math.max(
    ...species.map(({ height, width, flower }) => height * 1.8 + (flower ? flower.size * 4 : (width * widening) / 2)),
  );
}

/** Asks for the tufts' models. */
export function loadGrass(app: App, footprints: Footprints): PainterSetup {
  for (const { tuft } of app.level.grass.species) if (tuft) app.assets.get(useTuftAsset(app), tuft.file);
  return (gpu) => grassPainter(gpu, app, footprints);
}

function grassPainter(gpu: Gpu, app: App, footprints: Footprints): Painter {
  const { gl } = gpu;
  const renderer = useRenderer(app);
  const settings = app.level.grass;
  const tally = app.profile.tally('grass tiles');
  const plantTally = app.profile.tally('grass blades');
  shareGroundTextures(gpu, app.ground);
  const splat = useSplatTextures(gpu, app);

  const batches: PlantBatch[] = [];
  if (hasBlades(settings)) batches.push(createBlades(gpu, settings, app.options.has('exhaustive')));
  for (const species of settings.species)
    if (species.flower && !species.tuft) batches.push(createFlowers(gpu, settings, species, species.flower));
  let loadingTufts = settings.species.filter(({ tuft }) => tuft);

  const reach = plantReach(settings);
  const clipReach = new Float32Array(2);
  const pool = createTilePool(app, settings.radius, reach);
  gpu.onDispose(pool.dispose);
  const { subtiles, tiles, cull } = createGrassInView(pool, settings.radius, reach);
  const [subtileRings, tileRings] = [subtiles, tiles].map(createRings);
  const sorted = new Float32Array(subtiles.records.length + tiles.records.length);
  const instances = createBuffer(gpu, gl.ARRAY_BUFFER, sorted.byteLength);
  const clearings = createClearings(gpu, app);
  const trampling = createStampMap(gpu, 'pushes', TRAMPLE_MAP_SIZE, (TRAMPLE_RANGE * 2) / TRAMPLE_MAP_SIZE);
  const scatter = new Float32Array(4);
  const order = new Float32Array(4);
  const forward = (renderer.view.rays as Float32Array).subarray(8, 11) as vec3;
  let trampled = false;

  function drawBatch(batch: PlantBatch, detail: number): void {
    const { program, perTile } = batch;
    if (!program.isReady) return;
    scatter[0] = perTile;
    scatter[1] = batch.fullRange * detail;
    scatter[2] = batch.radius;
    scatter[3] = batch.seed;
    program.use();
    splat.bind(program, true);
    program.set('u_scatter', scatter);
    program.set('u_clipReach', clipReach);
    program.set('u_clearings', clearings.texture);
    program.set('u_clearingRect', clearings.rect);
    program.set('u_trampling', trampling.texture);
    program.set('u_tramplingRect', trampling.rect);
    batch.begin(detail);
    pointAtInstances(gpu, 0, 1);
    drawRings(batch, subtileRings, SUBTILES);
    drawRings(batch, tileRings, 1);
  }

  /** `stride` is how many squares a tile is drawn as. */
  function drawRings(batch: PlantBatch, { starts }: Rings, stride: number): void {
    batch.program.set('u_stride', stride);
    for (let ring = 0, end = 1; ring < RINGS && RING_EDGES[ring] < batch.radius; ring = end++) {
      if (starts[end] === starts[ring]) continue;
      const plants = Math.ceil((batch.perTile * Math.min(1, (scatter[1] / RING_EDGES[ring]) ** THINNING)) / stride);
      while (end < RINGS && RING_EDGES[end] < batch.radius && (starts[end + 1] - starts[ring]) * plants < SMALL_DRAW)
        end++;
      if (!(plants > 0)) continue;
      moveToInstance(gpu, 0, 1, starts[ring]);
      const ordered = orderPlants(order, stride === SUBTILES ? plants : 0, forward);
      batch.program.set('u_order', order);
      batch.draw(ordered || plants, starts[end] - starts[ring], ring);
      plantTally.drawn += plants * (starts[end] - starts[ring]);
    }
  }

  function addLoadedTufts(): void {
    loadingTufts = loadingTufts.filter((species) => {
      const tufts = species.tuft && app.assets.get(useTuftAsset(app), species.tuft.file).value?.(gpu, species);
      batches.push(...(tufts ?? []));
      return !tufts;
    });
  }

  return {
    prepare(view) {
      if (loadingTufts.length > 0) addLoadedTufts();
      for (let i = 0; i < batches.length; i++) batches[i].prepare?.();
      splat.follow(view.eye);
      clearings.update(view.eye);
      if (trampled || footprints.count > 0) trampling.draw(view.eye, footprints.stamps, footprints.count);
      trampled = footprints.count > 0;
    },
    opaque(view) {
      pool.follow(view.eye);
      tally.drawn = cull(view);
      tally.culled = pool.count - tally.drawn;
      const count = subtiles.count + tiles.count;
      if (count === 0 || renderer.debugView === 'bricks') return;
      subtileRings.sort(sorted, 0);
      tileRings.sort(sorted, subtiles.count);
      const matrix = view.viewProjection;
      for (let k = 0; k < 2; k++)
        clipReach[k] = reach * Math.sqrt(1 + matrix[k] ** 2 + matrix[k + 4] ** 2 + matrix[k + 8] ** 2);
      gl.bindBuffer(gl.ARRAY_BUFFER, instances);
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, sorted, 0, count * 4);
      gl.disable(gl.CULL_FACE);
      for (let i = 0; i < batches.length; i++) drawBatch(batches[i], renderer.quality.detail * renderer.detailScale);
    },
  };
}
