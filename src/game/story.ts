/** How far the story has come. The world is shown from this alone, so loading a save is only replacing it. */

import { type App, createSignal, isStaged, nonNegative, number, resource, triple, useShots } from 'highmeadow';
import * as v from 'valibot';
import { BELL_NAMES, type BellName } from './cast.ts';

/** In the order that a bell goes through them. A "heard" bell is still lost, but on the compass. */
const BELL_STATES = ['lost', 'heard', 'carried', 'hung'] as const;
export type BellState = (typeof BELL_STATES)[number];

/** A field that is added must be optional, so that older saves still load. */
export const progressSchema = v.object({
  /** How many times the player has started again. */
  restarts: v.optional(nonNegative, 0),
  bells: v.object(v.entriesFromList(BELL_NAMES, v.picklist(BELL_STATES))),
  /** Names of the people spoken to, and of the hints that have done their work. */
  met: v.array(v.string()),
  learned: v.array(v.string()),
  /** What the player owns, from items.ts, and the ids of what happens only once, such as a topic of talk. */
  items: v.optional(v.array(v.string()), () => []),
  done: v.optional(v.array(v.string()), () => []),
  /** For the map: X, Z and radius of each circle that has been seen, and the markers of the places found. */
  seen: v.optional(v.array(triple), () => []),
  found: v.optional(v.array(v.string()), () => []),
  /** Where the player has left what they are bringing home, by its favour's id. */
  moved: v.optional(v.record(v.string(), triple), () => ({})),
  tunePlayed: v.boolean(),
  millAwake: v.boolean(),
  endingSeen: v.optional(v.boolean(), false),
  secondsPlayed: nonNegative,
  /** On the clock. Without it, day.ts goes by the bells. */
  hour: v.optional(nonNegative),
  /** The last firm ground that the player stood on. */
  place: v.optional(v.object({ position: triple, yaw: number })),
});
export type Progress = v.InferOutput<typeof progressSchema>;

export const useStory = resource((app) => {
  const progress: Progress = {
    restarts: 0,
    bells: { lake: 'lost', meadow: 'lost', mill: 'lost', cliff: 'lost', ruin: 'lost' },
    met: [],
    learned: [],
    items: [],
    done: [],
    seen: [],
    found: [],
    moved: {},
    tunePlayed: false,
    millAwake: false,
    endingSeen: false,
    secondsPlayed: 0,
  };
  return {
    progress,
    phase: (isStaged(app.options) ? 'staged' : 'title') as 'staged' | 'title' | 'play' | 'ending',
    /** While the wind has the player in the air. */
    airborne: false,
    /** Emit it after changing `progress`. It also saves. */
    changed: createSignal(),
    /** The title has been left, and `progress` is that of the game to be played. */
    begun: createSignal(),
  };
});

export function isMissing({ bells }: Progress, name: BellName): boolean {
  return bells[name] === 'lost' || bells[name] === 'heard';
}

export function countBells({ bells }: Progress, state: BellState): number {
  let count = 0;
  for (let i = 0; i < BELL_NAMES.length; i++) count += Number(bells[BELL_NAMES[i]] === state);
  return count;
}

export const countFound = (progress: Progress): number =>
  countBells(progress, 'carried') + countBells(progress, 'hung');

export const isFestival = (progress: Progress): boolean => countBells(progress, 'hung') === BELL_NAMES.length;

/** Whether the player has the run of the world: no title, close-up or flight is going on. */
export function isFree(app: App): boolean {
  const story = useStory(app);
  return story.phase === 'play' && !story.airborne && !useShots(app).current;
}
