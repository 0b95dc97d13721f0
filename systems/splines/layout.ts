/** A level's roads, ponds and rivers, laid out on its stored ground. It never changes: an edit makes another. */
import { vec2 } from 'gl-matrix';
import type { Component } from '../../components/define.ts';
import { Pond, River, Road, Spline } from '../../components/spline.ts';
import { cellOf, type Heightfield, heightAt } from '../../src/ground/heightfield.ts';
import type { SplineQueries } from '../../src/ground/spline-queries.ts';
import type { PlacedWith } from '../../src/level/place.ts';
import { smoothstep } from '../../src/math/scalar.ts';
import { type PlacedSpline, Spot } from './curve.ts';
import { bermOf, type PlacedPond, PondShape, type WaterLook } from './ponds.ts';
import { layRivers, type PlacedRiver, type RiverCourse } from './rivers.ts';
import { layRoads, type PlacedRoad, type RoadCourse } from './roads.ts';

/** The entities that have a component, from a level or from a running app. */
export type Lister = <C extends Component<object>>(component: C) => PlacedWith<C>[];

export interface Plan {
  roads: PlacedRoad[];
  rivers: PlacedRiver[];
  ponds: PlacedPond[];
}

/** By id, so that the order in the file changes nothing. */
const sorted = <T extends { id: string }>(list: T[]): T[] => list.toSorted((a, b) => (a.id < b.id ? -1 : 1));

/** Those that have both `component` and a Spline. */
export function alongSplines<T extends PlacedSpline>(list: Lister, component: Component<object>): T[] {
  const splines = new Map(list(Spline).map((spline) => [spline.id, spline]));
  return sorted(list(component)).flatMap((each) =>
    splines.has(each.id) ? [{ ...splines.get(each.id), ...each } as unknown as T] : [],
  );
}

export function planOf(list: Lister): Plan {
  return {
    roads: alongSplines(list, Road),
    rivers: alongSplines(list, River),
    ponds: sorted(list(Pond)) as PlacedPond[],
  };
}

/** Metres a second. A waterfall is faster, but what goes over it is falling. */
const FASTEST_CURRENT = 5;
const spot = new Spot();

export class Layout implements SplineQueries {
  readonly roads: RoadCourse[];
  /** Those in the open, and those in caves. */
  readonly ponds: PondShape[];
  readonly pools: PondShape[];
  readonly rivers: RiverCourse[];
  readonly roadCosts: number[];
  readonly berm: number;
  /** Metres beyond a river's edge that its surface reaches, under the bank. */
  readonly margin: number;

  /** `keep` may give a pond that was flooded before, if nothing about it has changed. */
  constructor(
    plan: Plan,
    field: Heightfield,
    readonly lake: number,
    keep?: (pond: PlacedPond) => PondShape | undefined,
  ) {
    this.berm = bermOf(field);
    this.margin = this.berm * 0.6;
    this.roads = layRoads(plan.roads, field);
    this.roadCosts = [...new Set(this.roads.map(({ settings }) => settings.cost))];
    const all = plan.ponds.map((pond) => keep?.(pond) ?? new PondShape(pond, field));
    const ponds = all.filter(({ isInCave }) => !isInCave);
    [this.ponds, this.pools] = [ponds, all.filter(({ isInCave }) => isInCave)];
    const dug = (x: number, z: number): number => ponds.reduce((y, pond) => pond.dug(y, x, z), heightAt(field, x, z));
    this.rivers = layRivers(plan.rivers, { heightAt: dug, cell: cellOf(field), lake, ponds });
  }

  distanceToRoad(x: number, z: number, most: number): number {
    return nearestEdge(this.roads, x, z, most);
  }

  roadCostAt(x: number, z: number): number {
    let cost = Infinity;
    for (const { curve, settings } of this.roads)
      if (curve.nearest(spot, x, z, 0)) cost = Math.min(cost, settings.cost);
    return cost;
  }

  distanceToWater(x: number, z: number, most: number): number {
    let least = nearestEdge(this.rivers, x, z, most);
    for (let i = 0; i < this.ponds.length; i++) least = this.ponds[i].distanceTo(x, z, least);
    return least;
  }

  surfaceAt(x: number, z: number, isUnderground = false): number {
    const ponds = isUnderground ? this.pools : this.ponds;
    const river = isUnderground ? undefined : this.riverAt(x, z);
    let surface = river ? spot.of(river.y) : -Infinity;
    for (let i = 0; i < ponds.length; i++) if (ponds[i].covers(x, z)) surface = Math.max(surface, ponds[i].level);
    return surface;
  }

  colorsAt(x: number, z: number, isUnderground = false): WaterLook | undefined {
    const pond = (isUnderground ? this.pools : this.ponds).find((each) => each.covers(x, z));
    return (pond ?? this.riverAt(x, z))?.settings;
  }

  flowAt(out: vec2, x: number, z: number): vec2 {
    const river = this.riverAt(x, z);
    if (!river) return vec2.zero(out);
    const { curve } = river;
    const { index, distance, edge } = spot;
    // It is slack by the banks, and draws toward the middle, so that what floats does not run aground at each bend.
    const outward = Math.min(distance / (distance - edge), 1);
    const toEnd = smoothstep(0, 3, curve.length - spot.of(curve.along));
    const speed =
      Math.min(spot.of(river.speed), FASTEST_CURRENT) * spot.of(river.own) * (1 - 0.6 * outward ** 2) * toEnd;
    const [run, inward] = [curve.lengthOf(index) || 1, (0.3 * outward) / (distance || 1)];
    out[0] = ((curve.x[index + 1] - curve.x[index]) / run + (spot.of(curve.x) - x) * inward) * speed;
    out[1] = ((curve.z[index + 1] - curve.z[index]) / run + (spot.of(curve.z) - z) * inward) * speed;
    return out;
  }

  /** The river that a point is farthest inside. It leaves its place in `spot`. */
  private riverAt(x: number, z: number): RiverCourse | undefined {
    let found: RiverCourse | undefined;
    let edge = this.margin;
    let index = 0;
    for (let i = 0; i < this.rivers.length; i++) {
      if (!this.rivers[i].curve.nearest(spot, x, z, this.margin) || spot.edge >= edge) continue;
      found = this.rivers[i];
      edge = spot.edge;
      index = spot.index;
    }
    found?.curve.project(spot, index, x, z);
    return found;
  }
}

function nearestEdge(courses: (RoadCourse | RiverCourse)[], x: number, z: number, most: number): number {
  let least = most;
  for (let i = 0; i < courses.length && least > 0; i++)
    if (courses[i].curve.nearest(spot, x, z, least)) least = Math.max(0, spot.edge);
  return least;
}
