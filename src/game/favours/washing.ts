/** Raft: nightshirts hang on snags in the river, at "washing-N". A swimmer can reach them too, with a leap. */
import { type App, setAppearance } from 'highmeadow';
import { spawnProp, usePlaces } from '../places.ts';
import { addFavour } from './favour.ts';
import { addPickups } from './pickups.ts';
import { WASHING } from './scripts.ts';

const DYES = ['#ffffff', '#ffb8c0', '#a8d0ff', '#ffe070', '#c0f0b0'];

export function washing(app: App): void {
  const places = usePlaces(app).numbered('washing');
  if (places.length === 0) return;
  const favour = addFavour(app, WASHING, usePlaces(app).series('washing'));
  for (const place of places) spawnProp(app, 'snag', place, { moves: false });
  for (const [step, shirt] of addPickups(app, favour, 'nightshirt', places, 2.2))
    setAppearance(app.world, shirt, { color: DYES[step % DYES.length] });
}
