/** Follows the PathCosts of an app. */

import { floats } from '../../../components/growing.ts';
import { PathCost } from '../../../components/path-cost.ts';
import { readVector } from '../../../components/store.ts';
import { hasMoved, POSE, rememberPose, Transform, yawOf } from '../../../components/transform.ts';
import type { App } from '../../../src/engine/app.ts';
import type { Triple } from '../../../src/math/scalar.ts';
import type { CostBox } from './tile-job.ts';

const costOf = (entity: number): number => (PathCost.blocks[entity] ? Infinity : PathCost.cost[entity]);
const halfSizeOf = (entity: number, axis: number): number =>
  Math.abs(PathCost.size[entity * 3 + axis] * Transform.scale[entity * 3 + axis]) / 2;

export class CostBoxes {
  /** Cheapest first, so that the dearest wins where they overlap. */
  list: CostBox[] = [];
  private readonly byEntity = new Map<number, CostBox>();
  private readonly entities: readonly number[];
  private readonly poses = floats(POSE);

  constructor(
    app: App,
    private readonly onChange: (box: CostBox) => void,
  ) {
    this.entities = app.query(PathCost, Transform);
  }

  update(): void {
    const { entities, byEntity } = this;
    let hasChanged = false;
    for (let i = 0; i < entities.length; i++) {
      if (this.isCurrent(entities[i])) continue;
      this.forget(entities[i]);
      this.add(entities[i]);
      hasChanged = true;
    }
    if (!hasChanged && byEntity.size === entities.length) return;
    const present = new Set(entities);
    for (const entity of byEntity.keys()) if (!present.has(entity)) this.forget(entity);
    this.list = [...byEntity.values()].sort((a, b) => a.cost - b.cost || 0);
  }

  private isCurrent(entity: number): boolean {
    const box = this.byEntity.get(entity);
    if (box?.cost !== costOf(entity) || hasMoved(entity, this.poses)) return false;
    for (let axis = 0; axis < 3; axis++) if (box.halfSize[axis] !== halfSizeOf(entity, axis)) return false;
    return true;
  }

  private add(entity: number): void {
    const centre = readVector<Triple>([0, 0, 0], Transform.position, entity);
    const halfSize = [0, 1, 2].map((axis) => halfSizeOf(entity, axis)) as Triple;
    const box = { centre, halfSize, yaw: yawOf(entity), cost: costOf(entity) };
    rememberPose(this.poses, entity);
    this.byEntity.set(entity, box);
    this.onChange(box);
  }

  private forget(entity: number): void {
    const box = this.byEntity.get(entity);
    this.byEntity.delete(entity);
    if (box) this.onChange(box);
  }
}
