/** One step of the rigid bodies. This file, and all that imports Rapier, loads late. */

import { init } from '@dimforge/rapier3d-simd-compat';
import { Body } from '../../components/body.ts';
import type { App } from '../../src/engine/app.ts';
import { sleep } from '../../src/util/deferred.ts';
import { useColliders } from '../collision/colliders.ts';
import { useWater } from '../water/water.ts';
import { Bodies } from './bodies.ts';
import { Contacts } from './contacts.ts';
import { useContactHandlers } from './events.ts';
import { float } from './floating.ts';
import { Joints } from './joints.ts';
import { PhysicsWorld } from './rapier.ts';
import { Surroundings } from './surroundings.ts';
import { Walkers } from './walkers.ts';
import { warmUpRapier } from './warm-up.ts';

const SLICE_MILLISECONDS = 8;

let loaded: Promise<void> | undefined;

/** Every app shares one instance of the WebAssembly, and a second `init` would replace it under them. */
export function loadRapier(inPlay: boolean): Promise<void> {
  loaded ??= init().then(() => (inPlay ? warmUpRapier() : undefined));
  return loaded;
}

/** Resolves to the function that takes a step. */
export async function startSimulation(app: App): Promise<() => void> {
  const [world, colliders, handlers] = [new PhysicsWorld(app.world), useColliders(app), useContactHandlers(app)];
  const bodies = new Bodies(app, world);
  const [surroundings, walkers] = [new Surroundings(app, world, bodies), new Walkers(app, world, bodies)];
  const [joints, contacts] = [new Joints(app, world, bodies), new Contacts(app, world)];
  const [ownTimer, rapierTimer] = [app.profile.timer('physics'), app.profile.timer('Rapier')];
  const all = bodies.byEntity.values();
  const water = useWater(app);
  let { lake } = water;
  let { splines } = app.ground;
  app.onDispose(() => {
    contacts.queue.free();
    world.free();
  });

  // In play, the first step would stop the picture while Rapier took in every body's surroundings.
  if (app.assets.playsEarly) {
    colliders.takeChanges();
    bodies.takeChanges();
    for (let i = 0, began = 0; i < all.length && !app.signal.aborted; i++) {
      surroundings.cover(all[i]);
      if (performance.now() - began < SLICE_MILLISECONDS) continue;
      await sleep(0);
      began = performance.now();
    }
  }

  return () => {
    colliders.takeChanges();
    if (handlers.length > 0) bodies.reportContacts();
    bodies.takeChanges();
    joints.update();
    walkers.update();
    if (lake !== water.lake || splines !== app.ground.splines) for (const { rigid } of all) rigid.wakeUp();
    lake = water.lake;
    splines = app.ground.splines;
    for (let i = 0; i < all.length; i++) {
      walkers.hold(all[i]);
      bodies.write(all[i]);
      if (!Body.asleep[all[i].entity] || !all[i].isWet) float(all[i], water);
    }
    surroundings.update();

    app.profile.charge(rapierTimer);
    world.step(contacts.queue);
    app.profile.charge(ownTimer);

    contacts.collect();
    for (let i = 0; i < all.length; i++) bodies.read(all[i]);
    contacts.report();
  };
}
