/** The high meadow: a game of tag. The bell bounds off through the grass, and must be touched three times. */
import {
  type App,
  addSteering,
  addTrigger,
  addWalker,
  countInside,
  fleeFrom,
  NOBODY,
  positionOf,
  spawnAt,
  usePlayer,
  Walker,
  wander,
} from 'highmeadow';
import { ring, take, touches, useBells } from '../bells.ts';
import { showBurst } from '../effects.ts';
import { useNotices } from '../notices.ts';
import { distanceTo, usePlaces } from '../places.ts';
import { BELL_DETAILS } from '../script.ts';
import { isMissing, useStory } from '../story.ts';

const TAUNTS = ['♪ Tag! It giggles and darts away', '♪ Tag! It’s getting puffed. Once more'];
/** Metres a second: fresh, a little slower than the player runs, and slower for each second of the chase. */
const PACE = { fresh: 5.7, tiring: 0.09, spent: 1.2, dart: 12 };
const DART_SECONDS = 1.5;
const SHYNESS = 9;
/** Metres from the meadow beyond which nobody would see it stroll. */
const IN_SIGHT = 140;

export function meadow(app: App): void {
  const [player, bell, notices, { progress }] = [usePlayer(app), useBells(app).meadow, useNotices(app), useStory(app)];
  const { position: home, radius } = usePlaces(app).named('bell-meadow');
  const chase = { tags: 0, seconds: 0, darting: 0, hop: 0, isOut: false };

  // An unseen walker does the running, and the bell hops along above it.
  const legs = spawnAt(app, home);
  addWalker(app.world, legs);
  addSteering(app.world, legs);
  const onEnter = (): void => {
    if (chase.seconds === 0 && isMissing(progress, 'meadow')) notices.advice.show('It wants to play. Catch it!', 5);
  };
  addTrigger(app.world, legs, { group: 'player', radius: SHYNESS * 2, onEnter });

  function tag(): void {
    notices.caption.show(TAUNTS[chase.tags++], 3);
    chase.darting = DART_SECONDS;
    chase.seconds /= 2;
    ring(app, bell);
    showBurst(app, bell.perch, BELL_DETAILS.meadow.color);
  }

  app.addSystem('fixed', 'challenges', ({ delta }) => {
    const isOut = isMissing(progress, 'meadow') && distanceTo(player, home) < IN_SIGHT;
    if (isOut !== chase.isOut) {
      wander(legs, home, isOut ? radius : 0, 1.5);
      fleeFrom(legs, NOBODY, 0, 0);
    }
    chase.isOut = isOut;
    if (!isOut) return;
    chase.darting -= delta;
    chase.seconds += countInside(legs) * delta;
    if (chase.darting > 0) fleeFrom(legs, player, Infinity, PACE.dart);
    else fleeFrom(legs, player, SHYNESS, Math.max(PACE.spent, PACE.fresh - chase.seconds * PACE.tiring));
    if (chase.darting > 0 || !touches(app, bell, 1.4)) return;
    if (chase.tags < TAUNTS.length) tag();
    else take(app, bell);
  });

  app.addSystem('update', 'challenges', ({ delta }) => {
    chase.hop += delta * (3 + Walker.groundSpeed[legs] * 0.4);
    positionOf(bell.perch, legs)[1] += 1.1 + Math.abs(Math.sin(chase.hop)) * 0.8;
  });
}
