import { getAllEntities } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { afterEach, expect, test, vi } from 'vitest';
import { Prop } from '../../components/prop.ts';
import { widthOf } from '../../components/room.ts';
import { Sound } from '../../components/sound.ts';
import { positionOf, Transform } from '../../components/transform.ts';
import { placeWalker, Walker } from '../../components/walker.ts';
import { useAnimals } from '../../src/game/animals/animal.ts';
import { useCards } from '../../src/game/cards.ts';
import { BELL_NAMES } from '../../src/game/cast.ts';
import { music } from '../../src/game/music.ts';
import { seededRandom } from '../../src/math/random.ts';
import { fakeStorage } from '../../src/testing/storage.ts';
import { ambience } from '../../systems/ambience/index.ts';
import { MAX_VOICES, mixInto } from '../../systems/audio/mixer.ts';
import { birds } from '../../systems/birds/index.ts';
import { characters } from '../../systems/characters/index.ts';
import { castRay, createHit } from '../../systems/collision/casts.ts';
import { useColliders } from '../../systems/collision/colliders.ts';
import { navigation } from '../../systems/navigation/index.ts';
import { openValley } from '../game/valley.ts';

afterEach(() => vi.unstubAllGlobals());

const CHEST = 1;
const FRAME_TIMES = [1 / 144, 1 / 60, 1 / 30, 1 / 30, 1 / 20, 0.1];

/** Speakers that count their voices. A sound that does not loop lasts a second. */
const silentAudio = (voices) => (app) => {
  const play = (_, loop) => {
    const end = loop ? Infinity : app.time.elapsed + 1;
    const voice = { set() {}, stop: () => voices.delete(voice) };
    voices.add(voice);
    return Object.defineProperty(voice, 'ended', { get: () => app.time.elapsed > end });
  };
  mixInto({ running: true, load() {}, play }, app);
};

/** After each step, lists walkers under the ground, and a player whose chest has passed through a prop that stands still. */
function watchWalkers({ app, me, story }) {
  const [walkers, { solids }, hit] = [app.query(Walker), useColliders(app), createHit()];
  const [at, way] = [vec3.create(), vec3.create()];
  const watch = { faults: [], metres: 0, last: undefined };
  const fault = (what) => watch.faults.push(`${what} at ${vec3.str(at)}, ${app.time.elapsed.toFixed(1)} s in`);
  app.addSystem('fixed', 'watch', () => {
    for (const walker of walkers)
      if (!(positionOf(at, walker)[1] > useColliders(app).terrainUnder(at) - 0.05))
        fault(`${walker} is under the ground`);
    positionOf(at, me)[1] += CHEST;
    // The ending puts the player in the square.
    const isWalking = !story.airborne && story.phase !== 'ending';
    const metres = watch.last && isWalking ? vec3.length(vec3.subtract(way, at, watch.last)) : 0;
    watch.metres += metres;
    if (metres > 1e-4 && castRay(hit, solids, watch.last, vec3.normalize(way, way), metres) && !Prop.moves[hit.entity])
      fault(`from ${vec3.str(watch.last)} through prop ${hit.entity}, which faces ${vec3.str(hit.normal)},`);
    watch.last = vec3.copy(watch.last ?? vec3.create(), at);
  });
  return watch;
}

/** The first of these entities with a number that is not finite. */
const firstBroken = (entities, component) =>
  Object.values(component).flatMap((field) => {
    if (!ArrayBuffer.isView(field)) return [];
    const size = widthOf(field);
    return entities.find((entity) => !field.subarray(entity * size, (entity + 1) * size).every(Number.isFinite)) ?? [];
  });

test.each([
  ['an hour of the quest', 60, () => {}],
  ['ten minutes of the festival', 10, (bells) => BELL_NAMES.map((name) => Object.assign(bells, { [name]: 'hung' }))],
])('%s, played at random in the valley, breaks nothing and leaks nothing', async (_, minutes, prepare) => {
  fakeStorage();
  const voices = new Set();
  const bot = await openValley({
    early: [navigation],
    more: [characters, birds, music, ambience, silentAudio(voices)],
  });
  const { app, me, input, story, places } = bot;
  const random = seededRandom(7);
  const pick = (items) => items[Math.floor(random() * items.length)];
  bot.press('menuAccept');
  prepare(story.progress.bells);
  story.changed.emit();
  await app.assets.settled();
  // Tables grow with the entities' numbers until those are reused, which would take most of the hour. So the highest go first.
  const numbers = Array.from({ length: 4096 }, () => app.spawn());
  for (const entity of numbers.reverse()) app.despawn(entity);
  const watch = watchWalkers(bot);
  const [placed, walkers, emitters] = [app.query(Transform), app.query(Walker), app.query(Sound)];
  // Left to itself, a random walk spends its hour in one field.
  const sites = [...places.all]
    .filter(([name]) => /^(way|spot|updraught)-/.test(name))
    .map(([, { position }]) => position);

  function flail() {
    const [turn, frameTime] = [(random() - 0.5) * 3 * random(), pick(FRAME_TIMES)];
    for (const action of ['forward', 'forward', 'left', 'back', 'right', 'pace'])
      input.drive(action, random() < (action === 'forward' ? 0.8 : 0.15) ? pick([1, 1, random()]) : 0);
    input.turn(random() * 2 - 1, random() - 0.5, random() * 2 - 1);
    for (let left = random() * 4; left > 0; left -= frameTime) {
      if (random() < frameTime * 2) input.tap(pick(['jump', 'jump', 'interact', 'interact', 'view']));
      if (useCards(app).current) input.tap('menuAccept');
      input.turn(turn * frameTime, 0);
      app.step(frameTime);
    }
    expect(voices.size).toBeLessThanOrEqual(MAX_VOICES);
  }

  const samples = [];
  for (let minute = 1; minute <= minutes; minute++) {
    for (let third = 2; third >= 0; third--) {
      if (!story.airborne) placeWalker(me, vec3.add([], pick(sites), [0, 0.2, 0]), 0);
      watch.last = undefined;
      while (app.time.elapsed < minute * 60 - third * 20) flail();
      expect([...firstBroken(placed, Transform), ...firstBroken(walkers, Walker)]).toEqual([]);
    }
    await app.assets.settled();
    gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    // Herds are out only while the player is near, so their animals are counted apart.
    const animals = useAnimals(app).all.length;
    const entities = getAllEntities(app.world).length - animals;
    const counts = { entities, animals, emitters: emitters.length, voices: voices.size };
    samples.push({ ...counts, megabytes: (heapUsed + arrayBuffers) / 2 ** 20 });
  }

  /** The least over a stretch, since effects come and go. */
  const floorOf = (stretch) =>
    Object.fromEntries(Object.keys(stretch[0]).map((key) => [key, Math.min(...stretch.map((sample) => sample[key]))]));
  const [early, late] = [floorOf(samples.slice(minutes * 0.2, minutes * 0.5)), floorOf(samples.slice(minutes * 0.7))];
  console.log(`${Math.round(watch.metres)} m covered`, { early, late });
  expect(watch.faults.slice(0, 10)).toEqual([]);
  expect(watch.metres).toBeGreaterThan(minutes * 60);
  // Voices come and go with the place; one that leaked would soon hold them all.
  expect(late.voices).toBeLessThan(MAX_VOICES / 2);
  expect(late.animals).toBeLessThanOrEqual(Math.max(...samples.slice(0, minutes / 2).map(({ animals }) => animals)));
  // At the festival, fireworks may be in the air at every sample.
  const entities = minutes > 10 ? 0 : 12;
  for (const [key, slack] of Object.entries({ entities, emitters: 0, megabytes: 2 }))
    expect(late[key], key).toBeLessThanOrEqual(early[key] + slack);
});
