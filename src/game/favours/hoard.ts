/** A secret: the wind keeps what it has stolen in a chest at "hoard". In it is a hat. */
import {
  type App,
  addAttachment,
  addMotes,
  Character,
  SPARKLES,
  setParent,
  spawnAt,
  usePlayer,
  useProps,
} from 'highmeadow';
import { setScale, spawnProp, usePlaces } from '../places.ts';
import { spawnUsable } from '../usable.ts';
import { addFavour, onceRewarded } from './favour.ts';
import { HOARD } from './scripts.ts';

/** It goes with its wearer out of a close-up, or the first-person view. */
function wearHat(app: App): void {
  const [player, head] = [usePlayer(app), spawnAt(app, [0, 0, 0])];
  const hat = useProps(app).spawn({ model: 'hat', position: [0, 0, 0], moves: true });
  setParent(app.world, hat, head);
  addAttachment(app.world, head, player, 'head', [0, 0.26, 0]);
  app.addSystem('late', 'favours', () => setScale(hat, 1 - Character.hidden[player]));
}

export function hoard(app: App): void {
  const place = usePlaces(app).all.get('hoard');
  if (!place) return;
  const favour = addFavour(app, HOARD, [place.position]);
  const chest = spawnProp(app, 'hoard', place, { moves: false });
  addMotes(app.world, chest, { ...SPARKLES, color: HOARD.color, size: 0.25, box: [1, 1.2, 1] });
  // Low enough for a swimmer.
  const [x, y, z] = place.position;
  spawnUsable(app, [x, y - 0.8, z], {
    reach: 3,
    label: () => (favour.has(0) ? '' : 'Rummage'),
    use: () => favour.finish(),
  });
  onceRewarded(app, HOARD, () => wearHat(app));
}
