/** What a running world's entities are called, and what they hold now. */
import { getEntityComponents, query } from 'bitecs';
import { Character } from '../../../components/character.ts';
import { type Component, declarationOf, declared } from '../../../components/define.ts';
import { type Field, NOBODY } from '../../../components/fields.ts';
import { Identity } from '../../../components/identity.ts';
import { Prop } from '../../../components/prop.ts';
import { type NumberColumn, widthOf } from '../../../components/room.ts';
import type { App } from '../../engine/app.ts';
import { PLAYER_ID } from '../../level/place.ts';
import { nameOf } from '../document/entities.ts';

export interface LiveValue {
  component: string;
  field: string;
  text: string;
  /** The entity that the field refers to. */
  entity?: number;
}

/** A plain column that is wider than this is a system's working memory. */
const MOST_NUMBERS = 4;
const NAMELESS = 'entity';
const MOST_LETTERS = 120;

/** Those that its level gives it come before those that came along with them. */
function componentsOf(app: App, entity: number): Component[] {
  const own = new Set(getEntityComponents(app.world, entity));
  const given = Object.keys(app.entities.originOf(entity)?.components ?? {});
  const names = new Set(['Transform', ...given, ...declared.keys()]);
  return [...names].flatMap((name) => declared.get(name) ?? []).filter((each) => own.has(each) && each !== Identity);
}

export function labelOf(app: App, entity: number): string {
  const name = Identity.id[entity] === PLAYER_ID ? PLAYER_ID : Identity.name[entity];
  if (name) return name;
  const origin = app.entities.originOf(entity);
  if (origin?.entry.prefab !== undefined) return nameOf(origin);
  const components: unknown[] = componentsOf(app, entity);
  if (components.includes(Prop)) return Prop.model[entity];
  if (components.includes(Character)) return Character.model[entity];
  const names = (components as Component[]).map((component) => declarationOf(component).name);
  return names.find((each) => !['Transform', 'Interpolated', 'Parent', 'Children'].includes(each)) ?? NAMELESS;
}

export const isSpawned = (app: App, entity: number): boolean => app.entities.originOf(entity)?.isSpawned !== false;

/** Those whose name, id, model or component has `text` in it: the player, then what play has spawned, then the level's. */
export function findEntities(app: App, text: string): number[] {
  const wanted = text.trim().toLowerCase();
  const has = (word: string | undefined): boolean => word?.toLowerCase().includes(wanted) ?? false;
  const found = new Set<number>();
  for (const [name, component] of declared)
    if (wanted ? has(name) : component === Identity)
      for (const entity of query(app.world, [component])) found.add(entity);
  const columns = [
    [Identity, Identity.name],
    [Identity, Identity.id],
    [Prop, Prop.model],
    [Character, Character.model],
  ] as const;
  for (const [component, column] of wanted ? columns : [])
    for (const entity of query(app.world, [component])) if (has(column[entity])) found.add(entity);
  function groupOf(entity: number): number {
    if (Identity.id[entity] === PLAYER_ID) return 0;
    if (!isSpawned(app, entity)) return Identity.name[entity] ? 2 : 3;
    // Systems make entities of their own, such as birds, with nothing to call them by.
    return Identity.id[entity] === undefined && labelOf(app, entity) === NAMELESS ? 4 : 1;
  }
  const groups: number[][] = [[], [], [], [], []];
  for (const entity of found) groups[groupOf(entity)].push(entity);
  groups[1].sort((a, b) => Identity.serial[b] - Identity.serial[a]);
  return groups.flat();
}

function textOf(value: unknown): string {
  if (typeof value === 'number')
    return Number.isInteger(value) ? `${value}` : value.toFixed(2).replace(/^-(0\.00)$/, '$1');
  if (Array.isArray(value) && value.every((item) => typeof item === 'number')) return value.map(textOf).join(', ');
  return typeof value === 'object' ? JSON.stringify(value).slice(0, MOST_LETTERS) : `${value}`;
}

function readField({ column, isTransient, read }: Field, entity: number): unknown {
  if (!isTransient) return read(entity);
  const values = column as ArrayLike<unknown>;
  if (Array.isArray(values))
    return typeof values[entity] === 'object' || typeof values[entity] === 'function' ? undefined : values[entity];
  const width = widthOf(values as NumberColumn);
  return width <= MOST_NUMBERS ? Array.from({ length: width }, (_, k) => values[entity * width + k]) : undefined;
}

/** Every field of every declared component, plain columns included. One with nothing to show has a row with no field. */
export function valuesOf(app: App, entity: number): LiveValue[] {
  return componentsOf(app, entity).flatMap((each) => {
    const { name: component, fields } = declarationOf(each);
    const values = Object.entries(fields).flatMap(([field, member]): LiveValue[] => {
      if (member.refersTo === 'entities') {
        const target = (member.column as Int32Array)[entity];
        const isThere = target !== NOBODY && app.has(target);
        return [
          { component, field, text: isThere ? labelOf(app, target) : 'nobody', entity: isThere ? target : undefined },
        ];
      }
      const value = readField(member, entity);
      return value === undefined ? [] : [{ component, field, text: textOf(value) }];
    });
    return values.length > 0 ? values : [{ component, field: '', text: '' }];
  });
}
