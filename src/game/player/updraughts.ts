/** Columns of rising air, at the markers "updraught-N". They show once the player has a glider to ride them with. */
import { type App, Motes, PETALS, smoothstep, spawnMotes, Transform, type Triple } from 'highmeadow';
import { WIND_LINES } from '../effects.ts';
import { owns } from '../items.ts';
import { distanceTo, type Place, usePlaces } from '../places.ts';
import { useStory } from '../story.ts';

/** Metres, and metres a second. */
const HEIGHT = 52;
export const RISE = 10;

/** From 0 to 1: how strongly the air rises where an entity is. */
export function liftAt(columns: Place[], entity: number): number {
  let lift = 0;
  for (let i = 0; i < columns.length; i++) {
    const { position, radius } = columns[i];
    const across = smoothstep(radius * 1.4, radius * 0.7, distanceTo(entity, position));
    lift += across * smoothstep(HEIGHT, HEIGHT * 0.7, Transform.position[entity * 3 + 1] - position[1]);
  }
  return Math.min(lift, 1);
}

export function updraughts(app: App): void {
  const { progress, changed } = useStory(app);
  const emitters = usePlaces(app)
    .numbered('updraught')
    .flatMap(({ position, radius }) => {
      const rising = { amount: 0, life: HEIGHT / RISE, box: [radius * 0.6, 1, radius * 0.6], velocity: [0, RISE, 0] };
      const middle = position.with(1, position[1] + HEIGHT * 0.15) as Triple;
      const ribbons = {
        count: 44,
        size: 0.15,
        opacity: 0.8,
        life: 2.6,
        swirl: 2.4,
        box: [radius / 2, HEIGHT * 0.25, radius / 2],
      };
      return [
        spawnMotes(app, middle, { ...WIND_LINES, ...rising, ...ribbons }),
        spawnMotes(app, position, {
          ...PETALS,
          ...rising,
          count: 160,
          size: 0.2,
          swirl: 2.2,
          drift: 0,
          fall: 0,
          glow: 0.4,
        }),
      ];
    });
  changed.listen(() => {
    for (const emitter of emitters) Motes.amount[emitter] = Number(owns(progress, 'glider'));
  });
}
