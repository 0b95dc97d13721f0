import type { ReadFile } from '../core/files.ts';
import type { DdsImage } from '../core/formats/dds/read.ts';
import { isDds } from '../core/formats/picture.ts';
import { decodeImage } from './images.ts';

export type Picture = ImageBitmap | DdsImage;

export async function decodePicture(bytes: Uint8Array): Promise<Picture> {
  return isDds(bytes) ? (await import('../core/formats/dds/read.ts')).readDds(bytes) : decodeImage(bytes);
}

/** The asset kind for PNG, JPEG, WebP and DDS files. */
export async function pictureAsset(path: string, read: ReadFile): Promise<Picture> {
  return decodePicture(await read(path));
}
