/** The wind hurries whoever carries a bell. */
import { vec3 } from 'gl-matrix';
import {
  type App,
  clamp,
  Motes,
  NO_SUPPORT,
  PETALS,
  positionOf,
  smoothstep,
  spawnMotes,
  Transform,
  usePlayer,
  WALK_SPEED,
  Walker,
  writeVector,
} from 'highmeadow';
import { useBells } from '../bells.ts';
import { distanceTo } from '../places.ts';
import { bendWish } from '../player/wish.ts';
import { countBells, isMissing, useStory } from '../story.ts';

/** The share added to the pace, and the seconds of running over which it builds. */
const TAILWIND = { boost: 0.5, from: 1, to: 3 };

const point = vec3.create();

const isRunning = (entity: number): boolean =>
  Walker.groundSpeed[entity] > WALK_SPEED * 1.5 || !Walker.grounded[entity];

/** It builds only over open ground and away from missing bells, so that it spoils no jump. */
export function tailwind(app: App): void {
  const [player, { progress }] = [usePlayer(app), useStory(app)];
  const bells = Object.values(useBells(app));
  const petals = spawnMotes(app, [0, 0, 0], { ...PETALS, count: 24, life: 0.9, box: [1, 0.6, 1], drift: 0, fall: 0 });
  Motes.amount[petals] = 0;
  const run = { seconds: 0 };

  app.addSystem('fixed', 'wind', ({ delta }) => {
    const carries = countBells(progress, 'carried') > 0;
    if (!carries && run.seconds === 0) return;
    let blows = carries && isRunning(player);
    for (let i = 0; i < bells.length; i++)
      blows &&= !isMissing(progress, bells[i].name) || distanceTo(player, bells[i].perch) > 50;
    const rate = !blows ? -6 : Number(Walker.support[player] === NO_SUPPORT);
    run.seconds = clamp(run.seconds + rate * delta, 0, TAILWIND.to);
    const strength = smoothstep(TAILWIND.from, TAILWIND.to, run.seconds);
    bendWish(player, 1 + TAILWIND.boost * strength);
    Motes.amount[petals] = strength;
  });
  app.addSystem('update', 'wind', () => {
    positionOf(point, player)[1] += 0.8;
    writeVector(Transform.position, petals, point);
  });
}
