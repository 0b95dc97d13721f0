/**
 * A document and the files behind it: reading, saving, exporting and bringing files in.
 *
 * Saving never changes the document. Each save works out afresh what the files should hold (a new heightmap's name,
 * a wider height range) and sends those that differ.
 */
import { blameFile, InputError } from '../../core/errors.ts';
import { type ReadFile, sameBytes } from '../../core/files.ts';
import { checkAssetPath, isAssetPath } from '../../core/formats/archive.ts';
import { formatLevel, sameJson, tidyLevel } from '../../core/level/format.ts';
import { checkLevel, type Level, levelPath, parseLevel } from '../../core/level/level.ts';
import { hashOf } from '../../core/lightmap/keys.ts';
import { createSignal } from '../../core/signal.ts';
import type { GroundData } from '../../core/terrain/ground.ts';
import type { Jobs } from '../workers/jobs.ts';
import { type Bytes, type Files, LevelDocument, type State } from './document.ts';
import type { Grid } from './grid.ts';
import { createLand, mapFiles, mapSettings, type Terrain } from './land.ts';
import { mergeLevels } from './merge.ts';
import { readIfThere, type ServedFiles } from './served-files.ts';

/** What a project needs from its surroundings. */
export interface Host {
  /** Reads the served files. */
  read: ReadFile;
  /** Writes all the files of a zip, or none. Left out on a static host. */
  write?(archive: Bytes): Promise<void>;
  loadGround(terrain: Terrain, read: ReadFile): Promise<GroundData>;
  run<T>(job: (jobs: Jobs) => Promise<T>, signal?: AbortSignal): Promise<T>;
}

/** A level with its strokes encoded: what saving would leave on disk. */
export interface Snapshot {
  level: Level;
  files: Files;
  read: ReadFile;
}

type Encoded = { bytes: Uint8Array; range?: [number, number] };

export function overlay(files: Files, read: ReadFile): ReadFile {
  return async (path) => files.get(path) ?? read(path);
}

/** Empty if there is no such file. */
export async function readServedLevel(name: string, { read }: Host): Promise<Bytes> {
  return (await readIfThere(levelPath(name), read)) ?? new Uint8Array();
}

export const levelHash = (level: Level): string => hashOf(JSON.stringify(checkLevel(level)));

/** The paths of the levels among a zip's entries. */
export function levelsIn(entries: Files): string[] {
  return [...entries.keys()].filter((path) => /(^|\/)levels\/[^/]+\.json$/.test(path));
}

export class Project {
  readonly document: LevelDocument;
  readonly path: string;
  /** A save or an export has ended. */
  readonly saved = createSignal();
  /** A save has replaced a file that someone else had changed, and kept theirs at this path. */
  readonly backedUp = createSignal<string>();
  /** The level's file as it was last seen on the server; empty if it had none. */
  servedLevel: Bytes;
  /** What the served files stand for; undefined for a draft that has not been saved yet. */
  savedState: State | undefined;
  /** The document's level at the last export, and the `levelHash` of the file that it made. */
  exported: { level: Level; hash: string } | undefined;
  /** The level's file as someone else last wrote it. Its spelling is kept. */
  private source: Bytes;
  private readonly encoded = new WeakMap<Grid, { version: number; result: Promise<Encoded> }>();
  private readonly newNames = new Map<string, Promise<string>>();

  constructor(
    readonly name: string,
    readonly host: Host,
    readonly served: ServedFiles,
    source: Bytes,
    state: State,
  ) {
    this.path = levelPath(name);
    this.document = new LevelDocument(state);
    this.source = this.servedLevel = source;
    this.savedState = state;
  }

  get isSaved(): boolean {
    return this.document.state === this.savedState;
  }

  /** Reads a file as the document has it. Unsaved strokes are not in it: see `snapshot`. */
  readonly read: ReadFile = (path) => overlay(this.document.state.files, this.served.read)(path);

  async snapshot(): Promise<Snapshot> {
    const { state } = this.document;
    const [heights, ...maps] = await Promise.all([0, 1, 2].map((grid) => this.encode(state, grid)));
    const [files, terrain] = [new Map(state.files), { ...state.level.terrain }];
    const put = async (path: string | undefined, role: string, { bytes }: Encoded): Promise<string> => {
      const target = path && /\.png$/i.test(path) ? path : await this.newName(role);
      files.set(target, bytes as Bytes);
      return target;
    };
    if (heights) {
      terrain.heightmap = await put(terrain.heightmap, 'height', heights);
      terrain.heightRange = heights.range ?? terrain.heightRange;
      terrain.raw = undefined;
    }
    terrain.splat = [...terrain.splat];
    for (const [i, map] of maps.entries()) if (map) terrain.splat[i] = await put(terrain.splat[i], `splat-${i}`, map);
    return { level: { ...state.level, terrain }, files, read: overlay(files, this.served.read) };
  }

  /** An edit that may bring files or change the ground's, such as an import. Nothing else may edit meanwhile. */
  async rework(
    label: string,
    change: (now: Snapshot) => Promise<{ level: Level; files?: Files }>,
    gesture?: object,
  ): Promise<void> {
    const { state } = this.document;
    const now = await this.snapshot();
    const { level, files: added = new Map() } = await change(now);
    checkLevel(level);
    for (const path of added.keys()) checkAssetPath(path);
    const keepsLand =
      sameJson(mapSettings(level.terrain), mapSettings(now.level.terrain)) &&
      !mapFiles(level.terrain).some((path) => added.has(path));
    const files = new Map([...(keepsLand ? state : now).files, ...added]);
    const terrain = { ...level.terrain, ...(keepsLand && mapSettings(state.level.terrain)) };
    const land = keepsLand
      ? state.land
      : createLand(await this.host.loadGround(terrain, overlay(files, this.served.read)), terrain);
    this.document.edit(label, { level: shareUnchanged({ ...level, terrain }, state.level), files, land }, gesture);
  }

  /** Returns the paths that it wrote. */
  async save(): Promise<string[]> {
    const { write, run } = this.host;
    if (!write) throw new InputError('This site cannot save. Your edits stay in this browser; export them to share.');
    await this.takeUpServedLevel();
    const { state } = this.document;
    const { level, files } = await this.snapshot();
    const unsaved = this.served.unsaved(files);
    const text = this.levelBytes(level);
    const backups = new Map<string, Bytes>();
    for (const [path, bytes] of await this.served.beforeWriting(unsaved)) {
      const dot = path.lastIndexOf('.');
      backups.set(await this.freePath(`${path.slice(0, dot)}-backup`, path.slice(dot)), bytes);
    }
    const sent = new Map([...unsaved, ...backups]);
    if (!sameBytes(this.servedLevel, text)) sent.set(this.path, text);
    if (sent.size > 0) await write(await run((jobs) => jobs.packArchive(sent, 0)));
    this.served.afterWriting(unsaved);
    for (const path of backups.keys()) this.backedUp.emit(path);
    this.servedLevel = text;
    this.savedState = state;
    this.saved.emit();
    return [...sent.keys()];
  }

  /** The level and every file that editing has added or changed, laid out as in assets/. */
  async exportArchive(): Promise<Bytes> {
    const { state } = this.document;
    const { level, files } = await this.snapshot();
    const all = new Map([...files, [this.path, this.levelBytes(level)]]);
    const archive = await this.host.run((jobs) => jobs.packArchive(all, 6));
    this.exported = { level: state.level, hash: levelHash(level) };
    this.saved.emit();
    return archive;
  }

  /** Takes a level and its files from the entries of a zip. Returns those that are no data of a level, and left out. */
  async importArchive(entries: Files): Promise<string[]> {
    const levels = levelsIn(entries);
    const found = levels.find((path) => path.endsWith(this.path)) ?? (levels.length === 1 ? levels[0] : undefined);
    if (!found) throw new InputError(`It holds no ${this.path}`);
    const level = await blameFile(found, () => parseLevel(entries.get(found) as Bytes));
    // Zipping a folder puts its name in front of every path.
    const folder = found.slice(0, found.lastIndexOf('levels/'));
    const spelling = JSON.stringify(level);
    const [files, skipped] = [new Map<string, Bytes>(), [] as string[]];
    await this.rework('Import a zip', async ({ read }) => {
      for (const [entry, bytes] of entries) {
        if (entry.startsWith(`${folder}levels/`)) continue;
        const name = entry.slice(folder.length);
        // macOS stores "é" as two characters, and the level may spell it either way.
        const path = name === name.normalize() || spelling.includes(name) ? name : name.normalize();
        if (!entry.startsWith(folder) || !isAssetPath(path)) skipped.push(entry);
        else if (!sameBytes(await read(path).catch(() => undefined), bytes)) files.set(path, bytes);
      }
      return { level, files };
    });
    return skipped;
  }

  /** Changes made to the level's file by hand, or by a command, are merged in rather than overwritten. */
  private async takeUpServedLevel(): Promise<void> {
    const bytes = await readServedLevel(this.name, this.host);
    if (bytes.length === 0) this.servedLevel = bytes;
    if (sameBytes(this.servedLevel, bytes)) return;
    const theirs = await blameFile(this.path, () => parseLevel(bytes));
    const base = parseLevel(this.servedLevel.length > 0 ? this.servedLevel : this.source);
    await this.rework('Take up changes on disk', async ({ level }) => ({ level: mergeLevels(base, level, theirs) }));
    this.source = this.servedLevel = bytes;
  }

  private levelBytes(level: Level): Bytes {
    const written = JSON.parse(new TextDecoder().decode(this.source));
    const tidy = tidyLevel(level, written);
    return tidy === written ? this.source : new TextEncoder().encode(formatLevel(tidy));
  }

  /** Nothing for a map that is as it was loaded. */
  private encode({ land, level }: State, index: number): Promise<Encoded> | undefined {
    const grid = land.grids[index];
    if (!grid.differsFrom(grid.loaded)) return undefined;
    const known = this.encoded.get(grid);
    if (known?.version === grid.version) return known.result;
    const result = this.host.run<Encoded>(async (jobs) =>
      index === 0
        ? jobs.encodeHeights(land.field, level.terrain.heightRange)
        : { bytes: await jobs.encodeSplat(land.splat[index - 1]) },
    );
    this.encoded.set(grid, { version: grid.version, result });
    result.catch(() => this.encoded.delete(grid));
    return result;
  }

  private newName(role: string): Promise<string> {
    const name = this.newNames.get(role) ?? this.freePath(`terrain/${this.name}-${role}`, '.png');
    this.newNames.set(role, name);
    return name;
  }

  /** A path that no file has yet. */
  async freePath(stem: string, extension: string): Promise<string> {
    for (let count = 1; count <= 100; count++) {
      const path = `${stem}${count > 1 ? `-${count}` : ''}${extension}`;
      if (!(await this.read(path).catch(() => undefined))) return path;
    }
    throw new InputError(`${stem}${extension}: This name and its numbered variants are all taken`);
  }
}

/** A level that has been through a worker or a file gets back the old objects wherever they say the same. */
function shareUnchanged<T>(fresh: T, old: unknown): T {
  if (sameJson(fresh, old)) return old as T;
  if (typeof fresh !== 'object' || typeof old !== 'object' || !fresh || !old) return fresh;
  const shared = Object.entries(fresh).map(([key, value]) => [key, shareUnchanged(value, Reflect.get(old, key))]);
  return Array.isArray(fresh) ? (shared.map(([, value]) => value) as T) : Object.fromEntries(shared);
}
