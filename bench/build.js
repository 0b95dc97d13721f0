// Bundles each of pages/NAME.js into NAME.html, beside the clock. The folder belongs in the built game, as peers/.
// `node build.js` writes ../dist/peers.
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export async function buildPages(outdir) {
  const files = readdirSync(here('pages'));
  const entryPoints = files.map((file) => here(`pages/${file}`));
  await build({
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    external: ['node:*'],
  });
  cpSync(here('clock'), outdir, { recursive: true });
  for (const { name } of files.map(parse)) {
    writeFileSync(
      join(outdir, `${name}.html`),
      `<!doctype html><body style="margin:0"><canvas style="width:100vw;height:100vh;display:block"></canvas>
<script type="module" src="${name}.js"></script>`,
    );
  }
}

if (process.argv[1] === here('build.js')) await buildPages(here('../dist/peers'));
