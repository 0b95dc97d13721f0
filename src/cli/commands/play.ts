import { constants } from 'node:os';
import type { Command } from 'commander';
import { wholeNumber } from '../arguments.ts';

/** With no desktop, the system's opener would start a text browser in the terminal, or fail. */
function hasDesktop(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME, BROWSER } = process.env;
  return process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME || BROWSER);
}

export function register(program: Command): void {
  program
    .command('play')
    .description('Serves the game on this machine only, and opens it')
    .option('--port <number>', '0 for any (default: the first free one from 5173)', wholeNumber(0, 65_535))
    .option('--no-open', 'do not open a browser')
    .action(async ({ port, open }: { port?: number; open: boolean }) => {
      // By way of exit, so that a temporary build is removed, even one that is half done.
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
        process.once(signal, () => process.exit(128 + constants.signals[signal]));
      const { serve } = await import('../serve.ts');
      const { url } = await serve({ port, open: open && hasDesktop() });
      console.log(`The game is at ${url}\nCtrl+C stops it.`);
    });
}
