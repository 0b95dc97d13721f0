/**
 * Lists and draws scatter's impostors, nearest first. All the far ones of a view are three calls, whatever their number:
 * one for each tier of size on the screen. Thick stands are thinned with distance.
 */
import { DATA_WIDTH } from '../../../src/formats/data-texture.ts';
import { createBuffer, createVertexArray, drawIndexed, pointAtInstances } from '../../../src/gl/geometry.ts';
import type { Gpu } from '../../../src/gl/gpu.ts';
import { createProgram, type Program } from '../../../src/gl/program.ts';
import type { Defines } from '../../../src/gl/shader.ts';
import { setEnabled } from '../../../src/gl/state.ts';
import { createDataTexture } from '../../../src/gl/texel-stream.ts';
import { hidesBox } from '../../../src/ground/horizon.ts';
import { smoothstep } from '../../../src/math/scalar.ts';
import type { Renderer } from '../../../src/render/renderer.ts';
import type { View } from '../../../src/render/view.ts';
import { withRoom } from '../../../src/util/grow.ts';
import { type ImpostorAtlas, impostorDefines } from '../../impostors/atlas.ts';
import fragment from '../../impostors/impostor.frag';
import { useDrawState } from '../../materials/state.ts';
import type { SlotList } from '../../props/model/slot-list.ts';
import type { CellWindow, Stores } from './cell-window.ts';
import { LEAST_JITTER } from './near-copies.ts';
import { NO_PAGE, PAGE } from './pages.ts';
import { Runs } from './runs.ts';
import vertex from './scatter.vert';
import type { Plans } from './species.ts';
import type { Streaming } from './streaming.ts';
import {
  keptShare,
  LEAST_KEPT,
  PLAIN_PIXELS,
  THINNING,
  THINNING_BAND,
  thinnedFrom,
  thinningOf,
  VERTEX_LIT_PIXELS,
} from './thinning.ts';

/** A cell that comes late grows in. */
const GROWING_SECONDS = 0.6;
/** Metres. A reflection's texels are too wide to show what is further. */
const REFLECTED_RANGE = 500;
const [ANY_SIZE, SIZE_DOUBT] = [1e9, 1.02];
const QUAD = [0, 1, 2, 2, 1, 3];

/** A strip of `quads` for each copy of a page. */
const stripIndices = (quads: number): number[] =>
  Array.from({ length: PAGE * quads * 6 }, (_, i) => {
    const quad = Math.floor(i / 6);
    return Math.floor(quad / quads) * (quads + 1) * 2 + (quad % quads) * 2 + QUAD[i % 6];
  });

/** The impostors that are between so many pixels across, and the pages that may hold some. */
interface Tier {
  program: Program;
  isBlended: boolean;
  pixels: Float32Array;
  runs: Runs;
}

export interface Impostors {
  /** Call when the species change. */
  show(plans: Plans, atlas: ImpostorAtlas | undefined): void;
  /** Draws those that the props' painter has chosen among the near copies. */
  drawNear(list: SlotList, view: View, isShadow: boolean): void;
  /** Draws the cells that have no rows. Returns about how many copies that was. */
  drawFar(view: View, isShadow: boolean): number;
}

export function createImpostors(
  gpu: Gpu,
  renderer: Renderer,
  streaming: Streaming,
  stores: Stores,
  frames: number,
): Impostors {
  const { gl } = gpu;
  const { records, near } = stores;
  const state = useDrawState(gpu);
  const shared = { ...impostorDefines(frames), DATA_WIDTH, LEAST_JITTER, THINNING, LEAST_KEPT, THINNING_BAND, PAGE };
  const tierOf = (least: number, most: number, defines: Defines): Tier => ({
    program: createProgram(gpu, { vertex, fragment, defines: { ...shared, ...defines } }),
    isBlended: defines.BLENDS === true,
    pixels: Float32Array.of(least, most),
    runs: new Runs(),
  });
  const [large, middling, plain] = [
    tierOf(VERTEX_LIT_PIXELS, ANY_SIZE, { BLENDS: true }),
    tierOf(PLAIN_PIXELS, VERTEX_LIT_PIXELS, { BLENDS: true, VERTEX_LIT: true }),
    tierOf(0, PLAIN_PIXELS, { VERTEX_LIT: true }),
  ];
  const alone = (tier: Tier): Tier[] => [{ ...tier, pixels: Float32Array.of(0, ANY_SIZE) }];
  const tiersFor = {
    camera: [large, middling, plain],
    // Only a surface that is lit at each pixel has a normal to show.
    debugging: alone(large),
    reflection: alone(plain),
    shadow: [tierOf(0, ANY_SIZE, { DEPTH: true, LIVE_LIGHTS: false })],
  };
  const vertexArray = createVertexArray(gpu);
  createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, Uint16Array.from([...stripIndices(1), ...stripIndices(3)]));
  const runBuffer = createBuffer(gpu, gl.ARRAY_BUFFER, 16);
  pointAtInstances(gpu, 0, 1);
  gl.bindVertexArray(null);
  const [viewer, pixel] = [new Float32Array(4), new Float32Array(2)];
  let seen = new Int32Array(0);
  let atlas: ImpostorAtlas | undefined;
  let speciesTable: WebGLTexture | null = null;
  /** The props' painter's slots that stand for impostors. */
  let slots: number[] = [];

  /** Returns what a metre toward the sun takes from the depth, or 0 if the view is not the sun's. */
  function aim(view: View, isShadow: boolean): number {
    const { viewProjection: m, rays } = view;
    const isSun = m[3] === 0 && m[7] === 0 && m[11] === 0;
    const depthScale = Math.sqrt(m[2] ** 2 + m[6] ** 2 + m[10] ** 2);
    const eye = isShadow ? view.eye : renderer.frame.u_eye;
    for (let k = 0; k < 3; k++) viewer[k] = isSun ? -m[k * 4 + 2] / depthScale : eye[k];
    viewer[3] = Number(!isSun);
    // The camera's own figure stands still while culling is frozen.
    const ofCanvas = (Math.sqrt(rays[4] ** 2 + rays[5] ** 2 + rays[6] ** 2) * 2) / gl.drawingBufferHeight;
    pixel[0] = isSun ? 0 : view === renderer.view ? ofCanvas : 1 / view.pixelsPerMetre;
    pixel[1] = isSun ? view.texelSize : 0;
    return isSun ? depthScale / 2 : 0;
  }

  /** Pixels that a metre covers a metre from the eye, less where the quality asks for less detail. */
  const sharpness = (): number =>
    renderer.view.pixelsPerMetre * Math.sqrt(renderer.quality.detail * renderer.detailScale);

  function startTiers(view: View, isShadow: boolean): Tier[] {
    let tiers = isShadow ? tiersFor.shadow : tiersFor.reflection;
    if (view === renderer.view) tiers = renderer.debugView === 'none' ? tiersFor.camera : tiersFor.debugging;
    for (let i = 0; i < tiers.length; i++) tiers[i].runs.count = 0;
    return tiers;
  }

  /** Each run is of so many `copies`. Returns how many that made. */
  function draw(tiers: Tier[], copies: number, view: View): number {
    const isShadow = tiers === tiersFor.shadow;
    let drawn = 0;
    for (let i = 0; atlas && i < tiers.length; i++) {
      const { program, isBlended, pixels, runs } = tiers[i];
      if (runs.count === 0) continue;
      state.end();
      program.use();
      atlas.bind(program);
      program.set('u_records', records.texture);
      program.set('u_species', speciesTable);
      program.set('u_depthPerMetre', aim(view, isShadow));
      program.set('u_viewer', viewer);
      program.set('u_pixel', pixel);
      program.set('u_tier', pixels);
      program.set('u_sharpness', sharpness());
      setEnabled(gl, gl.SAMPLE_ALPHA_TO_COVERAGE, !isShadow);
      gl.disable(gl.CULL_FACE);
      gl.disable(gl.BLEND);
      gl.depthFunc(gl.LEQUAL);
      gl.depthMask(true);
      gl.bindVertexArray(vertexArray);
      gl.bindBuffer(gl.ARRAY_BUFFER, runBuffer);
      gl.bufferData(gl.ARRAY_BUFFER, runs.nearestFirst(), gl.DYNAMIC_DRAW, 0, runs.count * 4);
      drawIndexed(gpu, copies * (isBlended ? 18 : 6), gl.UNSIGNED_SHORT, isBlended ? PAGE * 6 * 2 : 0, runs.count);
      drawn += runs.count * copies;
    }
    return drawn;
  }

  function listCells(window: CellWindow, view: View, range: number, tiers: Tier[]): void {
    const { plan, set, boxes, counts, recordPages, nearPages, loadedAt, isSorted } = window;
    const { eye, pixelsPerMetre } = renderer.view;
    const smallest = (plan.leastDiameter * sharpness()) / SIZE_DOUBT;
    const largest = plan.mostDiameter * sharpness() * SIZE_DOUBT;
    const from = thinnedFrom(plan.diameter * pixelsPerMetre * renderer.quality.detail * renderer.detailScale);
    seen = withRoom(seen, counts.length);
    const count = window.listSeen(seen, view.frustum, range);
    for (let k = 0; k < count; k++) {
      const slot = seen[k];
      if (recordPages[slot] === NO_PAGE || nearPages[slot] !== NO_PAGE) continue;
      if (hidesBox(view.horizon, boxes, slot * 6)) continue;
      const distance = window.distanceTo(slot, eye);
      if (distance > Math.min(range, plan.range)) continue;
      const thinning = thinningOf((counts[slot] * plan.cover) / set.cellSize ** 2);
      const growth = view.texelSize > 0 ? 1 : smoothstep(0, GROWING_SECONDS, streaming.time - loadedAt[slot]);
      const share = isSorted[slot] ? 1 : Math.min(keptShare(distance, from, thinning) * (1 + THINNING_BAND), 1);
      const pages = Math.ceil((counts[slot] * share) / PAGE);
      const isBackward = isSorted[slot] > 0 && boxes[slot * 6] + boxes[slot * 6 + 3] < eye[0] * 2;
      const furthest = largest / distance > PLAIN_PIXELS ? window.furthestFrom(slot, eye) : Infinity;
      for (let t = 0; t < tiers.length; t++) {
        const { pixels, runs } = tiers[t];
        if (largest / distance < pixels[0] || smallest / furthest > pixels[1]) continue;
        for (let i = 0, page = recordPages[slot]; i < pages; i++, page = records.pages.next[page]) {
          const depth = ((isBackward ? pages - 1 - i : i) / pages) * set.cellSize;
          runs.add(page * PAGE, isBackward ? -growth : growth, thinning, from, distance + depth);
        }
      }
    }
  }

  return {
    show({ species, impostors }, shown) {
      atlas = shown;
      gpu.release(speciesTable);
      const texels = species.flatMap(({ impostor, end, cut, mesh }) => [
        impostor ? impostors.indexOf(impostor) : -1,
        end,
        cut || 1,
        mesh.radius * 2 * (mesh.entry.castsShadow ? 1 : -1),
      ]);
      speciesTable = createDataTexture(gpu, gl.RGBA32F, 4, Float32Array.from(texels));
      // Numbered as numberLevels does, with an empty level after each mesh's own.
      let level = 0;
      slots = species.flatMap(({ mesh, impostor }) => {
        level += mesh.levels.length + 1;
        return impostor ? (level - 2) * 2 : [];
      });
    },
    drawNear({ list, counts }, view, isShadow) {
      const tiers = startTiers(view, isShadow);
      for (let k = 0; k < slots.length; k++)
        for (let i = 0; i < counts[slots[k]]; i++) {
          const instance = list[list[slots[k]] + i];
          if (near.records[instance] < 0) continue;
          const distance = near.distanceTo(instance, renderer.view.eye);
          const across = (near.radiusOf(instance) * 2 * sharpness()) / distance;
          // The shader has the last word, and rounds differently.
          for (let t = 0; t < tiers.length; t++)
            if (across * SIZE_DOUBT > tiers[t].pixels[0] && across < tiers[t].pixels[1] * SIZE_DOUBT)
              tiers[t].runs.add(near.records[instance], 1, 0, 1, distance);
        }
      draw(tiers, 1, view);
    },
    drawFar(view, isShadow) {
      const range = view === renderer.view || isShadow ? Infinity : REFLECTED_RANGE;
      const tiers = startTiers(view, isShadow);
      for (let i = 0; i < streaming.windows.length; i++) {
        const window = streaming.windows[i];
        if (window.plan.error > 0 && (window.plan.castsShadow || !isShadow)) listCells(window, view, range, tiers);
      }
      return draw(tiers, PAGE, view);
    },
  };
}
