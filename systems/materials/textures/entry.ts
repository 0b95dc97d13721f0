/** One picture: how it is used, the size that it should have, and what has been decoded of it. */
import type { CompressedCopy } from '../../../src/formats/compressed-copies.ts';
import { closeImage } from '../../../src/gl/images.ts';
import type { Picture } from '../../../src/gl/pictures.ts';
import { deferred } from '../../../src/util/deferred.ts';
import { InputError, messageOf } from '../../../src/util/errors.ts';
import type { Claim } from './budget.ts';
import type { PictureSource } from './sources.ts';
import { type PictureUse, samplingKey } from './uses.ts';

const THUMBNAIL_SIDE = 32;
/** From this side up, a normal map is halved on low quality. */
const LARGE_SIDE = 512;

async function thumbnailOf(picture: Picture): Promise<Picture> {
  if ('levels' in picture) {
    const small = picture.levels.filter(({ width, height }) => Math.max(width, height) <= THUMBNAIL_SIDE);
    return { ...picture, levels: small.length > 0 ? small : picture.levels.slice(-1) };
  }
  const size = { resizeWidth: THUMBNAIL_SIDE, resizeHeight: THUMBNAIL_SIDE };
  return createImageBitmap(picture, { ...size, premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
}

export class PictureEntry {
  /** One for each texture that is made of it. */
  readonly uses = new Map<string, PictureUse>();
  /** The plan: where it comes from, and how often it is halved. */
  source: PictureSource;
  level = 0;
  copy: PictureSource | undefined;
  /** Undefined before it is decoded, and once it is freed. */
  decoded: Picture | undefined;
  /** Stands in after a lost context, until it is decoded again. */
  thumbnail: Picture | undefined;
  /** Goes up each time that it is decoded. */
  version = 0;
  /** Set for one that impostors may be drawn from. They would keep a thumbnail's blur, so it stays decoded. */
  isKept = false;

  /** What was last decoded. */
  private held: { source: PictureSource; level: number } | undefined;
  private readonly users = new Set<{ readonly weight: number }>();
  private keeps: PictureUse['keeps'];
  private hasFailed = false;
  private copyHasFailed = false;
  private arrival = deferred<void>();

  constructor(
    /** For messages. */
    readonly label: string,
    readonly hash: string,
    readonly original: PictureSource,
  ) {
    this.source = original;
  }

  /** Resolves once there is a picture for each of its uses. */
  get ready(): Promise<void> {
    return this.arrival.promise;
  }

  get weight(): number {
    let most = 0;
    for (const { weight } of this.users) most = Math.max(most, weight);
    return most;
  }

  get fullBytes(): number {
    return this.original.bytes[0] * this.uses.size;
  }

  get isStale(): boolean {
    const isCurrent = this.held?.source === this.source && this.held.level === this.level;
    return !isCurrent && !this.hasFailed && this.uses.size > 0;
  }

  get isShrinking(): boolean {
    return this.held !== undefined && this.source.bytes[this.level] < this.held.source.bytes[this.held.level];
  }

  add(use: PictureUse, user: { readonly weight: number }): void {
    this.users.add(user);
    if (this.keeps !== 'size') this.keeps = use.keeps ?? this.keeps;
    if (this.uses.has(samplingKey(use))) return;
    this.uses.set(samplingKey(use), use);
    if (this.decoded || !this.held || this.hasFailed) return;
    this.arrival = deferred();
    this.forget();
  }

  takesCopy({ srgb }: CompressedCopy): boolean {
    return !this.keeps && !this.copyHasFailed && [...this.uses.values()].every((use) => use.srgb === srgb);
  }

  /** How often it is halved on low quality, whatever the budget. At 720p, the finest level of normals hardly shows. */
  get leastOnLow(): number {
    const isRelief = [...this.uses.values()].every((use) => use.isRelief);
    const { width, height, bytes } = this.source;
    return isRelief && Math.max(width, height) >= LARGE_SIDE && !this.keeps && bytes.length > 1 ? 1 : 0;
  }

  claim(): Claim {
    const { width, height, bytes } = this.source;
    const allowed = this.keeps === 'size' ? bytes.slice(0, 1) : bytes;
    return { side: Math.max(width, height), bytes: allowed.map((each) => each * this.uses.size), weight: this.weight };
  }

  /** Decodes it as planned. Returns false if that needs another plan. */
  async decode(): Promise<boolean> {
    const { source, level } = this;
    const uses = [...this.uses.values()];
    try {
      const picture = await source.decode(level, uses.find(({ cutoff }) => cutoff !== undefined) ?? uses[0]);
      if (!source.isDecoded) this.thumbnail ??= await thumbnailOf(picture);
      this.free();
      [this.decoded, this.held] = [picture, { source, level }];
      this.version++;
      this.arrival.resolve();
    } catch (cause) {
      // The picture itself is still here, if its compressed copy has gone from the site.
      if (source !== this.original) {
        this.copyHasFailed = true;
        return false;
      }
      this.hasFailed = true;
      this.arrival.reject(new InputError(`${this.label}: ${messageOf(cause)}`, { cause }));
    }
    return true;
  }

  keep(): void {
    this.isKept = true;
    if (!this.decoded) this.forget();
  }

  free(): void {
    if (this.original.isDecoded || !this.decoded) return;
    if (!('levels' in this.decoded)) closeImage(this.decoded);
    this.decoded = undefined;
  }

  forget(): void {
    this.held = undefined;
  }
}
