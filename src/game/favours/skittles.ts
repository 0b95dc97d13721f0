/** Throw: an alley runs from "skittles", the way that the marker faces. It sets itself up again, and stays to be played. */
import { vec3 } from 'gl-matrix';
import { type App, Body, NOBODY, Transform, type Triple, usePlayer } from 'highmeadow';
import { useNotices } from '../notices.ts';
import { distanceTo, type Place, spawnProp, usePlaces } from '../places.ts';
import { putBack, spawnThing } from '../things/thing.ts';
import { addFavour } from './favour.ts';
import { SKITTLES } from './scripts.ts';

/** Metres to the left, up and ahead. */
// biome-ignore format: a row of skittles a line
const PINS: Triple[] = [
  [0, 0.1, 7],
  [-0.24, 0.1, 7.42], [0.24, 0.1, 7.42],
  [-0.48, 0.1, 7.84], [0, 0.1, 7.84], [0.48, 0.1, 7.84],
];
const BOWL: Triple = [0, 0.34, 0.6];
/** Metres. To fell one from nearer than this is cheating. */
const FAIR = 2.5;
/** Seconds: between looks, before a bowl comes back, and before the skittles get up. */
const [TICK, ROLLING, LYING] = [0.2, 3, 3];

function isDown(pin: number): boolean {
  const [x, z] = [Transform.rotation[pin * 4], Transform.rotation[pin * 4 + 2]];
  return x * x + z * z > 0.1;
}

export function skittles(app: App): void {
  const alley = usePlaces(app).all.get('skittles');
  if (!alley) return;
  const [player, notices] = [usePlayer(app), useNotices(app)];
  const onAlley = (offset: Triple): Place => {
    const position = vec3.rotateY([0, 0, 0], offset, [0, 0, 0], alley.yaw) as Triple;
    return { ...alley, position: vec3.add(position, position, alley.position) as Triple };
  };
  const [stands, rack] = [PINS.map(onAlley), onAlley(BOWL)];
  const favour = addFavour(app, SKITTLES, [stands[0].position]);
  spawnProp(app, 'alley', alley, { moves: false });
  const [pins, bowl] = [stands.map((stand) => spawnThing(app, 'skittle', stand)), spawnThing(app, 'bowl', rack)];
  const game = { down: 0, rolled: 0, isOver: false };

  function endGame(caption: string): void {
    game.isOver = true;
    notices.caption.show(caption, LYING);
    app.after(LYING, () => {
      for (const [i, pin] of pins.entries()) putBack(pin, stands[i]);
      Object.assign(game, { down: 0, isOver: false });
    });
  }

  function score(down: number): void {
    game.down = down;
    if (stands.some(({ position }) => distanceTo(player, position) < FAIR))
      endGame('Too near! The skittles get up, offended');
    else if (down < pins.length) notices.caption.show(`${down} down, ${pins.length - down} still smug`, 3);
    else {
      endGame('A clean sweep');
      favour.finish();
    }
  }

  app.every(TICK, () => {
    if (!Body.isSimulated[bowl]) return;
    const isAway = Body.carrier[bowl] === NOBODY && distanceTo(bowl, rack.position) > 1;
    game.rolled = isAway ? game.rolled + TICK : 0;
    if (game.rolled > ROLLING) putBack(bowl, rack);
    const down = pins.filter(isDown).length;
    if (down > game.down && !game.isOver) score(down);
  });
}
