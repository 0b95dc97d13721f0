/** Keeps out of a build the code that it will never run, and makes the rest smaller. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join, posix, resolve } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import { PACKED_FOLDER, PACKED_MAP } from '../formats/packed.ts';
import { codeOf, filesBelow } from './game-files.ts';
import { onlyMaps } from './pack-assets.ts';
import { RUNTIME } from './project.ts';

const runtimeFile = (path: string): string => normalizePath(join(RUNTIME, path));
const EDITOR = runtimeFile('src/editor/key.ts');
/** A page runs these in workers, which have their own copy. Only Node imports them directly. */
const MODEL_JOBS = runtimeFile('systems/models/jobs.ts');
const TILE_BUILDER = runtimeFile('systems/navigation/mesh/build-tile.ts');
/** WebKit's decoders have their WebAssembly inlined, but still name it by a URL, for which Vite makes a copy. */
const INLINED = /\/(squoosh_png_bg|webp_dec)-[\w-]+\.wasm$/;

const CODE_LOADER = runtimeFile('src/platform/code.ts');
/** Where Rapier gives its inlined WebAssembly to wasm-bindgen, which also takes a promise of it. */
const RAPIER_WASM = /(?<=module_or_path:)\w+\.toByteArray\("(AGFzbQ[^"]*)"\)\.buffer/;
const PHYSICS = { inCode: /Body|Joint|loadPhysics/, inData: /"(Body|Joint)"/ };

const READS_MAPS = /heightmap|splat|masks|\.png|\bread\b/i;

/** Enough of a picture or a sound to tell its format. */
const HEADER_BYTES = 64;

/** Large parts that load on demand, with what the game's code or one of its data files says if it may demand them. */
const ON_DEMAND: { source?: string; file?: RegExp; inCode: RegExp; inData: RegExp }[] = [
  { source: 'systems/physics/simulation.ts', ...PHYSICS },
  { file: /\/rapier-\w+\.wasm$/, ...PHYSICS },
  {
    file: /\/ktx2-worker-[\w-]+\.js$/,
    inCode: /ktx/i,
    inData: /ktx2|basisu/i,
  },
  {
    file: /\/tile-worker-[\w-]+\.js$/,
    inCode: /Agent|goTo\b|showNavigation/,
    inData: /"Agent"/,
  },
  { file: /\/opus-worker-[\w-]+\.js$/, inCode: /opus/i, inData: /OpusHead/ },
  // WebKit's PNG decoder. A file has the signature, unless it is inside a .gltf.
  {
    file: /\/squoosh_png_bg-[\w-]+\.js$/,
    inCode: /png|imageAsset|pictureAsset|decodeImage|splat/i,
    inData: /\x89PNG|base64,iVBOR/,
  },
];

/** Rewrites inlined WebAssembly from base64 to a character a byte, which compresses to three quarters of the size. */
export function withPlainWasm(code: string): string {
  return code.replace(
    /(["'`])(data:application\/wasm;base64,)?(AGFzbQ[^"'`]*)\1/g,
    (literal, _, start = '', base64) => {
      const bytes = Buffer.from(base64, 'base64');
      if (bytes.toString('base64') !== base64) return literal;
      const text = bytes.toString('latin1').replace(/[\\"\n\r]/g, (letter) => JSON.stringify(letter).slice(1, -1));
      return `("${start}"+btoa("${text}"))`;
    },
  );
}

export function trimCode({ editor = true, keep = [] }: { editor?: boolean; keep?: string[] }): Plugin {
  return {
    name: 'trim-code',
    apply: 'build',
    load: {
      order: 'pre',
      handler(id) {
        if (id === MODEL_JOBS) return 'export const modelJobs = {};';
        if (id === TILE_BUILDER) return 'export function buildTile() {}';
        return id === EDITOR && !editor ? 'export function editor() {}' : null;
      },
    },
    // As a file it is smaller, and the page does not stop to parse and decode megabytes of text.
    transform: {
      filter: { id: /\/@dimforge\/rapier.*\.mjs$/ },
      handler(code) {
        const [found, base64] = RAPIER_WASM.exec(code) ?? [];
        if (!found) return null;
        const name = `rapier-${createHash('sha256').update(base64).digest('hex').slice(0, 8)}.wasm`;
        const fileName = posix.join(this.environment.config.build.assetsDir, name);
        this.emitFile({ type: 'asset', fileName, source: Buffer.from(base64, 'base64') });
        const loading = code.replace(found, `loadBinary("${name}", import.meta.url)`);
        return { code: `import { loadBinary } from ${JSON.stringify(CODE_LOADER)};${loading}`, map: null };
      },
    },
    generateBundle(_, bundle) {
      for (const [name, output] of Object.entries(bundle)) {
        if (INLINED.test(name)) delete bundle[name];
        else if (output.type === 'chunk') output.code = withPlainWasm(output.code);
        else if (name.endsWith('.js') && typeof output.source === 'string')
          output.source = withPlainWasm(output.source);
      }
      // Vite drops a worker that nothing starts, such as the baker's, but not the WebAssembly that it names.
      const texts = Object.values(bundle).map((output) => (output.type === 'chunk' ? output.code : output.source));
      const isNamed = (name: string): boolean =>
        texts.some((text) => typeof text === 'string' && text.includes(posix.basename(name)));
      for (const name of Object.keys(bundle)) if (name.endsWith('.wasm') && !isNamed(name)) delete bundle[name];
    },
    writeBundle: {
      // Once the assets and their compressed copies are there.
      sequential: true,
      order: 'post',
      async handler({ dir = 'dist' }, bundle) {
        const outputs = Object.values(bundle);
        const ids = outputs.flatMap((output) => (output.type === 'chunk' ? output.moduleIds : []));
        // With the editor, a player may add anything.
        if (ids.includes(runtimeFile('src/editor/index.ts'))) return;
        const { code } = await codeOf(this, this.environment.config.root, bundle);
        const assets = resolve(dir, 'assets');
        const unwanted = new Set(ON_DEMAND.filter(({ inCode }) => !code.some((text) => inCode.test(text))));
        const unread = code.some((text) => READS_MAPS.test(text)) ? new Set() : await onlyMaps(assets, keep);
        for (const { path } of await filesBelow(assets)) {
          // The ground's maps have a decoder of their own, and only the editor or the game's code would read the files.
          if (existsSync(resolve(dir, PACKED_FOLDER, path + PACKED_MAP))) {
            if (unread.has(path)) await rm(join(assets, path));
            continue;
          }
          const bytes = await readFile(join(assets, path));
          const text = bytes.toString('latin1', 0, /\.(json|gltf|glb|vrm)$/i.test(path) ? undefined : HEADER_BYTES);
          for (const part of unwanted) if (part.inData.test(path) || part.inData.test(text)) unwanted.delete(part);
        }
        for (const { source, file } of unwanted) {
          const isIt = (output: (typeof outputs)[number]): boolean | undefined =>
            source
              ? output.type === 'chunk' && output.facadeModuleId === runtimeFile(source)
              : file?.test(output.fileName);
          for (const { fileName } of outputs.filter(isIt)) await rm(resolve(dir, fileName));
        }
      },
    },
  };
}
