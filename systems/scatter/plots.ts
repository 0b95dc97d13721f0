/** Keeps a plot for each Clearing, and for each of the level's buildings once its model has loaded. */
import { hasComponent, observe, onSet } from 'bitecs';
import { mat4 } from 'gl-matrix';
import { Clearing, clearingChanged } from '../../components/clearing.ts';
import { floats } from '../../components/growing.ts';
import { Prop } from '../../components/prop.ts';
import { readVector } from '../../components/store.ts';
import { hasMoved, matrixOf, POSE, rememberPose, Transform } from '../../components/transform.ts';
import type { App } from '../../src/engine/app.ts';
import { EntitySet } from '../../src/engine/entity-set.ts';
import type { Model, Quad } from '../../src/formats/gltf/model.ts';
import { isBuilding, type Plot, type Plots, plotOf } from '../../src/scatter/plots.ts';
import { sameJson } from '../../src/util/same.ts';
import { modelAsset } from '../models/models.ts';
import { authoredLevels } from '../props/model/authored-levels.ts';
import { fixedPart } from '../props/model/fixed-part.ts';
import { footprintOfParts } from '../props/model/footprint.ts';
import { useProps } from '../props/props.ts';

/** Clearings seldom move, so each frame looks for a move in only this many. */
const CHECKS_PER_FRAME = 64;

export interface PlotWatcher {
  /** Takes in what has changed. */
  update(): void;
  /** Has the next update look at everything again. */
  reset(): void;
}

const matrix = mat4.create();

export function watchPlots(app: App, plots: Plots, onChange: (plot: Plot) => void): PlotWatcher {
  const { assets, level, world } = app;
  const [props, allProps, clearings] = [useProps(app), app.query(Prop), app.query(Clearing)];
  const [changed, poses] = [new EntitySet(), floats(POSE)];
  /** By model. Undefined while it loads, and for one that is no building. */
  const footprints = new Map<string, Quad | undefined>();
  let turn = 0;

  function footprintOf(name: string): Quad | undefined {
    if (footprints.has(name)) return footprints.get(name);
    footprints.set(name, undefined);
    if (!isBuilding(level, name)) return undefined;
    const entry = level.models[name];
    const { value, loaded } = assets.get(modelAsset, entry.file);
    const measure = (model: Model): unknown =>
      footprints.set(name, footprintOfParts(authoredLevels(fixedPart(model, entry))[0]));
    const arrive = (model: Model): void => {
      if (app.signal.aborted || level.models[name] !== entry || !isBuilding(level, name)) return;
      measure(model);
      for (const entity of allProps) if (Prop.model[entity] === name) refresh(entity);
    };
    if (value) measure(value);
    else assets.track(loaded.then(arrive));
    return footprints.get(name);
  }

  /** What a game spawns fells no trees, unless it has a Clearing. */
  function rectOf(entity: number): Quad | undefined {
    if (!app.has(entity)) return undefined;
    if (hasComponent(world, entity, Clearing)) return readVector<Quad>([0, 0, 0, 0], Clearing.rect, entity);
    const isFixture = props.has(entity) && !Prop.moves[entity] && app.entities.originOf(entity)?.isSpawned === false;
    return isFixture ? footprintOf(Prop.model[entity] as string) : undefined;
  }

  function refresh(entity: number): void {
    const [old, rect] = [plots.byId.get(entity), rectOf(entity)];
    const plot = rect && plotOf(rect, matrixOf(matrix, entity));
    if (plot) rememberPose(poses, entity);
    if (old === plot || sameJson(old, plot)) return;
    plots.set(entity, plot);
    if (old) onChange(old);
    if (plot) onChange(plot);
  }

  app.onDispose(clearingChanged.listen((entity) => changed.add(entity)));
  props.changed.listen((entity) => changed.add(entity));
  observe(world, onSet(Transform), (entity: number) => void (plots.byId.has(entity) && changed.add(entity)));

  return {
    update() {
      for (let left = Math.min(CHECKS_PER_FRAME, clearings.length); left > 0; left--) {
        turn = (turn + 1) % clearings.length;
        if (hasMoved(clearings[turn], poses)) changed.add(clearings[turn]);
      }
      for (let i = 0; i < changed.size; i++) refresh(changed.list[i]);
      changed.clear();
    },
    reset() {
      footprints.clear();
      for (const entities of [allProps, clearings]) for (const entity of entities) changed.add(entity);
    },
  };
}
