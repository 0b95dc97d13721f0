/** Keeps each Trigger's list of visitors. Add it after `walker`. Every trigger tests every visitor, each step. */
import { Transform } from '../components/transform.ts';
import { Trigger, Visitor } from '../components/trigger.ts';
import type { App } from '../src/engine/app.ts';

function holds(trigger: number, visitor: number): boolean {
  if (Visitor.group[visitor] !== Trigger.group[trigger]) return false;
  const { position } = Transform;
  const x = position[visitor * 3] - position[trigger * 3];
  const y = position[visitor * 3 + 1] - position[trigger * 3 + 1];
  const z = position[visitor * 3 + 2] - position[trigger * 3 + 2];
  return x * x + z * z <= Trigger.radius[trigger] ** 2 && Math.abs(y) <= Trigger.height[trigger];
}

export function triggers(app: App): void {
  const [zones, visitors] = [app.query(Trigger, Transform), app.query(Visitor, Transform)];
  // Columns outlive the app, and these would keep all of it in memory.
  app.onDispose(() => {
    for (const zone of zones) Trigger.onEnter[zone] = Trigger.onLeave[zone] = undefined;
  });
  app.addSystem('fixed', 'triggers', () => {
    for (let i = 0; i < zones.length; i++) {
      const zone = zones[i];
      const inside = Trigger.inside[zone] as number[];
      for (let k = inside.length - 1; k >= 0; k--) {
        const visitor = inside[k];
        if (visitors.includes(visitor) && holds(zone, visitor)) continue;
        inside.splice(k, 1);
        Trigger.onLeave[zone]?.(visitor);
      }
      for (let k = 0; k < visitors.length; k++) {
        if (!holds(zone, visitors[k]) || inside.includes(visitors[k])) continue;
        inside.push(visitors[k]);
        Trigger.onEnter[zone]?.(visitors[k]);
      }
    }
  });
}
