/** Everyone looks round at the player, waves, and turns to face them. On a staged page, the camera is the visitor. */
import { vec3 } from 'gl-matrix';
import {
  type App,
  damp,
  Face,
  Gaze,
  lookAt,
  lookAway,
  playClip,
  playGesture,
  positionOf,
  setExpression,
  setYaw,
  Transform,
  useCamera,
  usePlayer,
  Walker,
  wrapAngle,
  yawOf,
} from 'highmeadow';
import { perform, useConversation } from '../conversation.ts';
import { useFestival } from '../festival.ts';
import { bearingTo, distanceTo } from '../places.ts';
import { PEOPLE } from '../script.ts';
import { useStory } from '../story.ts';
import { isWalking, Villager } from './villager.ts';

/** Metres at which a villager notices the player, turns to them, and is bumped into. */
const [NOTICING, FACING, BUMPING] = [9, 4, 0.65];
/** Seconds that the player must have been away to be waved at again. */
const ABSENCE = 20;
/** One who is at ease, with nobody near, is looked at only in every so many frames. */
const IDLE_FRAMES = 8;

const [eyes, spot] = [vec3.create(), vec3.create()];

export function reactions(app: App): void {
  const [story, talk, festival] = [useStory(app), useConversation(app), useFestival(app)];
  const [player, camera, { time }] = [usePlayer(app), useCamera(app), app];
  const isStaged = story.phase === 'staged';
  const villagers = app.query(Villager, Transform);
  const patter = PEOPLE.flatMap(({ first, thanks = [] }) => [...first, ...thanks]).filter(([mood]) => mood === 'happy');
  let said = 0;

  function turn(entity: number, toVisitor: boolean): void {
    const yaw = yawOf(entity);
    const left = wrapAngle((toVisitor ? bearingTo(entity, spot) : Villager.yaw[entity]) - yaw);
    if (Math.abs(left) > 0.01) setYaw(entity, yaw + damp(0, left, 4, time.delta));
    else Villager.atEase[entity] = Number(!toVisitor);
  }

  function notice(entity: number, isBusy: boolean): void {
    // A speaker looks between the player and the lens, so that the close-up has both eyes.
    if (entity === talk.speaker) vec3.lerp(spot, eyes, positionOf(spot, camera), 0.7);
    else vec3.copy(spot, eyes);
    lookAt(entity, spot);
    if (story.phase === 'title') return;
    if (time.elapsed >= Villager.wavesAfter[entity] && !isBusy) {
      playGesture(entity, 'wave');
      setExpression(entity, 'happy', 0.7);
    }
    Villager.wavesAfter[entity] = time.elapsed + ABSENCE;
  }

  function behave(entity: number): void {
    const distance = distanceTo(entity, eyes);
    const isStanding = !isWalking(app, entity);
    const isSpeaking = entity === talk.speaker || (isStaged && distance < 2);
    const dances = festival.on && isStanding && !isSpeaking;
    playClip(entity, dances ? 'dance' : undefined);
    if (isStaged && isSpeaking && !Face.line[entity]) perform(entity, patter[said++ % patter.length]);
    if (distance < NOTICING) notice(entity, isSpeaking || dances);
    else lookAway(entity);
    if (!isStanding || distance < FACING) Villager.atEase[entity] = 0;
    if (isStanding && !Villager.atEase[entity]) turn(entity, distance < FACING);
  }

  app.addSystem('update', 'villagers', ({ frame }) => {
    positionOf(eyes, isStaged ? camera : player)[1] += isStaged ? 0 : 1.25;
    for (let i = 0; i < villagers.length; i++) {
      const entity = villagers[i];
      const isIdle = Villager.atEase[entity] && !Gaze.weight[entity];
      if (!isIdle || (frame + entity) % IDLE_FRAMES === 0) behave(entity);
    }
  });
}

/** Walkers pass through one another, so the part of the player's wish that leads into someone is dropped. */
export function bumping(app: App): void {
  const [player, villagers] = [usePlayer(app), app.query(Villager, Transform)];
  const { position } = Transform;
  const { wish } = Walker;
  app.addSystem('fixed', 'villagers', () => {
    for (let i = 0; i < villagers.length; i++) {
      const x = position[villagers[i] * 3] - position[player * 3];
      const y = position[villagers[i] * 3 + 1] - position[player * 3 + 1];
      const z = position[villagers[i] * 3 + 2] - position[player * 3 + 2];
      const into = wish[player * 2] * x + wish[player * 2 + 1] * z;
      if (into <= 0 || x * x + y * y + z * z > BUMPING * BUMPING) continue;
      wish[player * 2] -= (x * into) / (x * x + z * z);
      wish[player * 2 + 1] -= (z * into) / (x * x + z * z);
    }
  });
}
