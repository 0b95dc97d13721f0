/** The level's bake, as far as it has arrived. A bake that is missing or unreadable costs a warning, no more. */

import type { ReadonlyVec3 } from 'gl-matrix';
import { Light } from '../../components/light.ts';
import { resource } from '../../src/engine/app.ts';
import { besideManifest, type Manifest } from '../../src/formats/bake/manifest.ts';
import { PROBE_SAMPLE } from '../../src/formats/bake/probe-sample.ts';
import { sampleProbes } from '../../src/formats/bake/probes.ts';
import { loadDecoder } from '../../src/formats/encoded.ts';
import { dayAndNightOf } from '../../src/render/conditions.ts';
import { useLighting } from '../../src/render/lighting.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { deferred } from '../../src/util/deferred.ts';
import { messageOf } from '../../src/util/errors.ts';
import { type ReadFile, sameBytes } from '../../src/util/files.ts';
import { createSignal, type Signal } from '../../src/util/signal.ts';
import { inModelWorker, lend, readAhead } from '../models/pool.ts';
import { type Bake, loadBake, packedUnwraps } from './bake.ts';
import type { KeptState } from './kept-state.ts';
import { useBakePlugin } from './listed.ts';
import { addRelitProbe, createTerms, writeTerms } from './relight.ts';

export interface BakedLight {
  bake: Bake | undefined;
  /** By the level's lighting states. One that the bake lacks, or that is still on its way, is undefined. */
  readonly states: (KeptState | undefined)[];
  /** Resolves once `bake` and one state are here, or are known not to come. */
  readonly loaded: Promise<void>;
  /** Resolves to `bake`, or before that is set, to the one whose first state is on its way. */
  latest(): Promise<Bake | undefined>;
  /** Each state's share of the baked light now. They sum to 1, or to 0 while there is none. */
  readonly weights: Float32Array;
  /** The share that the clock takes from all of those, the two states that it relights, and the terms for `relight`. */
  readonly clock: { share: number; day: number; night: number; terms: Float32Array };
  /** 0 until there is baked light. It goes up whenever `weights` or `clock` change, or another state arrives. */
  version: number;
  /** Takes up another bake, or none if there is none at `path`, once all of it has loaded. For the editor. */
  replace(path: string | undefined, read: ReadFile): Promise<void>;
  /** It has, and these models' lightmap UVs differ. */
  readonly replaced: Signal<string[]>;
  /** Writes the probes' light at `point` into `out` from `at`, as PROBE_SAMPLE lays it out. */
  sample(out: Float32Array, at: number, point: ReadonlyVec3): void;
}

/** Added to each weight, so that a state which has not arrived leaves its share to those that have. */
const ANY_STATE = 1e-20;
/** Firefox takes a gzip-encoded download that is cut short for a whole one, so only reading it shows the failure. */
const twice = <T>(load: () => Promise<T>): Promise<T> => load().catch(load);
/** The share by which the clock's light must change before the bake is relit. A byte of it steps by 3%. */
const NOTICEABLE = 0.008;
const [oneState, otherState] = [0, 1].map(() => new Float32Array(PROBE_SAMPLE.length));

function hasSameUnwrap(name: string, ...bakes: (Bake | undefined)[]): boolean {
  const [a, b] = bakes.map(
    (bake) => bake?.manifest.models.some((model) => model.name === name) && packedUnwraps(bake, name),
  );
  return Boolean(a && b && a.length === b.length && a.every((array, i) => sameBytes(array, b[i])));
}

async function loadInWorker(bake: Bake, name: string, read: ReadFile): Promise<KeptState | undefined> {
  const loading = inModelWorker((jobs) => jobs.loadKeptState({ ...bake, unwraps: [] }, name, lend(read)), 'long');
  return (await Promise.all([loading, loadDecoder()]))[0];
}

export const useBakedLight = resource((app): BakedLight => {
  const lighting = useLighting(app);
  const states = app.level.lighting.map((): KeptState | undefined => undefined);
  const weights = new Float32Array(states.length);
  const clock = { share: 0, day: 0, night: 0, terms: createTerms() };
  const warn = (error: unknown): void =>
    void (app.signal.aborted || console.warn(`${messageOf(error)}\nRun "npm run bake" for baked light.`));

  const coming = deferred<Bake>();

  async function load(path: string): Promise<void> {
    const byWeight = [...states.keys()].sort((a, b) => lighting.weights[b] - lighting.weights[a]);
    function readFirstState(manifest: Manifest): void {
      const entry = manifest.states.find(({ name }) => name === app.level.lighting[byWeight[0]]?.name);
      if (entry) readAhead(app.assets.read, besideManifest(path, entry.file));
    }
    // What was read ahead. A later app may share its `read` with one that had an older bake.
    const read = app.assets.playsEarly ? lend(app.assets.read) : app.assets.read;
    const bake = await loadBake(path, read, readFirstState).catch(() => loadBake(path, app.assets.read));
    const loadState = async (index: number): Promise<void> => {
      const { name } = app.level.lighting[index];
      states[index] = await twice(() => loadInWorker(bake, name, app.assets.read));
      if (baked.version > 0) baked.version++;
    };
    const known = new Set(bake.manifest.states.map(({ name }) => name));
    for (const { name } of app.level.lighting) if (!known.has(name)) warn(`${path}: It has no state called "${name}"`);
    const [first, ...others] = byWeight.filter((index) => known.has(app.level.lighting[index].name));
    // With a bake and no state, props would read an empty atlas.
    if (first === undefined) return;
    coming.resolve(bake);
    const shown = loadState(first);
    for (const index of others) app.assets.stream(() => loadState(index).catch(warn), 'last');
    await shown;
    baked.bake = bake;
  }

  let latest: unknown;
  async function replace(file: string | undefined, read: ReadFile): Promise<void> {
    const mine = {};
    latest = mine;
    await baked.loaded;
    const bake = file && isShown ? await loadBake(file, read).catch(() => undefined) : undefined;
    const loads = app.level.lighting.map(({ name }) => bake && loadInWorker(bake, name, (part) => read(part)));
    const fresh = await Promise.all(loads).catch((error) => warn(error) ?? []);
    if (latest !== mine || app.signal.aborted) return;
    const old = baked.bake;
    baked.bake = fresh.some(Boolean) ? bake : undefined;
    for (const index of states.keys()) states[index] = fresh[index];
    arrived = 0;
    baked.version++;
    const names = new Set([old, baked.bake].flatMap((each) => each?.manifest.models.map(({ name }) => name) ?? []));
    baked.replaced.emit([...names].filter((name) => !hasSameUnwrap(name, old, baked.bake)));
  }

  const isShown = !app.canvas || useBakePlugin(app).isListed;
  const path = isShown ? app.level.bake?.file : undefined;
  const baked: BakedLight = {
    bake: undefined,
    states,
    weights,
    clock,
    version: 0,
    replace,
    latest: () => Promise.race([baked.loaded, coming.promise]).then((early) => early ?? baked.bake),
    replaced: createSignal(),
    loaded: path ? app.assets.stream(() => load(path).catch(warn)) : Promise.resolve(),
    sample(out, at, point) {
      out.fill(0, at, at + PROBE_SAMPLE.length);
      for (let i = 0; i < states.length; i++) {
        const state = states[i];
        const weight = weights[i] * (1 - clock.share);
        if (!baked.bake || !state || weight === 0) continue;
        sampleProbes(oneState, 0, baked.bake.grid, state.probes, point);
        for (let k = 0; k < PROBE_SAMPLE.length; k++) out[at + k] += oneState[k] * weight;
      }
      if (!baked.bake || clock.share === 0) return;
      sampleProbes(oneState, 0, baked.bake.grid, (states[clock.day] as KeptState).probes, point);
      sampleProbes(otherState, 0, baked.bake.grid, (states[clock.night] as KeptState).probes, point);
      addRelitProbe(out, at, clock.share, clock.terms, oneState, otherState);
    },
  };

  const [lamps, renderer, terms] = [app.query(Light), useRenderer(app), createTerms()];
  let [arrived, hasLamps] = [0, false];
  function followClock(): void {
    const { sources, clockShare } = lighting;
    let [count, hasChanged] = [0, clock.share !== clockShare];
    for (let i = 0; i < states.length; i++) if (states[i]) count++;
    if (hasChanged || count !== arrived) {
      const here = [...states.keys()].filter((index) => states[index]);
      [clock.day, clock.night] = dayAndNightOf(here.map((index) => sources[index])).map((index) => here[index]);
      hasLamps = lamps.some((lamp) => Light.mode[lamp] !== 'live');
      [arrived, hasChanged] = [count, true];
    }
    writeTerms(terms, sources[clock.day], sources[clock.night], sources[states.length], hasLamps, renderer.shadows);
    for (let i = 0; i < terms.length; i++)
      hasChanged ||= Math.abs(terms[i] - clock.terms[i]) > (Math.abs(terms[i]) + 0.02) * NOTICEABLE;
    if (!hasChanged) return;
    clock.share = clockShare;
    clock.terms.set(terms);
    baked.version++;
  }

  app.addSystem('late', 'baked light', () => {
    if (baked.bake && (lighting.clockShare > 0 || clock.share > 0)) followClock();
    let total = 0;
    for (let i = 0; i < states.length; i++) if (baked.bake && states[i]) total += lighting.weights[i] + ANY_STATE;
    for (let i = 0; i < states.length; i++) {
      const share = total > 0 && states[i] ? (lighting.weights[i] + ANY_STATE) / total : 0;
      const weight = share > 1e-6 ? Math.fround(share) : 0;
      if (weights[i] !== weight) baked.version++;
      weights[i] = weight;
    }
  });
  return baked;
});
