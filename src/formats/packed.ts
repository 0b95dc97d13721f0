/**
 * What a build adds to shorten a first visit.
 *
 * Packed copies stand in for single files: models are deflated, and the ground's maps are coded by map-packing.ts.
 *
 * The opening pack is one download of what the first level asks for, in the order that it is wanted. So the link is full
 * from the first round trip, and a host need not compress. It is deflated whole: the length of a `PackIndex` in four bytes,
 * that as JSON, and the files.
 *
 * Both use zlib streams, since some hosts mark any gzip file as encoded.
 */
import { InputError } from '../util/errors.ts';

/** In a built site, beside assets/ and laid out like it. */
export const PACKED_FOLDER = 'packed/assets';
/** Ends the name of a map's copy, which is no PNG. Deploy scripts would strip `.map`. A model's copy keeps its name. */
export const PACKED_MAP = '.coded';

/** Each file's address from the page, and its length. */
export type PackIndex = [address: string, bytes: number][];

export const isDeflated = (bytes: Uint8Array): boolean => bytes[0] === 0x78;

export async function inflate(bytes: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough(new DecompressionStream('deflate'));
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw new InputError('the file is damaged or cut short', { cause });
  }
}
