import { defineConfig } from 'vite';
import { copyAssets } from './src/build/copy-assets.ts';
import { glsl } from './src/build/glsl.ts';
import { hoistPlugins } from './src/build/hoist-plugins.ts';
import { privateMatrices } from './src/build/private-matrices.ts';
import { saveAssets } from './src/build/save-assets.ts';

/** Left to itself the bundler turns each module's `const` into `var`, whose value V8 cannot build into hot code. */
const rolldownOptions = { output: { topLevelVar: false } };

export default defineConfig({
  // Relative addresses, so that the build works from any sub-folder.
  base: './',
  // A missing file is a 404, not the page again.
  appType: 'mpa',
  publicDir: false,
  plugins: [glsl(), hoistPlugins(), privateMatrices(), copyAssets(), saveAssets()],
  optimizeDeps: { entries: ['index.html', '{src,systems}/**/*worker.ts'] },
  worker: { format: 'es', rolldownOptions },
  build: { assetsDir: 'js', target: 'es2023', rolldownOptions },
});
