#!/usr/bin/env node
// The command is TypeScript, compiled as it loads: by this package's settings, not those of the working folder.
import { fileURLToPath } from 'node:url';

process.env.TSX_TSCONFIG_PATH = fileURLToPath(new URL('../tsconfig.json', import.meta.url));
(await import('tsx/esm/api')).register();
await import('../src/cli/main.ts');
