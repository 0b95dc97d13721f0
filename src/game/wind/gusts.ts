/** A gust runs from the player toward the tracked goal: now and then, and at a whistle. */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import {
  type App,
  addTrampler,
  BIRDS,
  PETALS,
  positionOf,
  spawnAt,
  spawnMotes,
  Transform,
  useInput,
  usePlayer,
  useSounds,
  writeVector,
} from 'highmeadow';
import { showRing, WIND_LINES } from '../effects.ts';
import { type Goal, useGoals } from '../goals.ts';
import { useNotices } from '../notices.ts';
import { bearingTo, distanceTo } from '../places.ts';
import { useGestures } from '../player/gestures.ts';
import { isFree } from '../story.ts';
import { findTurning, IN_SIGHT } from './way.ts';
import { useWhoosh } from './whoosh.ts';

const GUST = { speed: 12, seconds: 2.6, behind: 1.5, everySeconds: 14, lanes: [-1.3, 0, 1.3] };
/** The height at which what parts the grass waits between gusts. */
const OUT_OF_THE_WAY = 1e4;
const FLURRIES = [1.15, 0.95, 0.75, 0.55, 0.4];
/** Seconds that a whistle waits for the way to be found. Over land that is new to the mesh, that can take several. */
const LONGEST_WAIT = 0.5;

const point = vec3.create();

export function guidingGusts(app: App): void {
  const [input, player, goals, notices] = [useInput(app), usePlayer(app), useGoals(app), useNotices(app)];
  const whoosh = useWhoosh(app);
  input.define('whistle', { label: 'Whistle for the wind', controls: ['KeyR', 'Pad1'], touch: 'Wind' });
  const runners = GUST.lanes.map(() => spawnAt(app, [0, OUT_OF_THE_WAY, 0]));
  for (const runner of runners) addTrampler(app.world, runner, 1);
  const gust = { age: Infinity, untilNext: 0, sinceWhistle: Infinity, from: vec3.create(), velocity: vec3.create() };
  let led: Goal | undefined;
  /** Nobody who has arrived wants the way pointed out. */
  const isAtHand = (goal: Goal): boolean =>
    goal.open && (goal === goals.tracked || goal.kind === 'bell') && distanceTo(player, goal.position) < IN_SIGHT * 1.3;

  function lead(goal: Goal, whistled: boolean): void {
    led = goal;
    gust.untilNext = GUST.everySeconds;
    let isAnswered = false;
    function blowToward(turning: ReadonlyVec3): void {
      isAnswered = true;
      if (goal === goals.tracked) blow(goal, bearingTo(player, turning), whistled);
    }
    findTurning(app, goal, blowToward);
    if (whistled) app.after(LONGEST_WAIT, () => isAnswered || blowToward(goal.position));
  }

  function blow(goal: Goal, yaw: number, whistled: boolean): void {
    const { from, velocity } = Object.assign(gust, { age: 0 });
    vec3.set(velocity, Math.sin(yaw) * GUST.speed, 0, Math.cos(yaw) * GUST.speed);
    vec3.scaleAndAdd(from, positionOf(from, player), velocity, -GUST.behind / GUST.speed);
    const flight = { life: GUST.seconds, once: true, onGround: true, drift: 0, fall: 0 };
    // Flurries at different speeds draw out into a ribbon.
    for (const share of FLURRIES) {
      vec3.scale(point, velocity, share);
      const color = goal.color ?? '#ffe08a';
      spawnMotes(
        app,
        from,
        { ...PETALS, ...flight, count: 32, size: 0.07, glow: 0.3, box: [1.8, 0.8, 1.8], color },
        point,
      );
      spawnMotes(app, from, { ...WIND_LINES, ...flight, count: 2, box: [2, 0.9, 2] }, point);
    }
    whoosh(whistled ? 0.5 : 0.25, GUST.seconds);
  }

  function partGrass(): void {
    const { from, velocity, age } = gust;
    for (let i = 0; i < runners.length; i++) {
      vec3.scaleAndAdd(point, from, velocity, age);
      point[0] += (velocity[2] / GUST.speed) * GUST.lanes[i];
      point[2] -= (velocity[0] / GUST.speed) * GUST.lanes[i];
      point[1] = age < GUST.seconds ? app.ground.heightAt(point[0], point[2]) : OUT_OF_THE_WAY;
      writeVector(Transform.position, runners[i], point);
    }
  }

  function whistle(): void {
    useSounds(app).play(BIRDS[0], { volume: 0.35, rate: 0.7 });
    useGestures(app).play('whistle');
    positionOf(point, player)[1] += 1.4;
    showRing(app, point, '#fffaf0', 0.9);
    if (gust.sinceWhistle < GUST.seconds) goals.trackNext();
    gust.sinceWhistle = 0;
    const { tracked } = goals;
    if (tracked) lead(tracked, true);
    notices.caption.show(tracked ? `The wind knows the way: ${tracked.label}` : 'The wind hums along', 2.5);
  }

  app.addSystem('update', 'wind', ({ delta }) => {
    const wasBlowing = gust.age < GUST.seconds;
    gust.age += delta;
    gust.sinceWhistle += delta;
    gust.untilNext -= delta;
    if (wasBlowing) partGrass();
    if (!isFree(app)) return;
    if (input.pressed('whistle')) return whistle();
    const { tracked } = goals;
    // It lets the news of a find have its moment first.
    const isDue = (gust.untilNext < 0 || tracked !== led) && !notices.banner.text;
    if (tracked && isDue && !goals.all.some(isAtHand)) lead(tracked, false);
  });
}
