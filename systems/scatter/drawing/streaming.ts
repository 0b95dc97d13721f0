/** Keeps a window of cells round the eye for each set, placing the nearest first, for a short time each frame. */

import { vec3 } from 'gl-matrix';
import type { App } from '../../../src/engine/app.ts';
import { isStaged } from '../../../src/engine/staged.ts';
import { type Steps, spread } from '../../../src/gl/spread.ts';
import { EVERYWHERE } from '../../../src/math/area.ts';
import { useRenderer } from '../../../src/render/renderer.ts';
import type { View } from '../../../src/render/view.ts';
import { Throttle } from '../../../src/util/throttle.ts';
import type { StaleArea } from '../scatter.ts';
import { CellWindow, STRAY, type Stores } from './cell-window.ts';
import type { Plans } from './species.ts';

/** Milliseconds at a time: as a rule, while loading, while an edit is being followed, and after a cut, which hides a pause. */
const BUDGET = { usual: 1.5, loading: 4, edit: 10, cut: 20 } as const;
/** A camera that moves so far in one frame has been cut to another place. */
const CUT_METRES = 40;
/** However far the view is zoomed, impostors take over here. */
const FURTHEST_MESHES = 450;
/** While cells keep coming, the kept shadow maps are drawn again once in so many frames. */
const SHADOW_FRAMES = 12;
/** Cells that come beyond this share of a set's range hold nothing large enough to be missed from those maps. */
const SHADOWED_SHARE = 0.7;
const LONG_AGO = -1e9;

export class Streaming {
  windows: CellWindow[] = [];
  /** Seconds, which the cells' `loadedAt` count in. */
  time = 0;
  private readonly eye = vec3.create();
  private readonly shadows = new Throttle(1);
  private pixelsPerMetre = 0;
  private isNew = true;
  private isFirst = true;

  constructor(
    private readonly app: App,
    private readonly stores: Stores,
  ) {}

  /** With `keeps`, species have the same numbers as before, so a set that only changed its rules keeps its window. */
  replan({ sets }: Plans, keeps: boolean): void {
    const old = this.windows;
    const found = [...sets].map(([set, plan]) =>
      old.find(
        (window) =>
          keeps &&
          window.set.name === set.name &&
          window.set.cellSize === set.cellSize &&
          window.plan.range + window.plan.reach === plan.range + plan.reach,
      ),
    );
    for (const window of old) if (!found.includes(window)) window.release();
    this.windows = [...sets].map(([set, plan], i) => {
      const window = found[i] ?? new CellWindow(set, plan, this.stores);
      if (window.set !== set || `${window.plan.species}` !== `${plan.species}`) window.markStale(EVERYWHERE);
      return Object.assign(window, { set, plan });
    });
    this.isNew = true;
    this.shadows.request();
  }

  markStale(area: StaleArea): void {
    for (const window of this.windows) if (!area.set || area.set === window.set) window.markStale(area);
  }

  /** `detail` scales the distances at which levels change. */
  update({ eye, pixelsPerMetre }: View, detail: number): void {
    const { app, windows } = this;
    this.time += app.time.realDelta;
    const moved = vec3.distance(eye, this.eye);
    const isCut = this.isNew || moved > CUT_METRES;
    if (isCut || moved > STRAY || pixelsPerMetre * detail > this.pixelsPerMetre) {
      vec3.copy(this.eye, eye);
      this.pixelsPerMetre = pixelsPerMetre * detail * 1.03;
      for (let i = 0; i < windows.length; i++) {
        const { meshRange, error, range } = windows[i].plan;
        windows[i].restart(eye, Math.max(meshRange, Math.min(error * this.pixelsPerMetre, FURTHEST_MESHES, range)));
      }
    }
    const { gpu } = useRenderer(app);
    if (this.isNew && gpu?.track) spread(gpu, this.load());
    this.isNew = false;

    let isEdited = false;
    for (let i = 0; i < windows.length; i++) isEdited ||= windows[i].hasStale;
    // Neither a staged picture, nor a first frame that waits for everything, may depend on the machine's speed.
    const waits = isStaged(app.options) || (this.isFirst && !app.assets.playsEarly);
    this.isFirst &&= windows.length === 0;
    if ((isCut || isEdited) && waits) this.place(Infinity, LONG_AGO);
    else if (isCut) this.place(BUDGET.cut, LONG_AGO);
    else this.place(isEdited ? BUDGET.edit : BUDGET.usual, this.time);
    if (this.shadows.isDue(isCut || isEdited ? 0 : SHADOW_FRAMES)) useRenderer(app).invalidateShadows();
  }

  /** Between frames, so that the level does not count as loaded before its far forests are. */
  private *load(): Steps {
    while (!this.isNew && this.place(BUDGET.loading, this.time)) yield;
  }

  /** Returns whether any cells are left. */
  private place(milliseconds: number, time: number): boolean {
    const { windows } = this;
    for (let deadline = 0; deadline === 0 || performance.now() < deadline; ) {
      let nearest = windows[0];
      for (let i = 1; i < windows.length; i++) if (windows[i].nextGap < nearest.nextGap) nearest = windows[i];
      if (!nearest || nearest.nextGap === Infinity) return false;
      deadline ||= performance.now() + milliseconds;
      const { range, castsShadow } = nearest.plan;
      const share = nearest.hasStale ? 1 : SHADOWED_SHARE;
      if (nearest.advance(this.eye, time) < range * share && castsShadow) this.shadows.request();
    }
    return true;
  }
}
