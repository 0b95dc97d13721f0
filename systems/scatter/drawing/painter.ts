/**
 * Draws scatter. A cell is placed once, packed into a texture and forgotten; near the eye it also gets rows like a prop's.
 *
 *   species (how far, and as what) → streaming → cell-window ─┬► records ─────────────────────► impostors
 *                                                             └► near-copies → props' painter ─┘
 *
 * To the props' painter an impostor is a model's last level of detail, so it cross-fades as the others do.
 */
import type { App } from '../../../src/engine/app.ts';
import { type Steps, spread } from '../../../src/gl/spread.ts';
import type { PainterSetup } from '../../../src/render/painter.ts';
import { useRenderer } from '../../../src/render/renderer.ts';
import type { ScatterSet } from '../../../src/scatter/set.ts';
import { useBakedLight } from '../../baked-light/baked-light.ts';
import { captureImpostors, type ImpostorAtlas } from '../../impostors/atlas.ts';
import { impostorQuality } from '../../impostors/plan.ts';
import { useTextures } from '../../materials/textures/upload.ts';
import { createMeshLibrary, type MeshLibrary } from '../../props/mesh-library.ts';
import { createPropPainter } from '../../props/painter.ts';
import { useScatter } from '../scatter.ts';
import { createImpostors } from './impostors.ts';
import { NearCopies } from './near-copies.ts';
import { Records } from './records.ts';
import { type Plans, planner } from './species.ts';
import { Streaming } from './streaming.ts';

const areSame = <T>(a: T[], b: T[]): boolean => a.length === b.length && a.every((each, i) => each === b[i]);

export function scatterPainter(app: App): PainterSetup {
  const [scatter, renderer] = [useScatter(app), useRenderer(app)];
  const library = createMeshLibrary(app, 'scatter');
  function requestModels(): void {
    for (const { models } of scatter.sets) for (const model of models) library.numberOf(model);
    library.update();
  }
  requestModels();
  app.onDispose(scatter.setsChanged.listen(requestModels));

  return (gpu) => {
    const stores = { scatter, records: new Records(gpu), near: new NearCopies(useBakedLight(app)) };
    const streaming = new Streaming(app, stores);
    const { frames } = impostorQuality(renderer.quality);
    const impostors = createImpostors(gpu, renderer, streaming, stores, frames);
    const meshes = createPropPainter(gpu, app, stores.near, {
      name: 'scatter',
      inShells: true,
      drawEmptyLevels: impostors.drawNear,
    });
    const tally = app.profile.tally('far scatter');
    const { sizeX, sizeZ } = app.ground.field;
    const plan = planner({ quality: renderer.quality, span: Math.hypot(sizeX, sizeZ) });
    let plans: Plans = { species: [], sets: new Map(), impostors: [] };
    let planned: { sets: readonly ScatterSet[]; meshes: MeshLibrary['meshes'] } | undefined;
    let atlas: ImpostorAtlas | undefined;
    let isCapturing = false;
    gpu.onDispose(scatter.stale.listen((area) => streaming.markStale(area)));

    function replan(): void {
      planned = { sets: scatter.sets, meshes: library.meshes };
      const next = plan(scatter.sets, (model) => library.meshes[library.numberOf(model)]);
      isCapturing = !areSame(next.impostors, plans.impostors);
      if (isCapturing) spread(gpu, capture(next));
      else adopt(next);
    }

    /** The old plans are drawn until it ends. */
    function* capture(next: Plans): Steps {
      useTextures(gpu, app).update();
      const captured =
        next.impostors.length > 0 ? yield* captureImpostors(gpu, app, next.impostors, frames) : undefined;
      atlas?.release();
      [atlas, isCapturing] = [captured, false];
      adopt(next);
    }

    function adopt(next: Plans): void {
      const keeps = areSame(next.species, plans.species);
      plans = next;
      streaming.replan(plans, keeps);
      if (keeps) return;
      stores.near.meshes = plans.species.map(({ mesh }) => mesh);
      impostors.show(plans, atlas);
    }

    return {
      ...meshes,
      prepare(view) {
        library.update();
        if (!isCapturing && (planned?.sets !== scatter.sets || planned.meshes !== library.meshes)) replan();
        streaming.update(view, renderer.quality.detail * renderer.detailScale);
        stores.near.update();
        meshes.prepare(view);
      },
      shadow(view) {
        if (view.movingOnly) return;
        meshes.shadow(view);
        // No lamp reaches the far cells.
        if (view.reach === Infinity) impostors.drawFar(view, true);
      },
      opaque(view) {
        meshes.opaque(view);
        tally.drawn = impostors.drawFar(view, false);
      },
      reflected(view) {
        meshes.reflected(view);
        impostors.drawFar(view, false);
      },
    };
  };
}
