import { defineConfig } from 'vite';
import { copyAssets } from './src/build/copy-assets.ts';
import { glsl } from './src/build/glsl.ts';
import { hoistPlugins } from './src/build/hoist-plugins.ts';
import { saveAssets } from './src/build/save-assets.ts';

export default defineConfig({
  // Relative addresses, so that the build works from any sub-folder.
  base: './',
  // A missing file is a 404, not the page again.
  appType: 'mpa',
  publicDir: false,
  plugins: [glsl(), hoistPlugins(), copyAssets(), saveAssets()],
  optimizeDeps: { entries: ['index.html', '{src,systems}/**/*worker.ts'] },
  worker: { format: 'es' },
  build: { assetsDir: 'js', target: 'es2023' },
});
