/**
 * The pictures that materials read, kept within a budget. While all of them fit with their decoded copies, those are
 * kept. Past that, the build's compressed copies stand in for large ones, those worn by far things are halved, and
 * each is freed once it is on the GPU, to be decoded again from its file when another size is wanted.
 */
import { type App, resource } from '../../../src/engine/app.ts';
import { COPIES_INDEX, type CopiesIndex, isLarge } from '../../../src/formats/compressed-copies.ts';
import type { ModelImage } from '../../../src/formats/gltf/model.ts';
import { parseJson } from '../../../src/formats/json.ts';
import { openContext } from '../../../src/gl/gpu.ts';
import { pictureAsset } from '../../../src/gl/pictures.ts';
import { hashOf } from '../../../src/level/bake-keys.ts';
import { useRenderer } from '../../../src/render/renderer.ts';
import { blameFile } from '../../../src/util/errors.ts';
import { fitBudget, TEXTURE_BUDGETS } from './budget.ts';
import { PictureEntry } from './entry.ts';
import { sourceOf, transcodeTarget, withCopy } from './sources.ts';
import type { PictureUse } from './uses.ts';
import { createWeights, type PictureUser } from './weights.ts';

/** A model's images, and what its materials call them. */
export interface ModelPictures {
  file: string;
  images: ModelImage[];
  names: string[];
}

export interface TextureLibrary {
  readonly entries: ReadonlyMap<string, PictureEntry>;
  /** Goes up whenever there is something to upload or to free. */
  readonly version: number;
  /** Whether decoded copies are kept. */
  readonly isRoomy: boolean;
  /** Bytes, in place of the quality's budget. */
  budget: number | undefined;
  /** Resolves once they are counted in the budget. Pictures with no `user` are taken to be near. */
  add(uses: PictureUse[], pictures: ModelPictures, user?: PictureUser): Promise<void>;
  /** Resolves once pictures that have been added can be drawn. */
  decoded(uses: PictureUse[]): Promise<void>;
  /** More pictures come until this settles, so it may be too soon to choose sizes. */
  expect(adding: Promise<unknown>): void;
  /** For a picture that has been freed, and is needed on the GPU again. */
  decodeAgain(entry: PictureEntry): void;
}

const DECODED_AT_ONCE = 3;
const WEIGHING_SECONDS = 1;
/** A decoded copy has no mip levels. */
const COPY_SHARE = 0.75;
/** Until pictures take this share of the budget, they are decoded without waiting to hear of the rest. */
const SAFE_SHARE = 0.25;
const NEAR = { weight: 1 };

/** Models share the bytes of a picture that they all name. */
const hashes = new WeakMap<Uint8Array, string>();

function nameOf({ bytes }: ModelImage): string {
  const name = hashes.get(bytes) ?? hashOf(bytes);
  hashes.set(bytes, name);
  return name;
}

/** Named by content, so that models which share a texture share a material too. */
export const picturesIn = (file: string, images: ModelImage[]): ModelPictures => ({
  file,
  images,
  names: images.map(nameOf),
});

/** A build with no large pictures has none. */
const readCopies = ({ assets }: App): Promise<CopiesIndex> =>
  assets
    .read(COPIES_INDEX)
    .then((bytes) => parseJson(bytes) as CopiesIndex)
    .catch(() => ({}));

export const useTextureLibrary = resource((app): TextureLibrary => {
  const renderer = useRenderer(app);
  const gl = openContext(app.canvas as HTMLCanvasElement);
  const entries = new Map<string, PictureEntry>();
  const weights = createWeights(app);
  const running = new Set<PictureEntry>();
  let copies: Promise<CopiesIndex> | undefined;
  let working: Promise<void> | undefined;
  let wake = (): void => {};
  let [expected, plannedFor, sinceWeighing, needsPlan] = [0, 0, 0, false];

  const budget = (): number => library.budget ?? TEXTURE_BUDGETS[renderer.quality.name];
  const fullBytes = (): number => [...entries.values()].reduce((sum, entry) => sum + entry.fullBytes, 0);

  async function takeCopies(): Promise<void> {
    const large = [...entries.values()].filter(({ original }) => isLarge(original) && !original.isDecoded);
    const target = large.length > 0 && transcodeTarget(gl);
    // The other formats would show their blocks.
    if (target !== 'bc7' && target !== 'astc') return;
    copies ??= readCopies(app);
    const index = await copies;
    for (const entry of large) {
      const copy = index[entry.hash];
      if (copy && entry.takesCopy(copy))
        entry.copy ??= withCopy(entry.original, entry.hash, copy, target, app.assets.read);
      else entry.copy = undefined;
    }
  }

  async function plan(): Promise<void> {
    needsPlan = false;
    plannedFor = budget();
    library.isRoomy = fullBytes() * (1 + COPY_SHARE) <= plannedFor;
    if (!library.isRoomy) await takeCopies();
    if (!library.isRoomy) weights.update();
    const all = [...entries.values()];
    for (const entry of all) entry.source = (!library.isRoomy && entry.copy) || entry.original;
    const claims = all.map((entry) => entry.claim());
    const isLow = renderer.quality.name === 'low';
    for (const [i, level] of fitBudget(claims, plannedFor).entries())
      all[i].level = Math.max(level, isLow ? all[i].leastOnLow : 0);
    library.version++;
  }

  /** Those that give memory back go first, and alone, so that the budget holds in between. Then the nearest. */
  function nextToDecode(): PictureEntry | undefined {
    const stale = [...entries.values()].filter((entry) => entry.isStale);
    const shrinking = stale.filter((entry) => entry.isShrinking);
    if (shrinking.length === 0 && expected > 0 && fullBytes() > plannedFor * SAFE_SHARE) return undefined;
    const ready = (shrinking.length > 0 ? shrinking : stale).filter((entry) => !running.has(entry));
    return ready.reduce((best, entry) => (entry.weight > best.weight ? entry : best), ready[0]);
  }

  async function decode(entry: PictureEntry): Promise<void> {
    running.add(entry);
    if (!(await entry.decode())) needsPlan = true;
    running.delete(entry);
    library.version++;
    wake();
  }

  async function work(): Promise<void> {
    // Lets those that are added together be planned together.
    await Promise.resolve();
    while (!app.signal.aborted) {
      while (needsPlan) await plan();
      while (running.size < DECODED_AT_ONCE) {
        const entry = nextToDecode();
        if (!entry) break;
        decode(entry);
      }
      if (running.size === 0) break;
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
    working = undefined;
  }

  function replan(): Promise<void> {
    needsPlan = true;
    wake();
    working ??= work();
    return working;
  }

  async function entryFor(name: string, { file, images, names }: ModelPictures): Promise<PictureEntry> {
    const image = images[names.indexOf(name)];
    const contents = image?.bytes ?? (await app.assets.get(pictureAsset, name).loaded);
    const label = image ? `${file}: image "${image.name}"` : name;
    return blameFile(label, () => {
      const hash = (): string => (image || !(contents instanceof Uint8Array) ? name : hashOf(contents));
      const entry = entries.get(name) ?? new PictureEntry(label, hash(), sourceOf(gl, contents));
      entries.set(name, entry);
      return entry;
    });
  }

  const library = {
    entries,
    version: 0,
    isRoomy: true,
    budget: undefined as number | undefined,
    async add(uses: PictureUse[], pictures: ModelPictures, user?: PictureUser): Promise<void> {
      if (uses.length === 0) return;
      const weighed = user ? weights.add(user) : NEAR;
      const found = await Promise.all(uses.map(({ picture }) => entryFor(picture, pictures)));
      for (const [i, use] of uses.entries()) found[i].add(use, weighed);
      if (!user) for (const entry of found) entry.keep();
      app.assets.track(replan());
    },
    async decoded(uses: PictureUse[]): Promise<void> {
      await Promise.all(uses.map(({ picture }) => entries.get(picture)?.ready));
    },
    expect(adding: Promise<unknown>): void {
      expected++;
      const arrived = (): Promise<void> => {
        expected--;
        return replan();
      };
      app.assets.track(adding.then(arrived, arrived));
    },
    decodeAgain(entry: PictureEntry): void {
      entry.forget();
      app.assets.track(replan());
    },
  };

  app.addSystem('late', 'textures', (time) => {
    sinceWeighing += time.realDelta;
    const isDue = !library.isRoomy && sinceWeighing >= WEIGHING_SECONDS;
    if (isDue) sinceWeighing = 0;
    if ((isDue && weights.update()) || plannedFor !== budget()) replan();
  });
  return library;
});
