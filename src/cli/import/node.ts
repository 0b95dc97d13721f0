/** What the importer needs from Node: decoders, and a disk that takes all of an import or none of it. */
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { blameFile, InputError } from '../../core/errors.ts';
import type { ReadFile } from '../../core/files.ts';
import type { Codecs, ImportFile } from '../../core/import/job.ts';
import { checkFileSize } from '../../core/import/plan.ts';
import { diskReader, fileError } from '../files.ts';

export const nodeCodecs: Codecs = {
  draco: async () => (await import('draco3dgltf')).default.createDecoderModule(),
  async checkPicture(bytes) {
    const { default: sharp } = await import('sharp');
    try {
      await sharp(bytes, { failOn: 'error', limitInputPixels: false }).resize(8, 8, { fit: 'fill' }).raw().toBuffer();
    } catch (cause) {
      throw new InputError('the picture is damaged or cut short', { cause });
    }
  },
};

/** Reads the user's files from `folder`, after a look at their size. */
export function sourceReader(folder: string): ReadFile {
  return (path) =>
    blameFile(path, async () => {
      const stats = await stat(resolve(folder, path)).catch(() => undefined);
      if (stats && !stats.isFile() && !stats.isDirectory()) throw new InputError('This is not an ordinary file');
      checkFileSize(stats?.size ?? 0);
      return diskReader(folder)(path);
    });
}

export interface LevelChange {
  path: string;
  /** Undefined for a new level. */
  before: Uint8Array | undefined;
  after: string;
}

/**
 * Writes the new files, which nothing refers to yet, and then replaces the level in one step. A failure takes the new
 * files away again. It never yields, so Ctrl-C waits for it.
 */
export function commit(assets: string, files: ImportFile[], level: LevelChange): void {
  const undo: (() => void)[] = [];
  const makeFolder = (path: string): void => {
    if (existsSync(path)) return;
    makeFolder(dirname(path));
    mkdirSync(path, { recursive: true });
    // Another import may have put its own files there meanwhile.
    undo.push(() => readdirSync(path).length === 0 && rmdirSync(path));
  };
  const create = (path: string, data: Uint8Array | string): void => {
    makeFolder(dirname(path));
    const descriptor = openSync(path, 'wx');
    undo.push(() => rmSync(path));
    try {
      writeFileSync(descriptor, data);
    } finally {
      closeSync(descriptor);
    }
  };
  const target = join(assets, level.path);
  let current = target;
  process.once('SIGINT', () => process.exit(130));
  try {
    for (const { path, bytes } of files) {
      current = join(assets, path);
      create(current, bytes);
    }
    current = target;
    const draft = `${target}.${process.pid}.tmp`;
    create(draft, level.after);
    const isAsRead = level.before ? readFileSync(target).equals(level.before) : !existsSync(target);
    if (!isAsRead) throw new InputError('It changed during the import. Run the import again');
    renameSync(draft, target);
  } catch (cause) {
    for (const step of undo.reverse()) step();
    throw fileError(current, cause);
  }
}
