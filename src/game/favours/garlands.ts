/** Glide: garlands hang in the air below the cliffs, at "garland-N". The reward is a trail of streamers. */
import { vec3 } from 'gl-matrix';
import { type App, clamp, damp, PETALS, positionOf, setAppearance, spawnMotes, usePlayer, Walker } from 'highmeadow';
import { usePlaces } from '../places.ts';
import { useFlight } from '../player/gliding.ts';
import { addFavour, onceRewarded } from './favour.ts';
import { addPickups } from './pickups.ts';
import { GARLANDS } from './scripts.ts';

/** Metres. A glider cannot climb or dive, so within `reach` a garland draws it to its own height. */
const RADIUS = 3.6;
const DRAUGHT = { reach: 18, fastest: 6 };
const COLORS = ['#ff5a4a', '#ffd040', '#4aa8ff'];
const STREAMER = {
  ...PETALS,
  count: 10,
  once: true,
  life: 2.4,
  size: 0.09,
  glow: 0.4,
  box: [0.5, 0.1, 0.5],
  fall: 0.6,
};

const hands = vec3.create();

export function garlands(app: App): void {
  const places = usePlaces(app).numbered('garland');
  if (places.length === 0) return;
  const [player, flight] = [usePlayer(app), useFlight(app)];
  const favour = addFavour(app, GARLANDS, usePlaces(app).series('garland'), { glimmersAt: [] });
  const left = addPickups(app, favour, 'garland', places, RADIUS);
  // Or their shady side would be lost against the hills.
  for (const garland of left.values())
    setAppearance(app.world, garland, { emission: '#ff9a30', emissionStrength: 0.3 });

  app.addSystem('fixed', 'favours', ({ delta }) => {
    if (!flight.isOn) return;
    positionOf(hands, player)[1] += 1;
    for (let step = 0; step < places.length; step++) {
      const { position } = places[step];
      if (!left.has(step) || vec3.distance(hands, position) > DRAUGHT.reach) continue;
      const climb = clamp((position[1] - hands[1]) * 2, -DRAUGHT.fastest, DRAUGHT.fastest);
      Walker.velocity[player * 3 + 1] = damp(Walker.velocity[player * 3 + 1], climb, 8, delta);
    }
  });

  let puffs = 0;
  function trail(): void {
    if (!flight.isOn) return;
    positionOf(hands, player)[1] += 0.4;
    spawnMotes(app, hands, { ...STREAMER, color: COLORS[puffs++ % COLORS.length] });
  }
  onceRewarded(app, GARLANDS, () => app.every(0.07, trail));
}
