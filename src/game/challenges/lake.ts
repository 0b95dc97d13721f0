/**
 * The lake: every fourth stepping stone is firm. The first loose ones sink underfoot, and the rest duck in a wave.
 * The bell's hum spreads rings over the water, which turn back swimmers and rafts.
 */
import { hasComponent } from 'bitecs';
import {
  type App,
  applyForce,
  Body,
  clamp,
  FIXED_STEP,
  Motes,
  SPARKLES,
  smoothstep,
  spawnMotes,
  Transform,
  type Triple,
  usePlayer,
  useProps,
  Walker,
} from 'highmeadow';
import { take, touches, useBells } from '../bells.ts';
import { RIPPLE, showSplash } from '../effects.ts';
import { tiltNear } from '../framing.ts';
import { useNotices } from '../notices.ts';
import { bearingTo, distanceTo, usePlaces } from '../places.ts';
import { bendWish } from '../player/wish.ts';
import { isFree, isMissing, useStory } from '../story.ts';
import { useRescue } from '../wind/rescue.ts';

const FIRM_EVERY = 4;
/** Metres that a stone goes down. */
const DEPTH = 0.8;
/** Metres from the jetty within which the stones move. */
const IN_SIGHT = 60;
const SINKING_SECONDS = 1.8;
/** Seconds: between waves, for which a stone is on its way down and up, and from one stone to the next. */
const WAVE = { every: 4.6, lasts: 2, lag: 0.6 };
/** Duckings after which the stones keep still, and after which the player may wade. */
const MERCY_AFTER = 3;
const GIVE_UP_AFTER = 6;
/** Metres inside the jetty's end over which the hum pushes back, and metres a second. */
const HUM = { rim: 3, push: 5 };
const SPLASHES = [
  'Splash! The wind fishes you out',
  'Splash! A fish looks unimpressed',
  'Splash! The stones take pity, and keep still',
];

export function lake(app: App): void {
  const [player, bell, notices, story] = [usePlayer(app), useBells(app).lake, useNotices(app), useStory(app)];
  const { progress } = story;
  const [places, props, rescue] = [usePlaces(app), useProps(app), useRescue(app)];
  const stones = places.series('stone').map((top, i) => {
    const glint = { ...SPARKLES, box: [0.5, 0.1, 0.5] as Triple, size: 0.2 };
    const sparkles = i % FIRM_EVERY === 0 ? spawnMotes(app, [top[0], top[1] + 0.15, top[2]], glint) : undefined;
    return { top, sparkles, entity: props.find(`stone-${i + 1}`), sunk: 0 };
  });
  const [jetty, islet] = [places.at('jetty-end'), places.at('bell-lake')];
  const fromIslet = ([x, , z]: Triple): number => Math.hypot(x - islet[0], z - islet[2]);
  const [outer, inner] = [fromIslet(jetty), fromIslet(stones[stones.length - 1].top)];
  tiltNear(app, stones[stones.length >> 1].top, { radius: (outer - inner) / 2 + 3, height: 4, tilt: 0.26 });
  const rings = spawnMotes(app, [islet[0], (app.level.water?.level ?? jetty[1]) + 0.04, islet[2]], {
    ...RIPPLE,
    once: false,
    count: 4,
    opacity: 0.3,
    life: 12,
    size: inner,
    growth: (outer + 4) / inner,
    amount: 0,
  });
  let refuge = jetty;
  let duckings = 0;
  let advised = false;

  function moveStone(index: number, isLoose: boolean): void {
    const stone = stones[index];
    const isTrodden = Walker.grounded[player] === 1 && Walker.support[player] === stone.entity;
    if (stone.sparkles !== undefined) {
      Motes.amount[stone.sparkles] = Number(isLoose);
      if (isTrodden) refuge = stone.top;
      return;
    }
    if (stone.entity === undefined) return;
    const now = app.time.tick * FIXED_STEP;
    const phase = (now + (stones.length - index) * WAVE.lag) % WAVE.every;
    let sinks = isLoose && isTrodden;
    if (isLoose && index > FIRM_EVERY) sinks = phase < WAVE.lasts / 2;
    const duration = index > FIRM_EVERY ? WAVE.lasts / 2 : SINKING_SECONDS;
    stone.sunk = clamp(stone.sunk + (sinks ? FIXED_STEP : -FIXED_STEP) / duration, 0, 1);
    const bob = isLoose ? Math.sin(now * 2 + index * 1.3) * 0.04 : 0;
    Transform.position[stone.entity * 3 + 1] = stone.top[1] + bob - smoothstep(0, 1, stone.sunk) * DEPTH;
  }

  function duck(): void {
    const { position } = Transform;
    showSplash(app, [position[player * 3], position[player * 3 + 1] + Walker.wading[player], position[player * 3 + 2]]);
    notices.caption.show(SPLASHES[duckings++] ?? SPLASHES[0], 3);
    rescue(refuge);
  }

  function turnBack(raft?: number): void {
    const away = bearingTo(player, islet) + Math.PI;
    const [x, z] = [Math.sin(away) * HUM.push, Math.cos(away) * HUM.push];
    if (raft === undefined) bendWish(player, 0.3, x, z);
    else applyForce(raft, [x * Body.mass[raft] * 2, 0, z * Body.mass[raft] * 2]);
    notices.advice.show('The bell’s hum pushes you back. Try the stepping stones, from the jetty', 3);
  }

  app.addSystem('fixed', 'challenges', () => {
    const missing = isMissing(progress, 'lake');
    const distance = distanceTo(player, islet);
    Motes.amount[rings] = Number(missing && duckings < GIVE_UP_AFTER && story.phase === 'play');
    if (distance > outer + IN_SIGHT) return;
    for (let i = 0; i < stones.length; i++) moveStone(i, missing && duckings < MERCY_AFTER);
    if (!missing || distance > outer + 2 || !isFree(app)) return;
    if (!advised && distanceTo(player, jetty) < 4) {
      notices.advice.show('{jump} to hop across. Only the sparkling stones are firm', 7);
      advised = true;
    }
    if (distance < outer && distance > inner && duckings < GIVE_UP_AFTER) {
      const support = Walker.support[player];
      const isWet = Walker.wading[player] > 0.15;
      if (app.has(support) && hasComponent(app.world, support, Body)) turnBack(support);
      else if (isWet && distance > outer - HUM.rim && distanceTo(player, jetty) > HUM.rim * 2) turnBack();
      else if (isWet) duck();
    }
    if (touches(app, bell, 1.5)) take(app, bell);
  });
}
