/**
 * Unsaved edits, kept in IndexedDB: one database a level, written in one transaction after every change.
 *
 *   served         the level's file that the edits started from
 *   level          the edited level
 *   file:PATH      a new or replaced file
 *   block:…        a block of a map that a brush has touched
 *
 * Only what has changed is written, so a stroke's autosave costs by its area, and no PNG is encoded.
 */
import { clear, createStore, entries, promisifyRequest, type UseStore } from 'idb-keyval';
import { blameFile } from '../../core/errors.ts';
import { sameBytes } from '../../core/files.ts';
import { checkAssetPath } from '../../core/formats/archive.ts';
import { newLevel } from '../../core/import/new-level.ts';
import { formatLevel, tidyLevel } from '../../core/level/format.ts';
import { checkLevel, LEVEL_VERSION, levelPath, parseLevel } from '../../core/level/level.ts';
import { hashOf } from '../../core/lightmap/keys.ts';
import { createSignal } from '../../core/signal.ts';
import { draftKey } from '../draft-key.ts';
import type { Bytes, Files } from './document.ts';
import type { Grid, Values } from './grid.ts';
import { createLand, type Land } from './land.ts';
import { mergeLevels } from './merge.ts';
import { type Host, overlay, Project, readServedLevel } from './project.ts';

interface StoredBlock {
  grid: number;
  block: number;
  /** The map's width and height, and a hash of the block as it was served. */
  size: string;
  was: string;
  values: Values;
}

export interface Draft {
  served: Bytes;
  level: string;
  files: Files;
  blocks: StoredBlock[];
}

/** A record's value is made only when its `version` is not the stored one's. */
type Records = Map<string, { version: unknown; value(): unknown }>;

const MILLISECONDS_BETWEEN_WRITES = 250;

const sizeOf = ({ width, height }: Grid): string => `${width}x${height}`;
const storeOf = (name: string): UseStore => createStore(draftKey(name), 'draft');

export async function readDraft(name: string): Promise<Draft | undefined> {
  const records = new Map(await entries<string>(storeOf(name)));
  const named = (prefix: string) => [...records].filter(([key]) => key.startsWith(prefix));
  if (!records.has('level')) return undefined;
  return {
    served: records.get('served'),
    level: records.get('level'),
    files: new Map(named('file:').map(([key, bytes]) => [key.slice('file:'.length), bytes])),
    blocks: named('block:').map(([, block]) => block),
  };
}

export async function discardDraft(name: string): Promise<void> {
  await clear(storeOf(name));
  localStorage.removeItem(draftKey(name));
}

/** Returns what the user should know, if the served maps are not the ones that were edited. */
function layBlocks({ grids }: Land, blocks: StoredBlock[]): string | undefined {
  const fitting = blocks.filter(({ grid, size }) => sizeOf(grids[grid]) === size);
  const hasChanged = fitting.some(({ grid, block, was }) => hashOf(grids[grid].read(block)) !== was);
  for (const { grid, block, values } of fitting) grids[grid].exchange(new Map([[block, values]]));
  if (fitting.length < blocks.length)
    return 'A terrain map has changed size since, so your strokes on it are left out.';
  return hasChanged ? 'The terrain has changed since; your strokes lie over the new one.' : undefined;
}

/** Opens a level from its served files, with `draft` laid over them. `news` is what the user should know. */
export async function openProject(
  name: string,
  host: Host,
  draft?: Draft,
): Promise<{ project: Project; news: string[] }> {
  const served = await readServedLevel(name, host);
  const isNew = served.length === 0;
  // Better refused now than at the first save.
  if (isNew && !draft) checkAssetPath(levelPath(name));
  const source = isNew ? new TextEncoder().encode(formatLevel(tidyLevel(await newLevel(name, host.read)))) : served;
  let level = await blameFile(levelPath(name), () => parseLevel(source));
  const isRebased = draft && !isNew && !sameBytes(draft.served, served);
  if (draft) {
    const mine = checkLevel(JSON.parse(draft.level));
    const base = draft.served.length > 0 ? parseLevel(draft.served) : checkLevel({ version: LEVEL_VERSION });
    level = isRebased ? mergeLevels(base, mine, level) : mine;
  }
  const files = draft?.files ?? new Map();
  const land = createLand(await host.loadGround(level.terrain, overlay(files, host.read)), level.terrain);
  const news = [isRebased && 'The level has changed since; both sets of changes are shown.'];
  news.push(isNew && !draft && `There is no ${levelPath(name)} yet, so this is a new level.`);
  news.push(layBlocks(land, draft?.blocks ?? []));
  const project = new Project(name, host, source, { level, files, land });
  project.servedLevel = served;
  if (draft || isNew) project.savedState = undefined;
  return { project, news: news.filter((line) => typeof line === 'string') };
}

function recordsOf(project: Project): Records {
  const records: Records = new Map();
  if (project.isSaved) return records;
  const { level, land } = project.document.state;
  const { servedLevel } = project;
  records.set('served', { version: servedLevel, value: () => servedLevel });
  records.set('level', { version: level, value: () => JSON.stringify(level) });
  for (const [path, bytes] of project.unsavedFiles())
    records.set(`file:${path}`, { version: bytes, value: () => bytes });
  for (const [index, grid] of land.grids.entries())
    for (const [block, version] of grid.versions) {
      const value = (): StoredBlock => {
        const was = hashOf(grid.loaded.get(block) as Values);
        return { grid: index, block, size: sizeOf(grid), was, values: grid.read(block) };
      };
      records.set(`block:${index}:${block}`, { version, value });
    }
  return records;
}

/** Keeps a project's draft up to date. */
export class Autosave {
  readonly changed = createSignal();
  /** Why the database does not hold the edits, if it does not. */
  failure: string | undefined;
  private readonly tabs: BroadcastChannel;
  private readonly store: UseStore;
  /** What the database holds, and of which land. Unknown at first and after a failure. */
  private stored: { records: Records; land: Land } | undefined;
  private writes = 0;
  private isDue = false;
  private isStopped = false;
  private pause: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly project: Project) {
    this.store = storeOf(project.name);
    // A level has one draft. Whichever tab writes next writes all of its own, so that two are never mixed.
    this.tabs = new BroadcastChannel(draftKey(project.name));
    this.tabs.onmessage = () => this.fail('Another tab is editing this level');
    project.document.changed.listen(() => this.request());
    project.saved.listen(() => this.write());
    const leave = (): void => {
      // A stroke may be under way, which the document has not announced yet.
      if (this.isDue || (this.stored && !project.isSaved)) this.write();
    };
    addEventListener('pagehide', leave);
    document.addEventListener('visibilitychange', leave);
    addEventListener('beforeunload', (event) => {
      if (this.isSafe || this.isStopped || project.isSaved) return;
      this.write();
      event.preventDefault();
    });
  }

  /** Whether every edit has reached the database. */
  get isSafe(): boolean {
    return !this.isDue && this.writes === 0 && !this.failure;
  }

  async discard(): Promise<void> {
    this.isStopped = true;
    await discardDraft(this.project.name);
  }

  private request(): void {
    this.isDue = true;
    if (this.pause !== undefined) return;
    this.write();
    this.pause = setTimeout(() => {
      this.pause = undefined;
      if (this.isDue) this.request();
    }, MILLISECONDS_BETWEEN_WRITES);
  }

  private async write(): Promise<void> {
    if (this.isStopped) return;
    this.isDue = false;
    this.writes++;
    const key = draftKey(this.project.name);
    try {
      await this.store('readwrite', (store) => {
        if (!this.project.isSaved) localStorage.setItem(key, '');
        this.fill(store);
        const done = promisifyRequest(store.transaction);
        // Left to commit by itself, it would be dropped if the page is closing.
        store.transaction.commit();
        return done;
      });
      if (this.stored?.records.size === 0) localStorage.removeItem(key);
      this.failure = undefined;
      this.tabs.postMessage('written');
    } catch {
      this.fail('This browser cannot keep your edits');
    }
    this.writes--;
    this.changed.emit();
  }

  private fail(reason: string): void {
    [this.stored, this.failure] = [undefined, reason];
    this.changed.emit();
  }

  private fill(store: IDBObjectStore): void {
    const [records, { land }] = [recordsOf(this.project), this.project.document.state];
    const old = this.stored?.land === land ? this.stored.records : undefined;
    if (!old) store.clear();
    for (const key of old?.keys() ?? []) if (!records.has(key)) store.delete(key);
    for (const [key, { version, value }] of records) if (old?.get(key)?.version !== version) store.put(value(), key);
    this.stored = { records, land };
  }
}
