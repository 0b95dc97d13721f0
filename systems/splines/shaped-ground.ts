/** Keeps a ground equal to its stored maps with a plan's roads, ponds and rivers applied. It never writes those maps. */

import { withFullMaps } from '../../src/ground/full-maps.ts';
import type { Ground } from '../../src/ground/ground.ts';
import { createHeightBounds } from '../../src/ground/height-bounds.ts';
import { cellOf, columnAt, type GridRect, type Heightfield, heightAt, rowAt } from '../../src/ground/heightfield.ts';
import type { Level } from '../../src/level/level.ts';
import { entitiesWith } from '../../src/level/place.ts';
import { type Area, grown, overlaps } from '../../src/math/area.ts';
import { sameJson } from '../../src/util/same.ts';
import { createSignal } from '../../src/util/signal.ts';
import { changesBetween, INFLUENCE, merged } from './changes.ts';
import { Layout, type Plan, planOf } from './layout.ts';
import { releaseStoredSplat } from './release-splat.ts';
import { copyRect, GridFrame, layerFinder, paintLayers, shapeHeights } from './shape.ts';

const EMPTY: Plan = { roads: [], rivers: [], ponds: [] };

export const isEmpty = ({ roads, rivers, ponds }: Plan): boolean => roads.length + rivers.length + ponds.length === 0;

export class ShapedGround {
  layout: Layout;
  private plan = EMPTY;
  private layers: Level['terrain']['layers'];
  private readonly samples: GridFrame;
  private readonly texels: GridFrame;

  /** Gives `ground` arrays of its own. Maps that the level leaves out get a size if nothing has read them yet: `isNew`. */
  constructor(
    private readonly level: Level,
    private readonly ground: Ground,
    private isNew: boolean,
  ) {
    const { field, splat, masks } = isNew ? withFullMaps(ground.stored, level.terrain) : ground.stored;
    ground.stored = { field, splat, masks, heightsChanged: createSignal(), splatChanged: createSignal() };
    const isResized = field.columns !== ground.field.columns;
    Object.assign(ground.field, field, { heights: field.heights.slice() });
    if (isResized) ground.bounds.splice(0, Infinity, ...createHeightBounds(ground.field));
    for (const [i, map] of splat.entries()) ground.splat[i] = { ...map, weights: map.weights.slice() };
    this.samples = new GridFrame(field.columns, field.rows, field, 0);
    this.texels = new GridFrame(splat[0].width, splat[0].height, field, 0.5);
    this.layers = level.terrain.layers;
    this.layout = new Layout(EMPTY, field, this.lake);
    ground.stored.heightsChanged.listen((rect) => this.followSculpting(rect));
    ground.stored.splatChanged.listen(({ map, rect }) => this.followPainting(map, rect));
  }

  /** Whether the lake or the layers have changed since `apply`. */
  get isStale(): boolean {
    return this.lake !== this.layout.lake || this.layers !== this.level.terrain.layers;
  }

  private get lake(): number {
    return this.level.water?.level ?? -Infinity;
  }

  /** Redoes the ground wherever this plan differs from the last, and in the `sculpted` area. */
  apply(plan: Plan, sculpted?: Area): void {
    const old = this.layout;
    const namesOf = (layers: Level['terrain']['layers']): string[] => layers.map(({ name }) => name);
    const isRenamed = !sameJson(namesOf(this.layers), namesOf(this.level.terrain.layers));
    [this.plan, this.layers] = [plan, this.level.terrain.layers];
    const { field } = this.ground.stored;
    const kept = [...old.ponds, ...old.pools].filter(({ reach }) => !sculpted || !overlaps(reach, sculpted));
    const layout = new Layout(plan, field, this.lake, (pond) => kept.find(({ settings }) => sameJson(settings, pond)));
    this.ground.splines = this.layout = layout;
    const areas = changesBetween(old, layout);
    if (isRenamed) areas.push(...changesBetween(new Layout(EMPTY, field, this.lake), layout));
    const all = merged(sculpted ? [sculpted, ...areas] : areas);
    for (const area of all) this.reshape(this.samples.rectOf(area));
    // Paint follows the heights, which reach a cell beyond their samples.
    const painted = all.flatMap((area) => this.texels.rectOf(grown(area, cellOf(field) * 2)) ?? []);
    for (const rect of painted) this.repaint(rect);
    if (this.isNew) releaseStoredSplat(this.ground, painted);
    this.isNew = false;
  }

  private followSculpting(rect: GridRect): void {
    const { roads, rivers, ponds, pools } = this.layout;
    const area = grown(this.samples.areaOf(rect), cellOf(this.ground.field));
    const isTouched =
      [...roads, ...rivers].some(({ curve }) => curve.touches(grown(area, INFLUENCE))) ||
      [...ponds, ...pools].some(({ reach }) => overlaps(reach, area));
    if (isTouched) this.apply(this.plan, area);
    else this.reshape(rect);
  }

  private followPainting(map: number, rect: GridRect): void {
    const { splat, stored, splatChanged } = this.ground;
    if (map === 0 || this.isPaintable) this.repaint(rect);
    else {
      copyRect(splat[map].weights, stored.splat[map].weights, splat[map].width, 4, rect);
      splatChanged.emit({ map, rect });
    }
  }

  /** Whether the second splat map can be painted. Not if the first spline came in play, and the maps differ in size. */
  private get isPaintable(): boolean {
    const [first, second] = this.ground.splat;
    return first.width === second.width && first.height === second.height;
  }

  private reshape(rect: GridRect | undefined): void {
    if (!rect) return;
    const { field, stored, heightsChanged } = this.ground;
    copyRect(field.heights, stored.field.heights, field.columns, 1, rect);
    shapeHeights(stored.field, this.samples, this.layout, rect, (column, row, height) => {
      field.heights[row * field.columns + column] = height;
    });
    heightsChanged.emit(rect);
  }

  private repaint(rect: GridRect | undefined): void {
    if (!rect) return;
    const { splat, stored, splatChanged } = this.ground;
    const maps = this.isPaintable ? splat : splat.slice(0, 1);
    for (const [i, { weights, width }] of maps.entries()) copyRect(weights, stored.splat[i].weights, width, 4, rect);
    paintLayers({ field: this.ground.field, maps }, this.texels, this.layout, layerFinder(this.layers), rect);
    for (const map of maps.keys()) splatChanged.emit({ map, rect });
  }
}

const planIn = (level: Level): Plan => planOf((component) => entitiesWith(level, component));

/** The heights that a level's roads, rivers and ponds would give its stored `field`, worked out only where asked for. */
export function shapedHeights(level: Level, field: Heightfield): (x: number, z: number) => number {
  const { columns, rows } = field;
  const layout = new Layout(planIn(level), field, level.water?.level ?? -Infinity);
  const samples = new GridFrame(columns, rows, field, 0);
  const cell = { columns: 2, rows: 2, sizeX: 1, sizeZ: 1, heights: new Float32Array(4) };
  return (x, z) => {
    const [across, down] = [columnAt(field, x), rowAt(field, z)];
    const [left, top] = [Math.min(Math.floor(across), columns - 2), Math.min(Math.floor(down), rows - 2)];
    for (let i = 0; i < 4; i++) cell.heights[i] = field.heights[(top + (i >> 1)) * columns + left + (i & 1)];
    shapeHeights(field, samples, layout, { left, top, right: left + 1, bottom: top + 1 }, (column, row, height) => {
      cell.heights[(row - top) * 2 + column - left] = height;
    });
    return heightAt(cell, across - left - 0.5, down - top - 0.5);
  };
}

/** Applies a level's roads, rivers and ponds to its newly loaded ground, as a running app does. */
export function shapeGround(level: Level, ground: Ground): Ground {
  const plan = planIn(level);
  if (!isEmpty(plan)) new ShapedGround(level, ground, true).apply(plan);
  return ground;
}
