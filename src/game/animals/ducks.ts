/** Ducks paddle and dabble. They scatter from a swimmer, and come to see anyone who keeps still. */
import { vec3 } from 'gl-matrix';
import { type App, positionOf, spawnMotes, Walker } from 'highmeadow';
import { RIPPLE } from '../effects.ts';
import { bearingTo, distanceTo } from '../places.ts';
import { type Animal, call, setMood, useAnimals } from './animal.ts';
import { idle, roam, runFrom, suits } from './moving.ts';
import { useVisitor } from './visitor.ts';

/** Metres from which it comes, at which it stops, and at which it scatters. */
const [CURIOUS, CLOSE_ENOUGH, SCATTERING] = [18, 2, 5];
/** Seconds for which the player must have kept still. */
const STILL = 2;
/** Metres a second. Deep water halves them. */
const [PADDLE, SKITTER] = [1.6, 8];
/** Steps between ripples: at ease, and in flight. */
const RIPPLES = { calm: 70, fleeing: 9 };

const point = vec3.create();

function ripple(app: App, { entity, mood }: Animal): void {
  if ((app.time.tick + entity * 23) % (mood === 'fleeing' ? RIPPLES.fleeing : RIPPLES.calm) !== 0) return;
  positionOf(point, entity)[1] += Walker.wading[entity] + 0.03;
  if (Walker.swimming[entity]) spawnMotes(app, point, { ...RIPPLE, size: 0.2, opacity: 0.2 });
}

/** It comes as far as the water goes. */
function visit(app: App, duck: Animal, distance: number): void {
  const bearing = bearingTo(duck.entity, useVisitor(app).eyes);
  if (duck.mood !== 'watching' || duck.moodLeft <= 0) {
    call(app, duck, 0.4);
    setMood(duck, 'watching', 4 + useAnimals(app).random() * 8);
  }
  positionOf(point, duck.entity);
  const hasWater = suits(app, duck.kind, point[0] + Math.sin(bearing) * 1.7, point[2] + Math.cos(bearing) * 1.7);
  if (distance > CLOSE_ENOUGH && hasWater) roam(app, duck, bearing, PADDLE);
}

export function behaveAsDuck(app: App, duck: Animal): void {
  const [{ eyes, isSplashing, secondsStill }, { random }] = [useVisitor(app), useAnimals(app)];
  const distance = distanceTo(duck.entity, eyes);
  if (distance < CURIOUS * 2) ripple(app, duck);
  if (duck.mood === 'fleeing' && duck.moodLeft > 0) runFrom(app, duck, eyes, SKITTER);
  else if (isSplashing && distance < SCATTERING) {
    call(app, duck, 0.7);
    setMood(duck, 'fleeing', 1.8 + random() * 0.8, 'flap');
  } else if (secondsStill > STILL && distance < CURIOUS) visit(app, duck, distance);
  else if (duck.mood === 'fleeing' || duck.mood === 'watching') setMood(duck, 'resting', 1 + random() * 2);
  else idle(app, duck, Walker.swimming[duck.entity] && random() < 0.6 ? 'dabble' : undefined, 2.5);
}
