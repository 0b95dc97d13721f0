/** Keeps each Trigger's list of visitors. Add it after `walker`. */

import { hasComponent, type World } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { bytes } from '../../components/growing.ts';
import { Interpolated, POSE_WIDTH, steps } from '../../components/interpolated.ts';
import { Transform } from '../../components/transform.ts';
import { Trigger, triggerListeners, Visitor } from '../../components/trigger.ts';
import type { App } from '../../src/engine/app.ts';
import { SpatialGrid } from '../../src/math/spatial-grid.ts';
import { boxAround, emptyBox } from '../collision/box.ts';
import { vector } from '../collision/triangle-set.ts';
import { useTriggerHandlers } from './events.ts';

/** Metres. What is not `Interpolated` and goes further than this in a step is taken to have been teleported. */
const MAX_STRIDE = 2;

const { position } = Transform;
const [here, before, from, along, swept] = [vector(), vector(), vector(), vector(), emptyBox()];

function holds(trigger: number, visitor: number): boolean {
  if (Visitor.group[visitor] !== Trigger.group[trigger]) return false;
  const x = position[visitor * 3] - position[trigger * 3];
  const y = position[visitor * 3 + 1] - position[trigger * 3 + 1];
  const z = position[visitor * 3 + 2] - position[trigger * 3 + 2];
  return x * x + z * z <= Trigger.radius[trigger] ** 2 && Math.abs(y) <= Trigger.height[trigger];
}

/** Whether a visitor came into a trigger during the step, whichever of them moved and wherever it is by now. */
function hasCrossed(trigger: number, visitor: number): boolean {
  if (Visitor.group[visitor] !== Trigger.group[trigger]) return false;
  for (let k = 0; k < 3; k++) {
    from[k] = Visitor.from[visitor * 3 + k] - Trigger.from[trigger * 3 + k];
    along[k] = position[visitor * 3 + k] - position[trigger * 3 + k] - from[k];
  }
  // The shares of the step for which it is within the circle, and then within the height too.
  const squared = along[0] ** 2 + along[2] ** 2 || 1e-30;
  const nearest = -(from[0] * along[0] + from[2] * along[2]) / squared;
  const half = Math.sqrt(nearest ** 2 - (from[0] ** 2 + from[2] ** 2 - Trigger.radius[trigger] ** 2) / squared);
  const rise = along[1] || 1e-30;
  const reach = Trigger.height[trigger] / Math.abs(rise);
  const enter = Math.max(nearest - half, -from[1] / rise - reach);
  return enter > 1e-6 && enter <= Math.min(1, nearest + half, -from[1] / rise + reach);
}

/** Works out where an entity's move in this step began, and leaves the box round that move in `swept`. */
function trace(world: World, entity: number, traced: typeof Visitor | typeof Trigger): void {
  for (let k = 0; k < 3; k++) {
    here[k] = position[entity * 3 + k];
    before[k] = traced.to[entity * 3 + k];
  }
  if (hasComponent(world, entity, Interpolated)) {
    const isTeleported = Number.isNaN(steps.shown[entity * POSE_WIDTH]);
    for (let k = 0; k < 3; k++) before[k] = isTeleported ? here[k] : steps.previous[entity * POSE_WIDTH + k];
  } else if (!traced.isTraced[entity] || !(vec3.distance(before, here) <= MAX_STRIDE)) vec3.copy(before, here);
  traced.isTraced[entity] = 1;
  for (let k = 0; k < 3; k++) {
    traced.from[entity * 3 + k] = before[k];
    traced.to[entity * 3 + k] = here[k];
  }
  boxAround(swept, before, here, 0);
}

/** Notices who enters and leaves each Trigger. One who crosses it within a step enters, and leaves in the next. */
export function triggers(app: App): void {
  const [zones, visitors] = [app.query(Trigger, Transform), app.query(Visitor, Transform)];
  const neighbours = new SpatialGrid(2);
  const isListed = bytes();
  const [listeners, handlers] = [triggerListeners(app.world), useTriggerHandlers(app)];
  const isVisitor = (entity: number): boolean => hasComponent(app.world, entity, Visitor);
  /** A callback may have despawned it, started it afresh or ended the app. */
  const isStillThere = (zone: number, inside: number[]): boolean =>
    Trigger.inside[zone] === inside && hasComponent(app.world, zone, Trigger);

  function findExits(zone: number, inside: number[]): void {
    for (let k = inside.length - 1; k >= 0; k--) {
      const visitor = inside[k];
      const isGone = !isVisitor(visitor);
      if (!isGone && holds(zone, visitor)) continue;
      if (!isStillThere(zone, inside)) return;
      inside.splice(k, 1);
      listeners.get(zone)?.onLeave?.(visitor, isGone);
      for (const handler of handlers) handler.onLeave?.(zone, visitor, isGone);
    }
  }

  function findEntries(zone: number, inside: number[]): void {
    trace(app.world, zone, Trigger);
    const count = neighbours.query(swept.min, swept.max, Trigger.radius[zone]);
    for (let k = 0; k < inside.length; k++) isListed[inside[k]] = 1;
    for (let k = 0; k < count; k++) {
      const visitor = neighbours.found[k];
      if (isListed[visitor] || !(holds(zone, visitor) || hasCrossed(zone, visitor)) || !isVisitor(visitor)) continue;
      if (!isStillThere(zone, inside)) break;
      inside.push(visitor);
      listeners.get(zone)?.onEnter?.(visitor);
      for (const handler of handlers) handler.onEnter?.(zone, visitor);
    }
    for (let k = 0; k < inside.length; k++) isListed[inside[k]] = 0;
  }

  app.addSystem('fixed', 'triggers', () => {
    neighbours.clear();
    for (let i = 0; i < visitors.length; i++) {
      trace(app.world, visitors[i], Visitor);
      neighbours.set(visitors[i], swept.min, swept.max);
    }
    for (let i = 0; i < zones.length && !app.signal.aborted; i++) {
      const zone = zones[i];
      Trigger.inside[zone] ??= [];
      const inside = Trigger.inside[zone];
      findExits(zone, inside);
      findEntries(zone, inside);
    }
  });
}
