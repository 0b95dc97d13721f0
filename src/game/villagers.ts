/** The people of the valley: the named ones at their posts, stallholders, and strollers who go from door to door. */
import { addComponent, hasComponent } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { playClip, playGesture } from '../../components/animator.ts';
import { Character } from '../../components/character.ts';
import { Face, setExpression } from '../../components/face.ts';
import { lookAt, lookAway } from '../../components/gaze.ts';
import { Motes } from '../../components/motes.ts';
import { addSteering, followPath, Steering } from '../../components/steering.ts';
import { floats, readVector, writeVector } from '../../components/store.ts';
import { setYaw, Transform, yawOf } from '../../components/transform.ts';
import { addWalker, Walker } from '../../components/walker.ts';
import { damp, type Triple, wrapAngle } from '../core/math.ts';
import { seededRandom } from '../core/random.ts';
import type { App } from '../engine/app.ts';
import { useCamera } from '../engine/camera.ts';
import { SPARKLES, spawnMotes } from '../engine/motes.ts';
import { usePlayer } from '../engine/player.ts';
import { perform, useConversation } from './conversation.ts';
import { pick, spawnFigure, spawnStranger } from './crowd.ts';
import { useFestival } from './festival.ts';
import { hasNews } from './goals.ts';
import { useNotices } from './notices.ts';
import { bearingTo, distanceTo, type Place, usePlaces } from './places.ts';
import { BELL_TALES, CHEERS, GOSSIP, type Line, PEOPLE, type Person } from './script.ts';
import { isFestival, isMissing, type Progress, useStory } from './story.ts';
import { addUsable } from './usable.ts';

export const Villager = {
  /** The way it faces when nobody is near. */
  yaw: floats(),
  /** Seconds until it may wave again, and until a stroller sets off again. */
  untilWave: floats(),
  untilErrand: floats(),
};

const STROLLERS = 14;
const KEPT_SPOTS = ['fruit', 'bread', 'pots', 'flowers', 'innkeeper', 'hearth'].map((name) => `spot-${name}`);
/** Metres at which a villager notices the player, turns to them, and is bumped into. */
const [NOTICING, FACING, BUMPING] = [9, 4, 0.65];
/** Metres from the middle of the square that are clear of stalls and benches. */
const OPEN_GROUND = 15;
/** Metres from the camera beyond which strollers stay where they are. */
const OUT_OF_SIGHT = 110;
const TALKING_REACH = 2.6;

const [eyes, spot] = [vec3.create(), vec3.create()];

function addVillager(app: App, entity: number): void {
  Villager.yaw[entity] = yawOf(entity);
  Villager.untilWave[entity] = Villager.untilErrand[entity] = 0;
  addComponent(app.world, entity, Villager);
}

function linesOf(person: Person, progress: Progress): Line[] {
  if (isFestival(progress)) return person.festive;
  if (person.bell && person.thanks && !isMissing(progress, person.bell)) return person.thanks;
  return progress.met.includes(person.name) ? person.again : person.first;
}

function spawnPerson(app: App, person: Person): void {
  const [{ progress, changed }, places] = [useStory(app), usePlaces(app)];
  const { position, yaw } = places.named(person.spot);
  const entity = spawnFigure(app, position, yaw, person.model, person.dye);
  Character.name[entity] = person.name;
  addVillager(app, entity);

  function remember(): void {
    if (!progress.met.includes(person.name)) progress.met.push(person.name);
    if (person.bell && progress.bells[person.bell] === 'lost') {
      progress.bells[person.bell] = 'heard';
      useNotices(app).banner.show(`${BELL_TALES[person.bell].place} is on your compass`);
    }
    changed.emit();
  }
  const label = `Talk to ${person.name}`;
  const use = (): void => useConversation(app).begin(entity, person.name, linesOf(person, progress), remember);
  addUsable(app, entity, { reach: TALKING_REACH, label: () => label, use });

  const overhead = vec3.add(vec3.create(), position, [0, person.model === 'child' ? 1.5 : 1.95, 0]);
  const news = spawnMotes(app, overhead, { ...SPARKLES, count: 3, size: 0.26, box: [0.04, 0.04, 0.04] });
  Motes.amount[news] = 0;
  changed.listen(() => {
    Motes.amount[news] = Number(hasNews(progress, person));
    // Pip runs down to join the dance.
    if (!person.bell && isFestival(progress))
      writeVector(Transform.position, entity, vec3.add(spot, places.at('spot-elder'), [-0.4, 0, -2.4]));
  });
}

function addGossip(app: App, entity: number): void {
  const { progress } = useStory(app);
  let turn = entity;
  function use(): void {
    const lines = isFestival(progress) ? CHEERS : GOSSIP;
    useConversation(app).begin(entity, 'A villager', [lines[turn++ % lines.length]]);
  }
  addVillager(app, entity);
  addUsable(app, entity, { reach: TALKING_REACH * 0.75, label: () => 'Chat', use });
}

/** Strollers cross the open square from one door to another, or take a turn along a lane and back. */
function errands(app: App): void {
  const [places, camera, talk, festival] = [usePlaces(app), useCamera(app), useConversation(app), useFestival(app)];
  const random = seededRandom(app.level.seed + 2);
  const centre = places.at('hook-3');
  const taken = [...KEPT_SPOTS, ...PEOPLE.map((person) => person.spot)];
  const doors = [...places.all]
    .filter(([name]) => name.startsWith('spot-') && !taken.includes(name))
    .map(([, place]) => place);
  const lanes = places.ways.map((way) => way.slice(1, 5)).filter((lane) => lane.length > 0);
  const strollers = app.query(Villager, Steering);

  for (const place of KEPT_SPOTS.flatMap((name) => places.all.get(name) ?? []))
    addGossip(app, spawnStranger(app, place.position, place.yaw, random));

  function inward([x, y, z]: Triple): Triple {
    const share = Math.min(1, OPEN_GROUND / Math.hypot(x - centre[0], z - centre[2]));
    return [centre[0] + (x - centre[0]) * share, y, centre[2] + (z - centre[2]) * share];
  }

  function callAt(entity: number, { position, yaw }: Place): Triple[] {
    // Each to its own side of the door, so that two who call together stand and chat.
    const side = entity % 2 ? 0.6 : -0.6;
    Villager.yaw[entity] = yaw - side * 1.5;
    return [inward(position), [position[0] + Math.cos(yaw) * side, position[1], position[2] - Math.sin(yaw) * side]];
  }

  function setOff(entity: number, lane: Triple[] = []): void {
    const here = readVector<Triple>([0, 0, 0], Transform.position, entity);
    const outing = lane.length > 0 ? lane : [inward(here)];
    if (lane.length === 0 && random() < 0.15) {
      const out = pick(random, lanes);
      outing.push(...out, ...out.toReversed().slice(1));
    }
    followPath(entity, [...outing, ...callAt(entity, pick(random, doors))], 1.05 + random() * 0.4);
    playGesture(entity, undefined);
    Villager.untilErrand[entity] = 4 + random() * 9;
  }

  // The day is already under way: some are coming in along a lane, and the rest are crossing the square.
  for (let i = 0; i < STROLLERS && doors.length > 0; i++) {
    const lane = i < 3 ? lanes[lanes.length - 1].slice(0, 2 + i).reverse() : [];
    const [x, y, z] = inward(doors[i % doors.length].position);
    const start = lane.shift() ?? vec3.lerp(spot, [centre[0], y, centre[2]], [x, y, z], 0.4 + random() * 0.5);
    const entity = spawnStranger(app, start, 0, random);
    addWalker(app.world, entity);
    addSteering(app.world, entity);
    addGossip(app, entity);
    setOff(entity, lane);
    setYaw(entity, bearingTo(entity, (Steering.path[entity] as Triple[])[lane.length > 0 ? 0 : 1]));
  }

  app.addSystem('fixed', 'villagers', ({ delta }) => {
    for (let i = 0; i < strollers.length; i++) {
      const entity = strollers[i];
      if (entity === talk.speaker) followPath(entity, undefined, 0);
      if (entity === talk.speaker || Steering.path[entity] || festival.on) continue;
      const isFar = distanceTo(camera, readVector(spot, Transform.position, entity)) > OUT_OF_SIGHT;
      const before = Villager.untilErrand[entity];
      Villager.untilErrand[entity] -= delta;
      if (before > 4 && Villager.untilErrand[entity] <= 4) playGesture(entity, 'talk');
      if (before <= 0 && !isFar) setOff(entity);
    }
  });
}

/** Everyone looks round at the player, waves, and turns to face them. On a staged page, the camera is the visitor. */
function manners(app: App): void {
  const [story, talk, festival] = [useStory(app), useConversation(app), useFestival(app)];
  const [player, camera] = [usePlayer(app), useCamera(app)];
  const isStaged = story.phase === 'staged';
  const villagers = app.query(Villager, Transform);
  const patter = PEOPLE.flatMap(({ first, thanks = [] }) => [...first, ...thanks]).filter(([mood]) => mood === 'happy');
  let said = 0;

  function turn(entity: number, toVisitor: boolean): void {
    const yaw = yawOf(entity);
    const left = wrapAngle((toVisitor ? bearingTo(entity, spot) : Villager.yaw[entity]) - yaw);
    if (Math.abs(left) > 0.01) setYaw(entity, yaw + damp(0, left, 4, app.time.delta));
  }

  function behave(entity: number): void {
    const distance = distanceTo(entity, eyes);
    const isSpeaking = entity === talk.speaker || (isStaged && distance < 2);
    const isStanding = !hasComponent(app.world, entity, Steering) || !Steering.path[entity];
    const dances = festival.on && isStanding && !isSpeaking;
    playClip(entity, dances ? 'dance' : undefined);
    if (isStaged && isSpeaking && !Face.line[entity]) perform(entity, patter[said++ % patter.length]);

    // A speaker looks between the player and the lens, so that the close-up has both eyes.
    if (entity === talk.speaker) vec3.lerp(spot, eyes, readVector(spot, Transform.position, camera), 0.7);
    else vec3.copy(spot, eyes);
    if (distance < NOTICING) lookAt(entity, spot);
    else lookAway(entity);
    if (isStanding && distance < OUT_OF_SIGHT / 2) turn(entity, distance < FACING);

    if (distance > NOTICING) Villager.untilWave[entity] -= app.time.delta;
    else if (Villager.untilWave[entity] <= 0 && !isSpeaking && !dances && story.phase !== 'title') {
      Villager.untilWave[entity] = 20;
      playGesture(entity, 'wave');
      setExpression(entity, 'happy', 0.7);
    }
  }

  app.addSystem('update', 'villagers', () => {
    readVector(eyes, Transform.position, isStaged ? camera : player)[1] += isStaged ? 0 : 1.25;
    for (let i = 0; i < villagers.length; i++) behave(villagers[i]);
  });
}

/** Walkers pass through one another, so the part of the player's wish that leads into someone is dropped. */
function bumping(app: App): void {
  const [player, villagers] = [usePlayer(app), app.query(Villager, Transform)];
  const { position } = Transform;
  const { wish } = Walker;
  app.addSystem('fixed', 'villagers', () => {
    for (let i = 0; i < villagers.length; i++) {
      const x = position[villagers[i] * 3] - position[player * 3];
      const y = position[villagers[i] * 3 + 1] - position[player * 3 + 1];
      const z = position[villagers[i] * 3 + 2] - position[player * 3 + 2];
      const into = wish[player * 2] * x + wish[player * 2 + 1] * z;
      if (into <= 0 || x * x + y * y + z * z > BUMPING * BUMPING) continue;
      wish[player * 2] -= (x * into) / (x * x + z * z);
      wish[player * 2 + 1] -= (z * into) / (x * x + z * z);
    }
  });
}

export function villagers(app: App): void {
  for (const person of PEOPLE) spawnPerson(app, person);
  errands(app);
  manners(app);
  bumping(app);
}
