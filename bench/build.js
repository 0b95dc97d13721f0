// Bundles each of pages/NAME.js into dist/NAME.html.
import { readdirSync, writeFileSync } from 'node:fs';
import { parse } from 'node:path';
import { build } from 'esbuild';

const files = readdirSync('pages');
const entryPoints = files.map((file) => `pages/${file}`);
await build({ entryPoints, bundle: true, minify: true, format: 'esm', outdir: 'dist', external: ['node:*'] });
for (const { name } of files.map(parse)) {
  writeFileSync(
    `dist/${name}.html`,
    `<!doctype html><body style="margin:0"><canvas style="width:100vw;height:100vh;display:block"></canvas>
<script type="module" src="${name}.js"></script>`,
  );
}
