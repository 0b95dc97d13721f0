/** The villagers who have no name. They keep a day's round between home, work, each other's doors, the inn and the square. */
import { vec3 } from 'gl-matrix';
import { type App, addWalker, groundNear, NOBODY, playGesture, seededRandom, TAU, type Triple } from 'highmeadow';
import { useConversation } from '../conversation.ts';
import { ADULTS, chooseLook, pick, spawnStranger } from '../crowd.ts';
import { BEDTIME, hourOf } from '../evening.ts';
import { useFestival } from '../festival.ts';
import { type Stand, usePlaces } from '../places.ts';
import { CHEERS, GOSSIP, PEOPLE } from '../script.ts';
import { isFestival, useStory } from '../story.ts';
import { addUsable } from '../usable.ts';
import { addVillager, halt, isInSight, isWalking, sendTo, TALKING_REACH } from './villager.ts';

type Errand = 'home' | 'work' | 'call' | 'inn' | 'square';

/** From each hour on, every errand is picked from these. */
const ROUND: [hour: number, errands: Errand[]][] = [
  [0, ['home']],
  [6, ['work', 'home', 'call', 'square']],
  [8, ['work', 'call', 'square', 'square']],
  [12, ['inn', 'square', 'square', 'home']],
  [13.5, ['work', 'call', 'square', 'square']],
  [17.5, ['work', 'inn', 'square', 'square']],
  [19.25, ['call']],
  [BEDTIME, ['home']],
];
const STROLLERS = 14;
/** Where one stays for as long as there is work. The last two, at the inn, never leave. */
const POSTS = ['fruit', 'bread', 'pots', 'flowers', 'innkeeper', 'hearth'].map((name) => `spot-${name}`);
const STALLS = 4;
/** Metres: from the square to the furthest home, to either side of a spot where callers stand, and between any two. */
const VILLAGE = 70;
const SIDES = [0.9, -0.9, 2, -2];
const ELBOW_ROOM = 0.8;
/** Seconds: between looks at everyone, and that an errand lasts once they are there. */
const TICK = 0.5;
const STAY = { least: 4, most: 13 };

interface Neighbour {
  /** They look the same each time that they come out. */
  seed: number;
  home?: Stand;
  work: Stand;
  /** Where they are, or are going. */
  place: Stand;
  keepsPost: boolean;
  /** NOBODY while they are indoors. */
  entity: number;
  errand: Errand;
  secondsLeft: number;
}

function spawnNeighbour(app: App, seed: number, { position, yaw }: Stand, onChat?: () => void): number {
  const random = seededRandom(app.level.seed * 1000 + seed);
  // Those who keep posts come first. A child would not see over the counter.
  const entity = spawnStranger(app, position, yaw, random, chooseLook(random, seed < STALLS ? ADULTS : undefined));
  let turn = Math.abs(seed);
  function use(): void {
    const lines = isFestival(useStory(app).progress) ? CHEERS : GOSSIP;
    onChat?.();
    useConversation(app).begin(entity, 'A villager', [lines[turn++ % lines.length]]);
  }
  addVillager(app, entity);
  addUsable(app, entity, { reach: TALKING_REACH * 0.75, label: () => 'Chat', use });
  return entity;
}

/** To one side of a spot and turned toward it, so that two who come together stand and chat. */
function beside({ position: [x, y, z], yaw }: Stand, side: number): Stand {
  return { position: [x + Math.cos(yaw) * side, y, z - Math.sin(yaw) * side] as Triple, yaw: yaw - Math.sign(side) };
}

export function neighbours(app: App): void {
  const [places, talk, festival] = [usePlaces(app), useConversation(app), useFestival(app)];
  const random = seededRandom(app.level.seed + 2);
  const centre = places.centre;
  const homes = places.numbered('home').filter(({ position }) => vec3.distance(position, centre) < VILLAGE);
  // The first two places are left to Pip and Alder.
  const inn = places.numbered('inn-guest').slice(2);
  const taken = [...POSTS, 'spot-play', ...PEOPLE.map((person) => person.spot)];
  const spots = [...places.all].flatMap(([name, place]) =>
    name.startsWith('spot-') && !taken.includes(name) ? place : [],
  );
  const postsOf = (names: string[]): Stand[] => names.flatMap((name) => places.all.get(name) ?? []);
  const stalls = postsOf(POSTS.slice(0, STALLS));

  for (const [i, post] of postsOf(POSTS.slice(STALLS)).entries()) spawnNeighbour(app, -1 - i, post);
  if (spots.length === 0) return;
  const workplaces = Array.from({ length: STROLLERS }, (_, i) =>
    beside(spots[i % spots.length], SIDES[Math.floor(i / spots.length) % SIDES.length]),
  );
  const all = [...stalls, ...workplaces].map(
    (work, seed): Neighbour => ({
      seed,
      home: homes[seed % homes.length],
      work,
      place: work,
      keepsPost: seed < stalls.length,
      entity: NOBODY,
      errand: 'home',
      secondsLeft: 0,
    }),
  );

  function anyPlaceFor(errand: Errand): Stand {
    if (errand === 'call') return beside(pick(random, spots), pick(random, SIDES));
    if (errand === 'inn' && inn.length > 0) return pick(random, inn);
    return { position: groundNear(app, centre, random() * TAU, 5 + random() * 9), yaw: random() * TAU };
  }

  /** One who finds a place taken looks for another, and at last for the square. */
  function choosePlace(one: Neighbour): Stand {
    const isTaken = ({ position }: Stand): boolean =>
      all.some((other) => other !== one && vec3.distance(other.place.position, position) < ELBOW_ROOM);
    const { errand, home, work } = one;
    one.place = errand === 'home' ? (home ?? work) : errand === 'work' ? work : anyPlaceFor(errand);
    for (let tries = 0; tries < 12 && errand !== 'home' && isTaken(one.place); tries++)
      one.place = anyPlaceFor(errand === 'call' && tries < 10 ? 'call' : 'square');
    return one.place;
  }

  /** Returns whether it is a new one. */
  function chooseErrand(one: Neighbour): boolean {
    const [, errands] = ROUND.findLast(([hour]) => hour <= hourOf(app)) as (typeof ROUND)[number];
    const was = one.errand;
    const keepsPost = one.keepsPost && (errands.includes('work') || errands.includes('call'));
    one.errand = keepsPost ? 'work' : pick(random, errands);
    one.secondsLeft = one.errand === 'home' ? STAY.least : STAY.least + random() * (STAY.most - STAY.least);
    if (one.errand !== was) return true;
    // One who is out of sight, or dancing, stays put.
    return was !== 'home' && was !== 'work' && !festival.on && isInSight(app, centre);
  }

  function comeOut(one: Neighbour, place: Stand): void {
    one.entity = spawnNeighbour(app, one.seed, place, () => {
      halt(app, one.entity);
      Object.assign(one, { errand: 'square', secondsLeft: 1 });
    });
    addWalker(app.world, one.entity);
  }

  function live(one: Neighbour): void {
    const isOut = one.entity !== NOBODY;
    if (isOut && (one.entity === talk.speaker || isWalking(app, one.entity))) return;
    one.secondsLeft -= TICK;
    if (isOut && Math.ceil(one.secondsLeft / TICK) === 6) playGesture(one.entity, 'talk');
    if (one.secondsLeft > 0) return;
    if (isOut && one.errand === 'home' && one.home) {
      // By now the door has shut behind them.
      app.despawn(one.entity);
      Object.assign(one, { entity: NOBODY, secondsLeft: STAY.most * random() });
    } else if (chooseErrand(one)) {
      if (!isOut) comeOut(one, one.home ?? one.work);
      playGesture(one.entity, undefined);
      sendTo(app, one.entity, choosePlace(one), 1.05 + random() * 0.4);
    }
  }

  // The day is already under way.
  for (const one of all) {
    chooseErrand(one);
    one.secondsLeft *= random();
    if (one.errand !== 'home' || !one.home) comeOut(one, choosePlace(one));
  }
  app.every(TICK, () => all.forEach(live));
}
