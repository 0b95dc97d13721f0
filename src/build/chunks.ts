/** Prepares a build for src/platform/code.ts, which loads its later chunks. */
import { posix } from 'node:path';
import type { Plugin, Rolldown } from 'vite';
import type { ChunkList } from '../platform/code.ts';

type Chunk = Rolldown.OutputChunk;

/** Later code is fetched ahead unless it is a tool's, only some levels use it, or has more characters than this. */
const MOST_AHEAD = 64_000;
/** The same for the opening pack, where code is deflated. */
const MOST_IN_PACK = 300_000;
const SPLINES = /\/systems\/splines\/live/;
const ON_DEMAND = /\/(src\/(editor|devtools)\/|systems\/splines\/live)/;
const DYNAMIC_IMPORT = /\bimport\((?=["'`]\.\/([^"'`]+)["'`]\))/g;

const nameOf = (path: string): string => posix.basename(path);
const stylesOf = (chunk: Chunk): string[] => [...(chunk.viteMetadata?.importedCss ?? [])].map(nameOf);

interface Graph {
  all: Chunk[];
  byName: Map<string, Chunk>;
  named(paths: string[]): Chunk[];
  withImports(roots: Chunk[]): Set<Chunk>;
  /** Those that load with the page. */
  first: Set<Chunk>;
  /** The later chunks that play can come to import, through imports of no more than `most` characters each. */
  reachable(most: number): Chunk[];
}

function graphOf(bundle: Rolldown.OutputBundle): Graph {
  const all = Object.values(bundle).filter((file) => file.type === 'chunk');
  const byName = new Map(all.map((chunk) => [nameOf(chunk.fileName), chunk]));
  const named = (paths: string[]): Chunk[] => paths.flatMap((path) => byName.get(nameOf(path)) ?? []);
  const withImports = (roots: Chunk[]): Set<Chunk> => {
    const found = new Set(roots);
    for (const chunk of found) for (const each of named(chunk.imports)) found.add(each);
    return found;
  };
  const first = withImports(all.filter(({ isEntry }) => isEntry));
  function reachable(most: number): Chunk[] {
    const found = new Set(first);
    for (const chunk of found)
      for (const target of named(chunk.dynamicImports)) {
        const needed = [...withImports([target])].filter((each) => !first.has(each));
        const isOnDemand = target.moduleIds.some((id) => ON_DEMAND.test(id));
        if (!isOnDemand && needed.reduce((sum, { code }) => sum + code.length, 0) <= most)
          for (const each of needed) found.add(each);
      }
    return [...found].filter((chunk) => !first.has(chunk));
  }
  return { all, byName, named, withImports, first, reachable };
}

const filesOf = (chunk: Chunk): string[] => [chunk.fileName, ...(chunk.viteMetadata?.importedCss ?? [])];

/** The files that decode the ground, those that shape it by splines, and those that play then starts with. */
export function laterCode(bundle: Rolldown.OutputBundle): Record<'ground' | 'splines' | 'play', string[]> {
  const { all, withImports, first, reachable } = graphOf(bundle);
  const splines = withImports(all.filter(({ moduleIds }) => moduleIds.some((id) => SPLINES.test(id))));
  const play = reachable(MOST_IN_PACK).filter(({ facadeModuleId }) => !facadeModuleId?.includes('/node_modules/'));
  const workers = (name: RegExp): string[] =>
    Object.keys(bundle).filter(
      (file) => name.test(file) && [...first, ...play].some(({ code }) => code.includes(nameOf(file))),
    );
  return {
    ground: workers(/\/packed-ground-worker-/),
    splines: [...splines].filter((chunk) => !first.has(chunk)).flatMap(filesOf),
    play: [...play.flatMap(filesOf), ...workers(/\/worker-/)],
  };
}

export function chunks(): Plugin {
  return {
    name: 'chunks',
    apply: 'build',
    // After Vite has written the page, and before it would add its own preloading.
    enforce: 'post',
    generateBundle(_, bundle) {
      const { all, byName, named, withImports, first, reachable } = graphOf(bundle);
      const page = bundle['index.html'];
      if (page?.type !== 'asset' || ![...first].some(({ code }) => /\.__load\s*=/.test(code))) return;
      const later = all.filter((chunk) => !first.has(chunk));
      const cycle = later.find((chunk) => withImports(named(chunk.imports)).has(chunk));
      if (cycle) return this.warn(`${cycle.fileName} is in a cycle of imports, so failed chunks will not be retried.`);

      const ahead = reachable(MOST_AHEAD).flatMap(filesOf).map(nameOf);
      for (const chunk of all)
        chunk.code = chunk.code.replace(DYNAMIC_IMPORT, (call, name) => (byName.has(name) ? '__load(' : call));

      const folder = `${this.environment.config.build.assetsDir}/`;
      const list: ChunkList = {
        folder,
        chunks: Object.fromEntries(
          later.map((chunk) => [
            nameOf(chunk.fileName),
            { imports: chunk.imports.map(nameOf), styles: stylesOf(chunk) },
          ]),
        ),
        ahead,
      };
      // The first styles go into the page: a sheet that stalls would leave it blank.
      const inline = (link: string, path: string): string => {
        const sheet = bundle[path];
        if (sheet?.type !== 'asset') return link;
        return `<style>${`${sheet.source}`.replace(/url\((["']?)\.\//g, `url($1./${folder}`)}</style>`;
      };
      page.source = `${page.source}`
        .replace(/<link rel="stylesheet"[^>]* href="\.\/([^"]+)">/g, inline)
        .replace(
          '<script type="module"',
          (tag) => `<script type="application/json" id="chunks">${JSON.stringify(list)}</script>\n    ${tag}`,
        );
    },
  };
}
