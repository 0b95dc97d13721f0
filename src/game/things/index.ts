/** Things to push, throw and float. Most lie at a marker named for their model: "apple-1", "apple-2" and so on. */
import { vec3 } from 'gl-matrix';
import { type App, Body, FOOTSTEPS, onContact, positionOf, useSounds, useWater } from 'highmeadow';
import { PLUNGING, showSplash } from '../effects.ts';
import { usePlaces } from '../places.ts';
import { handling } from './handling.ts';
import { rafts } from './rafts.ts';
import { spawnThing } from './thing.ts';

const point = vec3.create();

function splashes(app: App): void {
  const [water, bodies] = [useWater(app), app.query(Body)];
  app.addSystem('fixed', 'things', ({ delta }) => {
    for (let i = 0; i < bodies.length; i++) {
      const fall = -Body.velocity[bodies[i] * 3 + 1];
      if (fall < PLUNGING) continue;
      const height = positionOf(point, bodies[i])[1];
      point[1] = water.surfaceAt(point[0], point[2], height);
      if (height > point[1] && height - fall * delta <= point[1]) showSplash(app, point);
    }
  });
}

export function things(app: App): void {
  const places = usePlaces(app);
  for (const model of ['apple', 'ball', 'crate', 'barrel'])
    for (const place of places.numbered(model)) spawnThing(app, model, place);
  rafts(app);
  handling(app);
  splashes(app);
  onContact(app, Body, {
    onBegin({ entity, speed }) {
      const knock = { position: positionOf(point, entity), volume: Math.min(speed / 10, 0.6) };
      if (speed > 1.5) useSounds(app).play(FOOTSTEPS.wood[0], { ...knock, rate: Body.mass[entity] < 1 ? 1.5 : 0.8 });
    },
  });
}
