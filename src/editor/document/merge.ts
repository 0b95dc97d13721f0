/** Compares versions of a level. */
import { sameJson } from '../../core/level/format.ts';
import { checkLevel, type Level } from '../../core/level/level.ts';

const LISTS = ['props', 'characters', 'lights', 'markers'];

/** The items that only one of two lists holds, by identity. Quick when the lists are much alike. */
export function difference<T>(before: readonly T[], after: readonly T[]): { gone: T[]; added: T[] } {
  if (before === after) return { gone: [], added: [] };
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const [old, fresh] = [before, after].map((list) => new Set(list.slice(head, list.length - tail)));
  return { gone: [...old].filter((item) => !fresh.has(item)), added: [...fresh].filter((item) => !old.has(item)) };
}

type Item = { name?: string; model?: string };

/** Items have no identity, so a changed one is known by its name or, failing that, by its model and its index. */
const likenessOf = ({ name, model }: Item, index: number): string => JSON.stringify(name ?? [model, index]);

function mergeLists(...versions: Item[][]): Item[] {
  const [base, mine, theirs] = versions.map((list) => list.map((item) => JSON.stringify(item)));
  const [inBase, inMine, inTheirs] = [base, mine, theirs].map((list) => new Set(list));
  const changedByBoth = new Set(
    versions[0].flatMap((item, i) => (inMine.has(base[i]) || inTheirs.has(base[i]) ? [] : likenessOf(item, i))),
  );
  const kept = theirs.filter(
    (item, i) => inMine.has(item) || !(inBase.has(item) || changedByBoth.has(likenessOf(versions[2][i], i))),
  );
  const added = mine.filter((item) => !inBase.has(item) && !inTheirs.has(item));
  return [...kept, ...added].map((item) => JSON.parse(item));
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function merge(base: unknown, mine: unknown, theirs: unknown, path: string): unknown {
  if (sameJson(mine, base)) return theirs;
  if (sameJson(theirs, base)) return mine;
  if (LISTS.includes(path)) return mergeLists(base as Item[], mine as Item[], theirs as Item[]);
  if (!isRecord(base) || !isRecord(mine) || !isRecord(theirs)) return mine;
  const fields = Object.keys({ ...theirs, ...mine }).map((key) => [
    key,
    merge(base[key], mine[key], theirs[key], path ? `${path}.${key}` : key),
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** Both sets of changes to `base`. Where they clash, mine win. */
export function mergeLevels(base: Level, mine: Level, theirs: Level): Level {
  return checkLevel(merge(checkLevel(base), checkLevel(mine), theirs, ''));
}
