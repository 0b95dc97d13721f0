/** Makes villagers: five figures, each in any of several clothes, hairs, skins and builds. */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import {
  type App,
  addCharacter,
  Character,
  linearColor,
  type Random,
  spawnAt,
  Transform,
  writeVector,
} from 'highmeadow';

/** By day there is no elder among them, so that Grandpa Alder is easy to find. */
export const ADULTS = ['baker', 'fisher', 'shepherd'];
const NEIGHBOURS = [...ADULTS, 'child'];
export const GUESTS = [...NEIGHBOURS, 'elder'];

const PALETTES = {
  tint: ['#e0503c', '#f0b840', '#5a7ad0', '#6fb050', '#e878a8', '#40b0b0', '#f08840', '#a078d8', '#f4ead0'],
  hair: ['#3b3140', '#4f2c1c', '#7a4326', '#b85a2b', '#d9ae62', '#c9622b', '#8a6a40'],
  skin: ['#fac6a4', '#eeae88', '#de9c6c', '#bb7a52', '#93593a'],
};
type Part = keyof typeof PALETTES;

/** Each model's own colours, which a character's multiply. */
const OWN_COLORS: Record<string, Record<Part, string>> = {
  baker: { tint: '#b4d4e2', hair: '#4f2c1c', skin: '#bb7a52' },
  fisher: { tint: '#f2ecdc', hair: '#4a3326', skin: '#de9c6c' },
  shepherd: { tint: '#e6cfa6', hair: '#c9622b', skin: '#fac6a4' },
  child: { tint: '#fbe29c', hair: '#3b3140', skin: '#eaaa7a' },
  elder: { tint: '#e4d9bf', hair: '#eeeae2', skin: '#eeae88' },
};

export type Look = Record<Part | 'model', string>;

export const pick = <T>(random: Random, list: readonly T[]): T => list[Math.floor(random() * list.length)];

/** It shares no figure, dye or hair with those `beside` it, as far as there are enough to go round. */
export function chooseLook(random: Random, models = NEIGHBOURS, beside: Look[] = []): Look {
  function choose(key: keyof Look, choices: string[]): string {
    const unused = choices.filter((choice) => !beside.some((other) => other[key] === choice));
    return pick(random, unused.length > 0 ? unused : choices);
  }
  const { tint, hair, skin } = PALETTES;
  return {
    model: choose('model', models),
    tint: choose('tint', tint),
    hair: choose('hair', hair),
    skin: pick(random, skin),
  };
}

function paint(entity: number, model: string, part: Part, color: string): void {
  const own = linearColor(OWN_COLORS[model]?.[part] ?? '#ffffff');
  writeVector(Character[part], entity, vec3.divide(vec3.create(), linearColor(color), own));
}

export function spawnCharacter(app: App, position: ReadonlyVec3, yaw: number, model: string, dye?: string): number {
  const entity = spawnAt(app, position, yaw);
  addCharacter(app.world, entity, model);
  if (dye) paint(entity, model, 'tint', dye);
  return entity;
}

export function spawnStranger(app: App, position: ReadonlyVec3, yaw: number, random: Random, look: Look): number {
  const entity = spawnCharacter(app, position, yaw, look.model, look.tint);
  paint(entity, look.model, 'skin', look.skin);
  if (look.model !== 'elder') paint(entity, look.model, 'hair', look.hair);
  const [height, build] = [0.92 + random() * 0.16, 0.94 + random() * 0.12];
  writeVector(Transform.scale, entity, [height * build, height, height * build]);
  return entity;
}
