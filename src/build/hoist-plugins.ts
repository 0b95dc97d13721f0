/**
 * The list in src/main.ts gives each plugin one line, `(await import('./path.ts')).name,`. Left as they are, those would
 * be fetched one after another, each in a chunk of its own. This makes them static imports, and keeps line numbers.
 */
import type { Plugin } from 'vite';

const LISTED = /^(\s*)\(await import\(('[^']+'|"[^"]+")\)\)\.(\w+),/gm;

export function hoistPlugins(): Plugin {
  return {
    name: 'hoist-plugins',
    enforce: 'pre',
    transform: {
      filter: { id: /\/src\/main\.ts(\?|$)/ },
      handler(text) {
        const imports: string[] = [];
        const code = text.replace(LISTED, (_, indent: string, path: string, name: string) => {
          const alias = `listed${imports.length}`;
          imports.push(`import { ${name} as ${alias} } from ${path};`);
          return `${indent}${alias},`;
        });
        return { code: [code, ...imports].join('\n'), map: null };
      },
    },
  };
}
