/** What all favours share: being asked, stumbled on, marked, saved and rewarded. Each can be done unasked. */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import {
  type App,
  CHIME_STONES,
  Motes,
  positionOf,
  resource,
  smoothstep,
  spawnMotes,
  Transform,
  type Triple,
  usePlayer,
  useSounds,
  writeVector,
} from 'highmeadow';
import { GLIMMER, showBurst } from '../effects.ts';
import { useGoals } from '../goals.ts';
import { give, owns } from '../items.ts';
import { useNotices } from '../notices.ts';
import { useGestures } from '../player/gestures.ts';
import { PEOPLE } from '../script.ts';
import { isFree, isMissing, useStory } from '../story.ts';
import { useTopics } from '../villagers/topics.ts';
import type { FavourScript } from './scripts.ts';

export interface Favour {
  readonly script: FavourScript;
  /** Where each step is to be done. The favour's own code may move them. */
  readonly spots: readonly ReadonlyVec3[];
  has(step: number): boolean;
  countDone(): number;
  isKnown(): boolean;
  isDone(): boolean;
  finish(step?: number): void;
}

/** Metres within which the player stumbles on a favour, and its glimmer has faded. */
const AT_HAND = 14;
/** Metres from its marker beyond which a saved place cannot be right. */
const FARTHEST_MOVE = 1000;
/** Each step rings a note higher. */
const SCALE = [1, 9 / 8, 5 / 4, 3 / 2, 5 / 3, 2, 9 / 4, 5 / 2];

export const useFavours = resource((): Favour[] => []);

export function playNote(app: App, step: number): void {
  useSounds(app).play(CHIME_STONES[0], { volume: 0.7, rate: SCALE[step % SCALE.length] });
}

/** People ask once their own bell is found, which spreads the favours over the day. Pip waits for the cliff's. */
function addTopics(app: App, { script, isDone }: Favour, track: () => void): void {
  const [{ progress }, { id, asker, reward }] = [useStory(app), script];
  if (!asker) return;
  const bell = PEOPLE.find(({ name }) => name === asker.name)?.bell ?? 'cliff';
  const isDue = (): boolean => !isDone() && !isMissing(progress, bell);
  useTopics(app).push(
    { id: `${id}-asked`, person: asker.name, lines: asker.asks, isDue, onEnd: track },
    { id: `${id}-thanked`, person: asker.name, lines: asker.thanks, isDue: isDone, onEnd: () => give(app, reward) },
  );
}

/** Glimmers over each spot, and a mark on the compass at the nearest. Returns the function that tracks that mark. */
function addMarks(app: App, favour: Favour, glimmersAt: readonly ReadonlyVec3[]): () => void {
  const [story, player, goals, notices] = [useStory(app), usePlayer(app), useGoals(app), useNotices(app)];
  const { script, spots } = favour;
  const [position, feet] = [vec3.clone(spots[0]), vec3.create()];
  const isOpen = (): boolean => favour.isKnown() && !favour.isDone();
  const goal = goals.add({ kind: 'favour', label: script.title, color: script.color, position, isOpen });
  const emitters = glimmersAt.map((spot) => spawnMotes(app, spot, { ...GLIMMER, color: script.color }));
  let isAdvised = false;

  function comeNear(): void {
    notices.advice.show(script.task, 7);
    if (favour.isKnown()) return;
    story.progress.done.push(`${script.id}-seen`);
    story.changed.emit();
  }

  app.every(0.2, () => {
    let least = Infinity;
    positionOf(feet, player);
    for (let step = 0; step < spots.length; step++) {
      const distance = favour.has(step) ? Infinity : vec3.distance(feet, spots[step]);
      if (distance < least) vec3.copy(position, spots[step]);
      least = Math.min(least, distance);
    }
    for (let step = 0; step < emitters.length; step++) {
      const distance = favour.has(step) ? 0 : vec3.distance(feet, glimmersAt[step]);
      Motes.amount[emitters[step]] = smoothstep(AT_HAND, AT_HAND * 2, distance);
      // Larger from afar, to be seen from the road.
      Motes.size[emitters[step]] = 0.2 + Math.min(distance, 160) * 0.008;
      writeVector(Transform.position, emitters[step], glimmersAt[step]);
    }
    if (isAdvised || least > AT_HAND || !isFree(app)) return;
    isAdvised = true;
    comeNear();
  });
  return () => {
    goals.tracked = goal;
  };
}

export function addFavour(
  app: App,
  script: FavourScript,
  spots: readonly ReadonlyVec3[],
  { glimmersAt = spots } = {},
): Favour {
  const [{ progress, changed }, notices, goals] = [useStory(app), useNotices(app), useGoals(app)];
  const ids = spots.map((_, step) => `${script.id}-${step + 1}`);
  const favour: Favour = {
    script,
    spots,
    has: (step) => progress.done.includes(ids[step]),
    countDone: () => ids.filter((id) => progress.done.includes(id)).length,
    isKnown: () => progress.done.some((id) => id.startsWith(`${script.id}-`)),
    isDone: () => favour.countDone() === ids.length,
    finish(step = 0) {
      if (favour.has(step)) return;
      playNote(app, favour.countDone());
      showBurst(app, spots[step], script.color);
      progress.done.push(ids[step]);
      if (favour.isDone()) celebrate();
      else notices.caption.show(`${script.title}: ${favour.countDone()} of ${ids.length}`, 3);
      changed.emit();
    },
  };

  function celebrate(): void {
    const { asker } = script;
    if (asker) {
      notices.advice.show(`${asker.name} will want to hear of this`, 5);
      goals.tracked = goals.all.find(({ label }) => label === asker.name);
    } else give(app, script.reward);
    notices.banner.show(script.news);
    useGestures(app).play('cheer');
  }

  addTopics(app, favour, addMarks(app, favour, glimmersAt));
  useFavours(app).push(favour);
  return favour;
}

/** For something that is being brought home: calls `put` with where a saved game left it. Keep `progress.moved` up to date. */
export function restoreMoved(app: App, { script, spots, isDone }: Favour, put: (position: Triple) => void): void {
  const { progress, begun } = useStory(app);
  begun.listen(() => {
    const saved = progress.moved[script.id];
    if (!saved || isDone() || vec3.distance(saved, spots[0]) > FARTHEST_MOVE) return;
    put([saved[0], Math.max(saved[1], app.ground.heightAt(saved[0], saved[2])), saved[2]]);
  });
}

/** Runs `show` once the favour's reward is the player's, whether now or in a saved game. */
export function onceRewarded(app: App, { reward }: FavourScript, show: () => void): void {
  const { progress, changed } = useStory(app);
  const stop = changed.listen(() => {
    if (!owns(progress, reward)) return;
    stop();
    show();
  });
}
