/**
 * Rigid bodies. Rapier is downloaded when the first dynamic body appears, and never before the first frame.
 *
 *   simulation (one step) → bodies (components ⇄ Rapier), surroundings (terrain and solids near them), walkers, joints
 */
import { hasComponent, removeComponent, setComponent } from 'bitecs';
import { quat, vec3 } from 'gl-matrix';
import { Body } from '../../components/body.ts';
import { Joint } from '../../components/joint.ts';
import { Prop } from '../../components/prop.ts';
import { readVector, writeVector } from '../../components/store.ts';
import { Transform } from '../../components/transform.ts';
import { type App, resource } from '../../src/engine/app.ts';
import { FIXED_STEP } from '../../src/engine/clock.ts';

const useSimulation = resource(() => ({ loaded: undefined as Promise<void> | undefined, step: (): void => {} }));

/**
 * Starts to download the simulation, if no body has yet. A game that spawns its first body in mid-play calls it at
 * set-up, so that the body need not wait.
 */
export function loadPhysics(app: App): Promise<void> {
  const simulation = useSimulation(app);
  simulation.loaded ??= app.assets.stream(async () => {
    const { loadRapier, startSimulation } = await import('./simulation.ts');
    await loadRapier(app.assets.playsEarly);
    if (!app.signal.aborted) simulation.step = await startSimulation(app);
  }, 'last');
  return simulation.loaded;
}

const [spin, turn, rotation] = [vec3.create(), quat.create(), quat.create()];

function moveKinematic(entity: number): void {
  for (let at = entity * 3; at < entity * 3 + 3; at++) Transform.position[at] += Body.velocity[at] * FIXED_STEP;
  const rate = vec3.length(readVector(spin, Body.spin, entity));
  if (rate === 0) return;
  quat.setAxisAngle(turn, vec3.scale(spin, spin, 1 / rate), rate * FIXED_STEP);
  quat.multiply(rotation, turn, readVector(rotation, Transform.rotation, entity));
  writeVector(Transform.rotation, entity, quat.normalize(rotation, rotation));
}

/** Moves each `Body`. Add it after whatever pushes bodies or moves props in the fixed stage, and before `walker`. */
export function physics(app: App): void {
  const [bodies, joints, simulation] = [app.query(Body, Transform), app.query(Joint), useSimulation(app)];
  app.onEach([Body, Prop], (entity) => {
    if (hasComponent(app.world, entity, Prop) && !Prop.moves[entity])
      setComponent(app.world, entity, Prop, { moves: true });
  });
  app.onEach([Body], (entity) => Body.type[entity] === 'dynamic' && loadPhysics(app));
  app.addSystem('fixed', 'physics', () => {
    for (let i = joints.length - 1; i >= 0; i--)
      if (Joint.hasOther[joints[i]] && !app.has(Joint.to[joints[i]])) removeComponent(app.world, joints[i], Joint);
    for (let i = 0; i < bodies.length; i++)
      if (Body.type[bodies[i]] === 'kinematic') moveKinematic(bodies[i]);
      else if (!simulation.loaded) loadPhysics(app);
    simulation.step();
  });
}
