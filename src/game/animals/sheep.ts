/** Sheep look up at the player, and shuffle off from one who rushes at them, until they have been petted. */
import { vec3 } from 'gl-matrix';
import {
  type App,
  type MoteStyle,
  playClip,
  positionOf,
  setWish,
  spawnMotes,
  usePlayer,
  WALK_SPEED,
  Walker,
} from 'highmeadow';
import { bearingTo, distanceTo } from '../places.ts';
import { useGestures } from '../player/gestures.ts';
import { addUsable } from '../usable.ts';
import { type Animal, call, setMood, useAnimals } from './animal.ts';
import { idle, runFrom } from './moving.ts';
import { useVisitor } from './visitor.ts';

/** Metres at which it looks up, shies from a runner, and makes room for anyone. */
const [NOTICING, SHYING, JOSTLED] = [9, 4.5, 0.8];
const SCAMPER = 2.8;
/** Seconds. */
const PETTING = 2.4;
const DELIGHT: MoteStyle = {
  count: 12,
  shape: 'star',
  color: '#ff9db8',
  glow: 0.8,
  size: 0.09,
  life: 1.6,
  once: true,
  scatter: 0.5,
  velocity: [0, 0.6, 0],
};

const point = vec3.create();

export function makePettable(app: App, sheep: Animal): void {
  function use(): void {
    sheep.isTame = true;
    setMood(sheep, 'petted', PETTING);
    playClip(sheep.entity, 'petted', { time: 0, ending: 'return' });
    useGestures(app).play('pet');
    call(app, sheep, 0.7);
    positionOf(point, sheep.entity)[1] += sheep.kind.scale;
    spawnMotes(app, point, DELIGHT);
    useAnimals(app).petted.emit(sheep);
  }
  const prompt = sheep.kind.scale < 1 ? 'Pet the lamb' : 'Pet the sheep';
  // One that is at the player's heels would be in the way of every other prompt.
  const label = (): string => (sheep.mood === 'petted' || sheep.leader !== undefined ? '' : prompt);
  addUsable(app, sheep.entity, { reach: 2, label, use });
}

/** A player who is petting it steps up, so that their hand meets its wool. */
export function drawPetterIn(app: App, { entity, kind, moodLeft }: Animal): void {
  const player = usePlayer(app);
  const isIdle = !Walker.wish[player * 2] && !Walker.wish[player * 2 + 1];
  if (!isIdle || moodLeft < PETTING - 1 || distanceTo(player, positionOf(point, entity)) < 0.6 + kind.scale * 0.4)
    return;
  const bearing = bearingTo(player, point);
  setWish(player, Math.sin(bearing) * WALK_SPEED, Math.cos(bearing) * WALK_SPEED);
}

export function behaveAsSheep(app: App, sheep: Animal): void {
  const [{ eyes, isHurrying }, { random }] = [useVisitor(app), useAnimals(app)];
  const distance = distanceTo(sheep.entity, eyes);
  const isBusy = sheep.moodLeft > 0 && (sheep.mood === 'petted' || sheep.mood === 'fleeing');
  if (isBusy) {
    if (sheep.mood === 'fleeing') runFrom(app, sheep, eyes, SCAMPER * sheep.kind.scale);
  } else if (distance < (isHurrying && !sheep.isTame ? SHYING : JOSTLED)) {
    setMood(sheep, 'fleeing', isHurrying ? 1 + random() : 0.6);
    if (random() < 0.4) call(app, sheep);
  } else if (distance < NOTICING) {
    if (sheep.mood !== 'watching' && random() < 0.25) call(app, sheep, 0.4);
    setMood(sheep, 'watching', 1 + random() * 2);
  } else idle(app, sheep, 'graze', 9);
}
