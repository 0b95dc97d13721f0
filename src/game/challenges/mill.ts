/** The mill: the bell is snagged on a sail. The lever in the loft sets them turning, and a jump catches it going by. */
import { quat, vec3 } from 'gl-matrix';
import {
  type App,
  addSound,
  addTrigger,
  damp,
  Motes,
  positionOf,
  RADIANS_PER_DEGREE,
  readVector,
  Sound,
  SPARKLES,
  soundFile,
  spawnMotes,
  TAU,
  Transform,
  type Triple,
  usePlayer,
  useProps,
  useShots,
  writeVector,
} from 'highmeadow';
import { ring, take, touches, useBells } from '../bells.ts';
import { tiltNear } from '../framing.ts';
import { useNotices } from '../notices.ts';
import { distanceTo, usePlaces } from '../places.ts';
import { isMissing, useStory } from '../story.ts';
import { spawnUsable } from '../usable.ts';

/** Where on the sails' model the bell is caught: the arm's angle from straight up, and metres along it. */
const ARM = 35 * RADIANS_PER_DEGREE;
const ARM_LENGTH = 7.75;
/** Radians a second. */
const SPEED = 0.7;
const LEVER_THROW = 0.9;
const SHOT_SECONDS = 3;
/** Metres. It takes a jump at first, and less of one after each miss. */
const REACH = 1;
const REACH_PER_MISS = 0.15;

const rotation = quat.create();

export function mill(app: App): void {
  const [player, bell, notices, story] = [usePlayer(app), useBells(app).mill, useNotices(app), useStory(app)];
  const { progress } = story;
  const [sails, lever] = ['mill-sails', 'mill-lever'].map((name) => useProps(app).find(name) as number);
  const [sailsAtRest, leverAtRest] = [sails, lever].map((entity) =>
    readVector(quat.create(), Transform.rotation, entity),
  );
  const hub = positionOf(vec3.create(), sails);
  const fromHub = (out: vec3, x: number, y: number, z: number): vec3 =>
    vec3.add(out, vec3.transformQuat(out, vec3.set(out, x, y, z), sailsAtRest), hub);
  const loft = usePlaces(app).at('mill-lever');
  const [x, , z] = fromHub(vec3.create(), 0, 0, 0.3);
  const mark: Triple = [x, loft[1] + 0.3, z];
  const sparkles = spawnMotes(app, mark, { ...SPARKLES, count: 16 });
  const leverGlint = spawnMotes(app, vec3.add(vec3.create(), positionOf(vec3.create(), lever), [0, 0.7, 0]), SPARKLES);
  tiltNear(app, mark, { radius: 3, height: 2, tilt: -0.22 });
  const state = { angle: 0, speed: 0, pull: 0, passes: -1, misses: 0, shotLeft: 0 };
  let giveBack = (_seconds: number): void => {};
  addSound(app.world, sails, soundFile('mill'), { range: 60, volume: 0 });

  function placeBell(): void {
    fromHub(bell.perch, -Math.sin(state.angle + ARM) * ARM_LENGTH, Math.cos(state.angle + ARM) * ARM_LENGTH, 0.3);
  }
  placeBell();

  const onEnter = (): void => {
    if (!progress.millAwake) notices.advice.show('The bell is snagged on a sail. A stair winds up to the loft', 7);
  };
  addTrigger(app.world, lever, { group: 'player', radius: 28, onEnter });

  function wake(): void {
    progress.millAwake = true;
    const shot = { eye: fromHub(vec3.create(), -10, -4, 24), target: fromHub(vec3.create(), 0, 0.5, 0) };
    giveBack = useShots(app).take(shot, 0);
    state.shotLeft = SHOT_SECONDS;
    notices.caption.show('The mill yawns, and wakes', SHOT_SECONDS);
    notices.advice.show('Stand in the sparkles, and {jump} as the bell swings by', 12);
    story.changed.emit();
  }
  spawnUsable(app, loft, { reach: 1.8, label: () => (progress.millAwake ? '' : 'Pull the lever'), use: wake });

  function gatherSpeed(): void {
    // It turns the long way round, which leaves the player time to get under it.
    state.speed = damp(state.speed, -SPEED, 0.7, app.time.delta);
    state.pull = damp(state.pull, LEVER_THROW, 6, app.time.delta);
    writeVector(Transform.rotation, lever, quat.rotateX(rotation, leverAtRest, state.pull));
    Sound.volume[sails] = (-state.speed / SPEED) * 0.6;
  }

  function turnSails(): void {
    if (state.speed > -SPEED * 0.99) gatherSpeed();
    state.angle += state.speed * app.time.delta;
    writeVector(Transform.rotation, sails, quat.rotateZ(rotation, sailsAtRest, state.angle));
  }

  function runShot(): void {
    const before = state.shotLeft;
    state.shotLeft -= app.time.delta;
    if (before > SHOT_SECONDS - 1 && state.shotLeft <= SHOT_SECONDS - 1) ring(app, bell);
    if (state.shotLeft <= 0) giveBack(0);
  }

  function offerBell(): void {
    placeBell();
    // This count changes just after the bell has swept past the mark.
    const passes = Math.floor((state.angle + ARM) / TAU - 0.4);
    const isWaiting = distanceTo(player, mark) < 3 && Transform.position[player * 3 + 1] > loft[1] - 1;
    if (isWaiting && passes !== state.passes) {
      state.misses++;
      notices.advice.show('Round it goes again. {jump} just as it comes', 5);
    }
    state.passes = passes;
    if (touches(app, bell, REACH + state.misses * REACH_PER_MISS)) take(app, bell);
  }

  app.addSystem('update', 'challenges', () => {
    const missing = isMissing(progress, 'mill');
    const isAwake = progress.millAwake || story.phase === 'staged';
    Motes.amount[leverGlint] = Number(!isAwake);
    Motes.amount[sparkles] = Number(progress.millAwake && missing);
    if (isAwake) turnSails();
    if (state.shotLeft > 0) runShot();
    if (isAwake && missing) offerBell();
  });
}
