/** Names for imported files and models, chosen so that nothing is ever overwritten. */
import { sameBytes } from '../files.ts';
import type { Job } from './job.ts';

/** A level's name and a file's together still fit in the 255 bytes that file systems allow. */
const MAX_BYTES = 110;
/** What Windows, a URL or a JavaScript object cannot hold. */
const UNSAFE = /[<>:"/\\|?*#%\p{C}]/gu;
const RESERVED = /^((con|prn|aux|nul|com\d|lpt\d)(\..*)?|__proto__|constructor|prototype)$/i;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).normalize();
}

export function safeName(text: string): string {
  const letters = [...text.replace(UNSAFE, '_')].slice(0, MAX_BYTES);
  while (new TextEncoder().encode(letters.join('')).length > MAX_BYTES) letters.pop();
  const name = letters.join('').replace(/^[. ]+|[. ]+$/g, '') || 'unnamed';
  return RESERVED.test(name) ? `_${name}` : name;
}

/** A file's name, without its folder and extension. */
export function stemOf(path: string): string {
  return safeName(baseName(path).replace(/\.[^.]*$/, ''));
}

const numbered = (name: string, copy: number): string => (copy > 1 ? `${name}-${copy}` : name);

export function freeName(name: string, taken: string[]): string {
  let copy = 1;
  while (taken.includes(numbered(name, copy))) copy++;
  return numbered(name, copy);
}

/** Keeps `bytes` at STEM.EXTENSION or, if another file is there, STEM-2.EXTENSION. A file that is the same is shared. */
export async function store(job: Job, stem: string, extension: string, bytes: Uint8Array): Promise<string> {
  for (let copy = 1; ; copy++) {
    const path = `${numbered(stem, copy)}.${extension}`;
    // Names that differ only in case are one file on Windows and macOS.
    const rival = job.files.find((file) => file.path.toLowerCase() === path.toLowerCase());
    const existing = rival?.bytes ?? (await job.read(path).catch(() => undefined));
    if (!existing) job.files.push({ path, bytes: bytes as Uint8Array<ArrayBuffer> });
    if (!existing || sameBytes(existing, bytes)) return rival?.path ?? path;
  }
}
