/** Keeps a running app's ground, water and fences like its entities. A level without splines or ponds never loads this. */
import { getComponent, hasComponent, observe, onAdd, onRemove, onSet } from 'bitecs';
import type { Component } from '../../components/define.ts';
import { floats } from '../../components/growing.ts';
import { Identity } from '../../components/identity.ts';
import { Fence, Pond, River, Road, Spline } from '../../components/spline.ts';
import { hasMoved, POSE, rememberPose, standsAt, Transform } from '../../components/transform.ts';
import type { App } from '../../src/engine/app.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { FenceProps } from './fence-props.ts';
import { fencesOf, type PlacedFence } from './fences.ts';
import { type Layout, type Lister, planOf } from './layout.ts';
import { riverSounds } from './river-sounds.ts';
import { isEmpty, ShapedGround } from './shaped-ground.ts';
import { sprayKeeper } from './spray.ts';

/** Returns the function to call each frame. `isNew` says that no other plugin has read the ground yet. */
export function followSplines(app: App, isNew: boolean): () => void {
  const { world, ground } = app;
  const lists = new Map([Spline, Road, River, Fence, Pond].map((each) => [each as object, app.query(each, Transform)]));
  const placed = [app.query(Spline), app.query(Pond)];
  const poses = floats(POSE);
  const entities = new Map<string, number>();
  const fenceProps = new FenceProps(app, fitFences);
  const [keepSpray, playSounds] = [sprayKeeper(app), riverSounds(app)];
  let shaped: ShapedGround | undefined;
  let shown: Layout | undefined;
  let fences: PlacedFence[] = [];
  let [isEdited, isSculpted, hasPainter] = [false, false, false];

  const list = ((component: Component<object>) =>
    (lists.get(component) ?? []).map((entity) => {
      const id = Identity.id[entity] ?? `/${entity}`;
      // The level's own numbers, which the baker has too.
      const given = app.entities.originOf(entity)?.placement;
      const placement = given && standsAt(entity, given) ? given : getComponent(world, entity, Transform);
      entities.set(id, entity);
      return { id, ...placement, ...getComponent(world, entity, component) };
    })) as Lister;

  function fitFences(): void {
    isSculpted = false;
    const isThere = ({ id }: PlacedFence): boolean => hasComponent(world, entities.get(id) as number, Fence);
    fenceProps.follow(fences.filter(isThere), (id) => entities.get(id) as number);
  }

  function readEntities(mayResize: boolean): void {
    isEdited = false;
    entities.clear();
    for (const entity of placed.flat()) rememberPose(poses, entity);
    const plan = planOf(list);
    if (!isEmpty(plan)) shaped ??= new ShapedGround(app.level, ground, mayResize);
    shaped?.apply(plan);
    fences = fencesOf(list);
    fitFences();
  }

  function show(layout: Layout): void {
    shown = layout;
    keepSpray(layout.rivers);
    if (hasPainter || layout.rivers.length + layout.ponds.length + layout.pools.length === 0) return;
    hasPainter = true;
    const loading = app.assets.track(
      import('./painter.ts').then(({ waterPainter }) => waterPainter(app, () => shown as Layout)),
    );
    useRenderer(app).addPainter('rivers', loading, { linear: true });
  }

  for (const component of lists.keys())
    for (const hook of [onAdd(component), onSet(component), onRemove(component)])
      observe(world, hook, () => {
        isEdited = true;
      });
  app.onDispose(ground.heightsChanged.listen(() => (isSculpted = true)));
  readEntities(isNew);

  return () => {
    for (const each of placed) for (let i = 0; i < each.length; i++) isEdited ||= hasMoved(each[i], poses);
    if (isEdited || shaped?.isStale) readEntities(false);
    if (isSculpted) fitFences();
    if (!shaped) return;
    if (app.canvas && shown !== shaped.layout) show(shaped.layout);
    playSounds(shaped.layout.rivers);
  };
}
