/** Moves every Walker by its wish. */

import { quat } from 'gl-matrix';
import { Identity } from '../../components/identity.ts';
import { readVector, writeVector } from '../../components/store.ts';
import { setYaw, Transform, yawOf } from '../../components/transform.ts';
import { haltWalker, NO_SUPPORT, Walker } from '../../components/walker.ts';
import type { App } from '../../src/engine/app.ts';
import { FIXED_STEP } from '../../src/engine/clock.ts';
import { refuseOnce } from '../../src/engine/refuse.ts';
import { damp } from '../../src/math/scalar.ts';
import { boxAround, emptyBox } from '../collision/box.ts';
import { useColliders } from '../collision/colliders.ts';
import type { Solids } from '../collision/solids.ts';
import { stepWalker, WalkerState } from './gait.ts';

/** One who stands still looks at the ground again only every so many steps, in case something was put there. */
const RESTING_STEPS = 20;
/** Metres a second. Coming down any slower is a step, not a landing. */
const SOFTEST_LANDING = 3;
/** Metres from a prop's origin within which walkers wait for its model. */
const LOADING_REACH = 15;

const TILT_PER_METRE = 4;

const rotation = quat.create();
const state = new WalkerState();
const box = emptyBox();

function isResting(entity: number, solids: Solids): boolean {
  const { wish, velocity, grounded, steep, jumpWish, groundSpeed } = Walker;
  if (Walker.driven[entity]) return false;
  if (!grounded[entity] || steep[entity] || jumpWish[entity] > 0 || groundSpeed[entity] > 0) return false;
  if (wish[entity * 2] !== 0 || wish[entity * 2 + 1] !== 0 || velocity[entity * 3] || velocity[entity * 3 + 2])
    return false;
  if (Walker.support[entity] !== NO_SUPPORT && !solids.byId.has(Walker.support[entity])) return false;
  const feet = readVector(state.feet, Transform.position, entity);
  return !solids.touchesMovingSolid(
    boxAround(box, feet, feet, Math.max(Walker.height[entity], Walker.radius[entity] * 2)),
  );
}

/** Whether a walker was put off the terrain, as on a bridge or in a cave. */
function isOffTerrain(entity: number, { ground }: App): boolean {
  const { feet } = state;
  if (ground.holeAt(feet[0], feet[2]) || ground.isUnderground(feet[0], feet[1], feet[2])) return true;
  return Walker.jumps[entity] === 0 && feet[1] > ground.heightAt(feet[0], feet[2]) + 0.3;
}

function load(entity: number): void {
  const { groundContact } = state;
  readVector(state.feet, Transform.position, entity);
  readVector(state.velocity, Walker.velocity, entity);
  readVector(state.drift, Walker.drift, entity);
  state.size.set(Walker.radius[entity], Walker.height[entity], Walker.stepHeight[entity], Walker.maxSlope[entity]);
  state.jumpHeight = Walker.jumpHeight[entity];
  state.gravity = Walker.gravity[entity];
  state.swims = Walker.swims[entity] === 1;
  state.swimming = Walker.swimming[entity] === 1;
  state.self = entity;
  state.carrier = Walker.carrier[entity];
  state.yaw = yawOf(entity);
  state.driven = Walker.driven[entity] === 1;
  const wish = state.driven ? Walker.drive : Walker.wish;
  state.wishX = wish[entity * 2];
  state.wishZ = wish[entity * 2 + 1];
  state.isWayClear = Walker.clearSteps[entity] > 0 && Walker.wall[entity] === NO_SUPPORT;
  state.jumpWish = Walker.jumpWish[entity];
  state.airTime = Walker.airTime[entity];
  state.heldTime = Walker.heldTime[entity];
  state.grounded = Walker.grounded[entity] === 1;
  groundContact.support = Walker.support[entity];
  groundContact.steep = Walker.steep[entity] === 1;
  groundContact.slopeX = Walker.slope[entity * 2];
  groundContact.slopeZ = Walker.slope[entity * 2 + 1];
}

/** It eases by the distance covered, so that one who stands still keeps still. */
function tilt(entity: number): void {
  const { groundContact, yaw } = state;
  if (state.grounded) {
    const pitch = -Math.atan(groundContact.slopeX * Math.sin(yaw) + groundContact.slopeZ * Math.cos(yaw));
    const eased = damp(Walker.pitch[entity], pitch, TILT_PER_METRE * state.groundSpeed, FIXED_STEP);
    Walker.pitch[entity] = Walker.grounded[entity] ? eased : pitch;
  }
  quat.rotateY(rotation, quat.identity(rotation), yaw);
  writeVector(Transform.rotation, entity, quat.rotateX(rotation, rotation, Walker.pitch[entity]));
}

function store(entity: number): void {
  const { groundContact } = state;
  writeVector(Transform.position, entity, state.feet);
  writeVector(Walker.velocity, entity, state.velocity);
  writeVector(Walker.drift, entity, state.drift);
  Walker.carrier[entity] = state.carrier;
  Walker.wall[entity] = state.wall;
  Walker.toWall[entity * 2] = state.toWall[0];
  Walker.toWall[entity * 2 + 1] = state.toWall[2];
  Walker.swimming[entity] = Number(state.swimming);
  if (Walker.tilts[entity]) tilt(entity);
  else if (state.wishX || state.wishZ || state.turn) setYaw(entity, state.yaw);
  Walker.groundSpeed[entity] = state.groundSpeed;
  Walker.jumpWish[entity] = state.jumpWish;
  Walker.clearSteps[entity] = Math.max(0, Walker.clearSteps[entity] - 1);
  Walker.airTime[entity] = state.airTime;
  Walker.heldTime[entity] = state.heldTime;
  Walker.grounded[entity] = Number(state.grounded);
  Walker.support[entity] = groundContact.support;
  Walker.steep[entity] = Number(groundContact.steep);
  Walker.slope[entity * 2] = groundContact.slopeX;
  Walker.slope[entity * 2 + 1] = groundContact.slopeZ;
  if (state.jumped) Walker.jumps[entity]++;
  if (state.landingSpeed < SOFTEST_LANDING) return;
  Walker.landings[entity]++;
  Walker.landingSpeed[entity] = state.landingSpeed;
}

/** Returns the function to call in each fixed step. */
export function walkerMover(app: App): () => void {
  const { time } = app;
  const colliders = useColliders(app);
  const walkers = app.query(Walker, Transform);
  let sculptedAt = -1;
  for (const signal of [app.ground.heightsChanged, app.ground.holesChanged])
    app.onDispose(signal.listen(() => (sculptedAt = app.time.tick)));
  return () => {
    const mayRest = sculptedAt < time.tick - 1;
    colliders.followProps();
    for (let i = 0; i < walkers.length; i++) {
      const entity = walkers[i];
      if (mayRest && (time.tick + Identity.serial[entity]) % RESTING_STEPS !== 0 && isResting(entity, colliders.solids))
        continue;
      load(entity);
      // The engine undoes a spoilt Transform as the step ends.
      if (!Number.isFinite(state.feet[0] + state.feet[1] + state.feet[2] + state.yaw)) continue;
      if (!Number.isFinite(state.wishX + state.wishZ + state.velocity[0] + state.velocity[1] + state.velocity[2])) {
        refuseOnce(entity, "a Walker's wish or velocity");
        haltWalker(entity);
        load(entity);
      }
      // A prop that is not solid yet could be walked into. One whose origin is far off could still be the floor.
      if (colliders.isLoadingNear(state.feet, LOADING_REACH)) continue;
      if (colliders.isLoadingNear(state.feet, Infinity) && isOffTerrain(entity, app)) continue;
      state.mask = colliders.layers.without(Walker.ignores[entity]);
      stepWalker(state, colliders, FIXED_STEP);
      store(entity);
      const { feet } = state;
      Walker.wading[entity] = Math.max(0, colliders.water.surfaceAt(feet[0], feet[2], feet[1]) - feet[1]);
    }
  };
}
