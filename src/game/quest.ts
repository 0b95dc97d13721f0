/** All of the game but its title. The page loads it after the first frame. */
import type { App } from 'highmeadow';
import { animals } from './animals/index.ts';
import { bells } from './bells.ts';
import { cliff } from './challenges/cliff.ts';
import { lake } from './challenges/lake.ts';
import { meadow } from './challenges/meadow.ts';
import { mill } from './challenges/mill.ts';
import { ruin } from './challenges/ruin.ts';
import { day } from './day.ts';
import { doors } from './doors.ts';
import { ending } from './ending.ts';
import { favours } from './favours/index.ts';
import { festival } from './festival.ts';
import { fireside } from './fireside.ts';
import { fireworks } from './fireworks.ts';
import { framing } from './framing.ts';
import { hints } from './hints.ts';
import { map } from './map/index.ts';
import { pauseEntries } from './pause-entries.ts';
import { dancing } from './player/gestures.ts';
import { glider } from './player/glider.ts';
import { lantern } from './player/lantern.ts';
import { swimming } from './player/swimming.ts';
import { useStory } from './story.ts';
import { things } from './things/index.ts';
import { hud } from './ui/hud.ts';
import { usables } from './usable.ts';
import { villagers } from './villagers/index.ts';
import { clefts } from './wind/clefts.ts';
import { guidingGusts } from './wind/gusts.ts';
import { tailwind } from './wind/tailwind.ts';

/** Each list is set up, and runs, in its order. A staged page has only the first. */
const WORLD = [
  usables,
  festival,
  fireworks,
  meadow,
  lake,
  cliff,
  ruin,
  mill,
  bells,
  villagers,
  doors,
  lantern,
  animals,
];
const PLAY = [day, fireside, things, framing, guidingGusts, tailwind, glider, swimming, dancing, clefts, favours];
const INTERFACE = [pauseEntries, map, hints, ending, hud];

export function quest(app: App): void {
  for (const part of useStory(app).phase === 'staged' ? WORLD : [...WORLD, ...PLAY, ...INTERFACE]) part(app);
}
