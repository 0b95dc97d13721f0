import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import {
  haltWalker,
  Motes,
  positionOf,
  resource,
  setYaw,
  smoothstep,
  spawnMotes,
  Transform,
  type Triple,
  usePlayer,
  Walker,
  writeVector,
  yawOf,
} from 'highmeadow';
import { WHIRL } from '../effects.ts';
import { useStory } from '../story.ts';
import { useWhoosh } from './whoosh.ts';

/** `useRescue(app)(place)` has the wind lift the player and set them down there. */
export const useRescue = resource((app): ((to: ReadonlyVec3) => void) => {
  const [player, story, whoosh] = [usePlayer(app), useStory(app), useWhoosh(app)];
  const whirl = spawnMotes(app, [0, 0, 0], WHIRL);
  const flight = { from: vec3.create(), to: vec3.create(), seconds: 1, share: 1 };
  const feet: Triple = [0, 0, 0];

  app.addSystem('fixed', 'wind', ({ delta }) => {
    Motes.amount[whirl] = Number(story.airborne);
    if (!story.airborne) return;
    flight.share = Math.min(1, flight.share + delta / flight.seconds);
    vec3.lerp(feet, flight.from, flight.to, smoothstep(0, 1, flight.share));
    feet[1] = Math.max(feet[1], app.ground.heightAt(feet[0], feet[2])) + 0.1 + Math.sin(flight.share * Math.PI) * 2.2;
    haltWalker(player);
    writeVector(Transform.position, player, feet);
    setYaw(player, yawOf(player) + delta * 7);
    Walker.airTime[player] = 1;
    feet[1] += 0.6;
    writeVector(Transform.position, whirl, feet);
    story.airborne = flight.share < 1;
  });

  return (to) => {
    positionOf(flight.from, player);
    vec3.copy(flight.to, to);
    Object.assign(flight, { share: 0, seconds: 1 + vec3.distance(flight.from, to) / 20 });
    story.airborne = true;
    whoosh(0.5, flight.seconds);
  };
});
