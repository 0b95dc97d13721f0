/** The cliff path: gusts bowl the player back down the ledge, except in the lee of a rock. */
import { vec3 } from 'gl-matrix';
import {
  type App,
  damp,
  jump,
  Motes,
  PETALS,
  readVector,
  SPARKLES,
  spawnMotes,
  Transform,
  type Triple,
  usePlayer,
  writeVector,
} from 'highmeadow';
import { take, touches, useBells } from '../bells.ts';
import { WIND_LINES } from '../effects.ts';
import { useNotices } from '../notices.ts';
import { bearingTo, distanceTo, nearestOf, usePlaces } from '../places.ts';
import { bendWish } from '../player/wish.ts';
import { isFree, isMissing, useStory } from '../story.ts';
import { useRescue } from '../wind/rescue.ts';
import { useWhoosh } from '../wind/whoosh.ts';

/** Seconds into each round at which the warning comes, the gust strikes, and it is calm again. */
const [WARNING, GUST, ROUND] = [3.6, 5.2, 7.2];
/** Metres a second, in the first gust. Each that catches the player is weaker than the last. */
const PUSH = 8;
const RELENTING = 0.88;
/** The share of the player's own effort that counts in a gust. */
const FOOTHOLD = 0.3;
const LEE = 3.2;
/** Metres from the path that are still the ledge, and below it that are a fall. */
const LEDGE_WIDTH = 14;
const FALL = 6;

const feet = vec3.create();

export function cliff(app: App): void {
  const [player, bell, notices, { progress }] = [usePlayer(app), useBells(app).cliff, useNotices(app), useStory(app)];
  const [places, rescue, whoosh] = [usePlaces(app), useRescue(app), useWhoosh(app)];
  const [shelters, way] = [places.series('shelter'), places.series('way-cliff')];
  const lowest = shelters[0][1] - 0.5;
  const lees = shelters.map(([x, y, z]) =>
    spawnMotes(app, [x, y + 0.5, z], { ...SPARKLES, count: 28, size: 0.2, box: [1.3, 0.5, 1.3] }),
  );
  const squall = [
    spawnMotes(app, way[0], { ...WIND_LINES, count: 96, size: 0.05, life: 0.9, box: [9, 2.5, 9] }),
    spawnMotes(app, way[0], { ...PETALS, count: 96, life: 0.9, box: [8, 2, 8], color: '#d9963a', drift: 0 }),
  ];
  const round = { seconds: 0, push: PUSH, caught: false, strength: 0, yaw: 0 };
  const downhill = vec3.create();
  let refuge: Triple | undefined;
  let advised = false;

  /** Returns whether the player is on the windy stretch, having rescued one who has fallen off it. */
  function isOnLedge(): boolean {
    if (distanceTo(player, bell.perch) > 200) return false;
    const at = nearestOf(player, way);
    readVector(feet, Transform.position, player);
    if (distanceTo(player, way[at]) > LEDGE_WIDTH * 3) refuge = undefined;
    if (refuge && feet[1] < way[at][1] - FALL) {
      notices.caption.show('Whoops! The wind catches you, looking guilty', 3);
      rescue(refuge);
      return false;
    }
    round.yaw = bearingTo(player, way[Math.max(at - 1, 0)]);
    const isOn = way[at][1] > lowest && distanceTo(player, way[at]) < LEDGE_WIDTH && feet[1] > way[at][1] - FALL;
    if (way[at][1] <= lowest) refuge = undefined;
    else if (isOn) refuge ??= shelters[nearestOf(player, shelters)];
    return isOn && distanceTo(player, bell.perch) > 10;
  }

  function blow(seconds: number): void {
    const before = round.seconds;
    round.seconds = (before + seconds) % ROUND;
    const shelter = shelters[nearestOf(player, shelters)];
    const isSheltered = distanceTo(player, shelter) < LEE;
    if (isSheltered) refuge = shelter;
    if (before < WARNING && round.seconds >= WARNING) {
      if (round.caught) round.push *= RELENTING;
      round.caught = false;
      notices.caption.show('The wind draws breath…', GUST - WARNING);
      whoosh(0.9, ROUND - WARNING + 1);
    }
    if (round.seconds < GUST) return;
    notices.caption.show(isSheltered ? 'The gust roars past your rock' : 'Whoosh!', 0.3);
    if (isSheltered) return;
    if (!round.caught) jump(player);
    round.caught = true;
    bendWish(player, FOOTHOLD, Math.sin(round.yaw) * round.push, Math.cos(round.yaw) * round.push);
  }

  app.addSystem('fixed', 'challenges', ({ delta }) => {
    const missing = isMissing(progress, 'cliff');
    if (missing && isFree(app) && isOnLedge()) {
      if (!advised) notices.advice.show('When the wind draws breath, shelter by a sparkling rock', 8);
      advised = true;
      blow(delta);
    } else round.seconds = 0;
    round.strength = damp(round.strength, round.seconds >= GUST ? 1 : round.seconds >= WARNING ? 0.25 : 0, 6, delta);
    for (let i = 0; i < lees.length; i++) Motes.amount[lees[i]] = Number(missing);
    if (touches(app, bell, 1.5)) take(app, bell);
  });

  app.addSystem('update', 'challenges', ({ delta }) => {
    const amount = round.strength > 0.01 ? round.strength : 0;
    for (let i = 0; i < squall.length; i++) Motes.amount[squall[i]] = amount;
    if (round.seconds === 0 && amount === 0) return;
    downhill[0] = damp(downhill[0], Math.sin(round.yaw) * 16, 2, delta);
    downhill[2] = damp(downhill[2], Math.cos(round.yaw) * 16, 2, delta);
    vec3.scaleAndAdd(feet, readVector(feet, Transform.position, player), downhill, -0.5)[1] += 2;
    for (let i = 0; i < squall.length; i++) {
      writeVector(Transform.position, squall[i], feet);
      writeVector(Motes.velocity, squall[i], downhill);
    }
  });
}
