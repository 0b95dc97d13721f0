import { posix, relative, resolve } from 'node:path';
import { type BuildOptions, mergeConfig, normalizePath, type Plugin, type UserConfig } from 'vite';
import { assetNames } from './asset-names.ts';
import { compressTextures } from './compress-textures.ts';
import { glsl } from './glsl.ts';
import { levelSchema } from './level-schema.ts';
import { packAssets } from './pack-assets.ts';
import { RUNTIME } from './project.ts';
import { saveAssets } from './save-assets.ts';
import { shipAssets } from './ship-assets.ts';
import { site } from './site.ts';
import { trimCode } from './trim-code.ts';
import { watchModels } from './watch-models.ts';

const rolldownOptions: BuildOptions['rolldownOptions'] = {
  // Some libraries import Node's modules for when they run in Node. That is no cause for a warning.
  onLog: (level, log, print) => {
    if (!/externalized for browser.*node_modules/.test(log.message)) print(level, log);
  },
  // twgl calls these as it loads, which would keep its ready-made meshes and its shader compiler.
  treeshake: { manualPureFunctions: ['createBufferInfoFunc', 'createBufferFunc', 'wrapCallbackFnToAsyncFn'] },
};

/** Only a worker that is one file can be started again offline, so the model loader takes in what it imports late. */
function wholeModelWorker(): Plugin {
  let isModelWorker = false;
  return {
    name: 'whole-model-worker',
    options({ input }) {
      isModelWorker = normalizePath(`${input}`).endsWith('/systems/models/worker.ts');
    },
    outputOptions: (options) => (isModelWorker ? { ...options, codeSplitting: false } : null),
  };
}

/** What a project's own config may change. */
const DEFAULTS: UserConfig = {
  // Relative addresses, so that the build works from any sub-folder.
  base: './',
  // A missing file is a 404, not the page again.
  appType: 'mpa',
  publicDir: false,
  worker: { format: 'es', rolldownOptions },
  // Rapier's chunk is large, and loads late.
  build: { assetsDir: 'js', chunkSizeWarningLimit: 5000, modulePreload: { polyfill: false }, rolldownOptions },
};

/** Leaves out of `defaults` whatever `own` sets. */
function unset(defaults: object, own: object = {}): object {
  const entries = Object.entries(defaults).flatMap(([key, value]) => {
    const chosen: unknown = own[key as keyof object];
    if (chosen === undefined) return [[key, value]];
    return typeof value === 'object' ? [[key, unset(value, Object(chosen))]] : [];
  });
  return Object.fromEntries(entries);
}

function configure(): Plugin {
  return {
    name: 'highmeadow',
    config(own) {
      const root = resolve(own.root ?? '.');
      const runtime = normalizePath(relative(root, RUNTIME));
      // The runtime is compiled with the game, like its own source. Its libraries are found before the page asks for
      // them, as one that is found late reloads the page.
      const entries = ['src/index.ts', '{src,systems}/**/*worker.ts'].map((glob) => posix.join(runtime, glob));
      return mergeConfig(unset(DEFAULTS, own), {
        optimizeDeps: { entries: ['index.html', ...entries], exclude: ['highmeadow'] },
        worker: { plugins: () => [wholeModelWorker()] },
        ssr: { noExternal: ['highmeadow'] },
        resolve: { dedupe: ['bitecs', 'gl-matrix'] },
      });
    },
  };
}

/** What `highmeadow()` takes. Both are for builds only. */
export interface BuildSettings {
  /** Files and folders below assets/ to ship though no level or code names them. `*` stands for any text. */
  keep?: string[];
  /** `false` leaves the editor out, and the importer and the baker with it. */
  editor?: boolean;
}

/** All that Vite and Vitest need to run a game: `defineConfig({ plugins: [highmeadow()] })`. */
export function highmeadow({ keep, editor }: BuildSettings = {}): Plugin[] {
  return [
    configure(),
    glsl(),
    shipAssets(keep),
    watchModels(),
    compressTextures(),
    packAssets(),
    trimCode({ editor, keep }),
    assetNames(),
    saveAssets(),
    levelSchema(),
    ...site(),
  ];
}
