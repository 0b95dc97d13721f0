/** Files below assets/ as one zip: what the editor exports, imports and sends to be saved. */
import { unzipSync, zipSync } from 'fflate';
import { InputError } from '../errors.ts';

/** Bytes, zipped or unzipped. */
const MAX_ARCHIVE_SIZE = 512 * 2 ** 20;
export const MAX_ARCHIVE_FILES = 10_000;

const DATA_FILE = /\.(json|txt|png|jpe?g|webp|avif|dds|ktx2|raw|r16|glb|gltf|bin|ogg|mp3|wav)$/i;
/** Hidden, padded, empty, or special on some system. */
const ODD_NAME = /^\.|^$|[. ]$|[\\:*?"<>|\p{Cc}]|~\d/u;
/** These would change how the code beside them runs. */
const RESERVED = /^generators\/|(^|\/)(node_modules\/|(package|[jt]sconfig|biome)[^/]*\.json$)/i;

type Entries = Map<string, Uint8Array<ArrayBuffer>>;

/** Throws unless `path` names a data file inside assets/, and nothing that is or steers code. */
export function checkAssetPath(path: string): void {
  if (path.split('/').some((name) => ODD_NAME.test(name)))
    throw new InputError(`${path}: Expected a plain path inside assets/`);
  if (RESERVED.test(path) || !DATA_FILE.test(path))
    throw new InputError(`${path}: Only a level's data files can be written`);
}

export function checkArchiveSize(bytes: number): void {
  if (bytes > MAX_ARCHIVE_SIZE) throw new InputError(`It is past the limit of ${MAX_ARCHIVE_SIZE / 2 ** 20} MB`);
}

export function packArchive(files: ReadonlyMap<string, Uint8Array>, level: 0 | 6): Uint8Array<ArrayBuffer> {
  const plain = (path: string): string => path.replaceAll('\\', '/').replace(/(?<=^|\/)\.?\//g, '');
  const entries = [...files].map(([path, bytes]) => [plain(path), bytes]);
  return zipSync(Object.fromEntries(entries), { level }) as Uint8Array<ArrayBuffer>;
}

/** Sizes are checked from the headers, before anything is unpacked. Folders and what systems add are skipped. */
export function unpackArchive(bytes: Uint8Array): Entries {
  checkArchiveSize(bytes.length);
  const isWanted = ({ name }: { name: string }): boolean =>
    !/\/$|^__MACOSX\/|(^|\/)(\.DS_Store|Thumbs\.db)$/.test(name);
  let [count, total] = [0, 0];
  try {
    unzipSync(bytes, {
      filter({ size, originalSize }) {
        total += Math.max(size, originalSize);
        checkArchiveSize(total);
        if (++count > MAX_ARCHIVE_FILES) throw new InputError(`It holds more than ${MAX_ARCHIVE_FILES} files`);
        return false;
      },
    });
    return new Map(Object.entries(unzipSync(bytes, { filter: isWanted }))) as Entries;
  } catch (cause) {
    throw cause instanceof InputError ? cause : new InputError('It is not a whole zip file', { cause });
  }
}
