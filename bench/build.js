// `node build.js [FOLDER]` bundles each of pages/NAME.js into NAME.html, beside the clock. The folder belongs in the
// built game as peers/.
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { build } from 'esbuild';

const outdir = process.argv[2] ?? '../dist/peers';
const files = readdirSync('pages');
const entryPoints = files.map((file) => `pages/${file}`);
await build({ entryPoints, outdir, bundle: true, splitting: true, minify: true, format: 'esm', external: ['node:*'] });
cpSync('clock', outdir, { recursive: true });
for (const { name } of files.map(parse)) {
  writeFileSync(
    join(outdir, `${name}.html`),
    `<!doctype html><body style="margin:0"><canvas style="width:100vw;height:100vh;display:block"></canvas>
<script type="module" src="${name}.js"></script>`,
  );
}
