/** Climb: golden feathers wait on the high places, at "feather-N". Each makes the glider sink more slowly. */
import { type App, addMotes, SPARKLES, setYaw } from 'highmeadow';
import { usePlaces } from '../places.ts';
import { useFlight } from '../player/gliding.ts';
import { useStory } from '../story.ts';
import { addFavour } from './favour.ts';
import { addPickups } from './pickups.ts';
import { FEATHERS } from './scripts.ts';

/** The share of the glider's sinking that all of them together take away. */
const LIGHTNESS = 0.4;

export function feathers(app: App): void {
  const places = usePlaces(app).numbered('feather');
  if (places.length === 0) return;
  const favour = addFavour(app, FEATHERS, usePlaces(app).series('feather'));
  const left = addPickups(app, favour, 'feather', places, 1.6);
  for (const feather of left.values()) addMotes(app.world, feather, { ...SPARKLES, box: [0.5, 0.7, 0.5] });

  useStory(app).changed.listen(() => {
    useFlight(app).weight = 1 - (LIGHTNESS * favour.countDone()) / places.length;
  });
  const spin = (feather: number): void => setYaw(feather, app.time.elapsed * 1.4);
  app.addSystem('update', 'favours', () => left.forEach(spin));
}
