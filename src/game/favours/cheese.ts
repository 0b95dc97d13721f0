/** Push: a great round cheese has rolled off to "cheese". Back in the square, it goes on show at "cheese-stand". */
import { vec3 } from 'gl-matrix';
import {
  type App,
  Body,
  NOBODY,
  positionOf,
  readVector,
  type Triple,
  usePlayer,
  useWater,
  Walker,
  writeVector,
} from 'highmeadow';
import { useNotices } from '../notices.ts';
import { bearingTo, distanceTo, spawnProp, usePlaces } from '../places.ts';
import { useStory } from '../story.ts';
import { putBack, spawnThing } from '../things/thing.ts';
import { addUsable } from '../usable.ts';
import { addFavour, onceRewarded, restoreMoved } from './favour.ts';
import { CHEESE } from './scripts.ts';

/** Metres: from the bells, that are the market; further off than it began, at which it is lost; and from its pusher. */
const [MARKET, ASTRAY, ATTENDED] = [17, 25, 3];
/** Metres of its middle over the water, at most, when it floats. It cannot be pushed up a bank. */
const AFLOAT = 0.3;
/** Metres a second. It gets the cheese out of a corner. */
const TUG = { back: 3.5, up: 3 };
const LIVELY_JUMP = 1.6;

const velocity = vec3.create();

export function cheese(app: App): void {
  const [places, player, story] = [usePlaces(app), usePlayer(app), useStory(app)];
  const [start, stand] = ['cheese', 'cheese-stand'].map((name) => places.all.get(name));
  if (!start || !stand) return;
  const [square, spot] = [places.centre, [...start.position] as Triple];
  const favour = addFavour(app, CHEESE, [spot]);
  let entity = spawnThing(app, 'cheese', start);
  spawnProp(app, 'barrel', stand, { moves: false });
  const farthest = distanceTo(entity, square) + ASTRAY;

  function tug(): void {
    const yaw = bearingTo(entity, positionOf(velocity, player)) + 0.5;
    writeVector(Body.velocity, entity, [Math.sin(yaw) * TUG.back, TUG.up, Math.cos(yaw) * TUG.back]);
  }
  addUsable(app, entity, { reach: 2, label: () => (Body.isSimulated[entity] ? 'Tug it back' : ''), use: tug });

  app.addSystem('fixed', 'favours', () => {
    if (entity === NOBODY || !Body.isSimulated[entity] || Body.asleep[entity]) return;
    story.progress.moved[CHEESE.id] = positionOf(spot, entity) as Triple;
    // Nothing else would stop a ball on a slope.
    if (distanceTo(player, spot) > ATTENDED) {
      readVector(velocity, Body.spin, entity);
      writeVector(Body.spin, entity, vec3.scale(velocity, velocity, 0.7));
    }
    if (distanceTo(entity, square) < MARKET) favour.finish();
    else if (distanceTo(entity, square) > farthest || useWater(app).surfaceAt(spot[0], spot[2]) > spot[1] - AFLOAT) {
      useNotices(app).caption.show('The wind rolls the cheese back to the road', 4);
      putBack(entity, start);
    }
  });

  restoreMoved(app, favour, (position) => putBack(entity, { ...start, position: vec3.copy(spot, position) as Triple }));
  story.changed.listen(() => {
    if (!favour.isDone() || entity === NOBODY) return;
    app.despawn(entity);
    entity = NOBODY;
    spawnProp(app, 'prize-cheese', stand, { moves: false });
  });
  onceRewarded(app, CHEESE, () => {
    Walker.jumpHeight[player] = LIVELY_JUMP;
  });
}
