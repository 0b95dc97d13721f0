import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

/** Keeps the browser off the network, and lets it draw WebGL where there is no GPU. */
export const BROWSER_FLAGS = ['--disable-background-networking', '--disable-quic', '--enable-unsafe-swiftshader'];

function installedBrowser(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

/** The Chromium in CHROME_PATH or on PATH. If there is none, installs one. */
export function findBrowser(): string {
  const found = process.env.CHROME_PATH || installedBrowser();
  if (found) return found;

  const run = (command: string, ...args: string[]): void =>
    void execFileSync(command, args, { stdio: 'inherit', shell: process.platform === 'win32' });
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')) {
    console.log("No Chromium on PATH or in CHROME_PATH: installing Debian's package.");
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-y', '-qq', 'chromium');
  } else {
    console.log("No Chromium on PATH or in CHROME_PATH: installing Playwright's.");
    run('npx', 'playwright', 'install', 'chromium');
  }
  const installed = installedBrowser();
  if (!installed) throw new Error('Could not install Chromium: install it yourself and set CHROME_PATH.');
  return installed;
}
