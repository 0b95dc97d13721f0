/** The level's characters. */
import type { LevelFile } from '../../../src/level/level.ts';
import { PEOPLE } from './people.ts';

export type Person = keyof typeof PEOPLE;

export const playerModel: Person = 'wanderer';

export const characterFile = (name: string): string => `characters/${name}.glb`;

/** The clips of actions.ts, which only the valley's game plays. */
export const ACTIONS_FILE = characterFile('actions');

export const characterModels: NonNullable<LevelFile['characterModels']> = Object.fromEntries(
  Object.keys(PEOPLE).map((name) => [name, { file: characterFile(name) }]),
);
