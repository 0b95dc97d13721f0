/**
 * Works out what importing some files would do, and writes nothing: the command and the editor each save the plan in
 * their own way. A fault in any file rejects the whole plan with one line that names the file.
 */
import { blameFile, InputError } from '../errors.ts';
import type { ReadFile } from '../files.ts';
import { checkLevel, type Level } from '../level/level.ts';
import { importHeightmap } from './heightmap.ts';
import type { Facts, ImportFile, ImportOptions, Job } from './job.ts';
import { guessPictureKind, isModel, isPicture, whyUnsupported } from './kinds.ts';
import { importModel } from './model.ts';
import { baseName } from './names.ts';
import { type PackedModel, packModel } from './pack-model.ts';
import { importSplat, importTexture } from './pictures.ts';

const MAX_FILE_BYTES = 1e9;

export interface Imported extends Facts {
  /** The path that it was given by. */
  source: string;
  /** What was guessed or left out, in sentences. */
  notes: string[];
}

export interface ImportPlan {
  level: Level;
  /** To be written below assets/. No file has any of these paths yet. */
  files: ImportFile[];
  imports: Imported[];
  /** Paths of given files that are of no known kind, such as a licence in a folder of models. */
  skipped: string[];
}

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new InputError(`The limit is ${MAX_FILE_BYTES / 1e6} MB a file`);
}

/** Finds the files that a model names, and adds those that were given to `used`. */
function partReader(given: ImportFile[], used: Set<ImportFile>, readBeside?: ReadFile): ReadFile {
  return async (path) => {
    let part = given.find((file) => file.path.normalize() === path.normalize());
    if (!part && readBeside) return readBeside(path);
    // Files picked one by one have lost their folders.
    const namesakes = given.filter((file) => baseName(file.path).toLowerCase() === baseName(path).toLowerCase());
    if (namesakes.length === 1) part ??= namesakes[0];
    if (!part) throw new InputError('This file is missing. Drop it together with the model, or drop their folder');
    used.add(part);
    return part.bytes;
  };
}

const PICTURE_IMPORTERS = { heightmap: importHeightmap, splat: importSplat, texture: importTexture };

export async function planImport(given: ImportFile[], level: Level, options: ImportOptions): Promise<ImportPlan> {
  const files: ImportFile[] = [];
  const job: Job = {
    options,
    level: structuredClone(level),
    files,
    read: async (path) => files.find((file) => file.path === path)?.bytes ?? options.read(path),
    bounds: new Map(),
    note: () => {},
    step: () => {},
  };
  const { as } = options;
  const imports: Imported[] = [];
  const used = new Set<ImportFile>();
  const tasks: { file: ImportFile; rank: number; run(): Promise<Facts> }[] = [];

  for (const file of given) await blameFile(file.path, () => checkFileSize(file.bytes.length));
  const models = new Map<ImportFile, PackedModel>();
  for (const file of given.filter(isModel)) {
    options.onProgress?.(0, `Reading ${baseName(file.path)}`);
    const read = partReader(given, used, options.readBeside);
    models.set(file, await blameFile(file.path, () => packModel(file, read, options.codecs)));
  }
  for (const [file, packed] of models) {
    if (as && as in PICTURE_IMPORTERS) throw new InputError(`${file.path}: A model cannot be a ${as}`);
    tasks.push({ file, rank: 3, run: () => importModel(job, file.path, packed) });
  }
  for (const file of given.filter((each) => !used.has(each) && !models.has(each) && isPicture(each))) {
    options.onProgress?.(0, `Reading ${baseName(file.path)}`);
    if (as === 'prop' || as === 'character') throw new InputError(`${file.path}: A picture cannot be a ${as}`);
    const kind = as ?? (await blameFile(file.path, () => guessPictureKind(file)));
    const rank = Object.keys(PICTURE_IMPORTERS).indexOf(kind);
    tasks.push({ file, rank, run: () => PICTURE_IMPORTERS[kind](job, file) });
  }
  const skipped = given.filter((file) => !used.has(file) && !tasks.some((task) => task.file === file));
  if (tasks.length === 0)
    throw new InputError(given[0] ? `${given[0].path}: ${whyUnsupported(given[0])}` : 'There is nothing to import');

  // The ground comes first, so that the rest can stand on it.
  for (const [done, { file, run }] of tasks.sort((a, b) => a.rank - b.rank).entries()) {
    const notes: string[] = [];
    job.note = (text) => void notes.push(text);
    job.step = (share, text) => options.onProgress?.((done + share) / tasks.length, text);
    imports.push({ ...(await blameFile(file.path, run)), source: file.path, notes });
  }
  return { level: checkLevel(job.level), files, imports, skipped: skipped.map((file) => file.path) };
}
