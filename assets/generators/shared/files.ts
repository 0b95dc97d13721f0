/** Reads and writes below assets/, whatever the working folder. */
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Where `path`, relative to assets/, lies on disk. */
export function assetPath(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function readAsset(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return readFile(assetPath(path));
}

export async function writeAsset(path: string, data: Uint8Array | string): Promise<void> {
  await mkdir(dirname(assetPath(path)), { recursive: true });
  await writeFile(assetPath(path), data);
}
