/** The small life in the air: pollen by day, fireflies at dusk, chimney smoke and birds. */
import { addFlock } from '../../components/flock.ts';
import { Motes } from '../../components/motes.ts';
import { addTransform } from '../../components/transform.ts';
import type { App } from '../engine/app.ts';
import { duskOf } from '../engine/dusk.ts';
import { FIREFLIES, POLLEN, SMOKE, spawnMotes } from '../engine/motes.ts';
import { usePlaces } from './places.ts';

/** By marker. `above` is in metres. */
const FLOCKS = {
  square: { above: 24, count: 14, radius: 48, wingspan: 0.8 },
  'bell-lake': { above: 14, count: 9, radius: 50, wingspan: 1.2, speed: 6 },
  'bell-cliff': { above: 16, count: 8, radius: 42, wingspan: 1.1, color: '#3a3a4a' },
  'bell-meadow': { above: 20, count: 16, radius: 36, speed: 9, color: '#34487a' },
  'bell-ruin': { above: 14, count: 10, radius: 24, color: '#3a3a4a' },
  'spot-child': { above: 9, count: 11, radius: 60, speed: 9, wingspan: 0.55 },
};

export function air(app: App): void {
  const [places, dusk] = [usePlaces(app), duskOf(app)];
  const [pollen, fireflies] = [POLLEN, FIREFLIES].map((style) => spawnMotes(app, [0, 0, 0], style));
  for (const top of places.series('chimney')) spawnMotes(app, top, SMOKE);
  for (const [marker, flock] of Object.entries(FLOCKS)) {
    const [x, y, z] = places.at(marker);
    const entity = app.spawn();
    addTransform(app.world, entity, [x, y + flock.above, z]);
    addFlock(app.world, entity, flock);
  }
  app.addSystem('update', 'game', () => {
    Motes.amount[pollen] = 1 - dusk();
    Motes.amount[fireflies] = dusk();
  });
}
