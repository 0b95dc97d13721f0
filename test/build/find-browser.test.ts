/** PATH holds only a scratch folder, in which apt-get and npx are shell scripts. Nothing is really installed. */
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { findBrowser } from '../../src/build/find-browser.ts';
import { scratchFolder } from '../support/scratch.ts';

const machine = vi.hoisted(() => ({ folder: '', etc: [] }));
vi.mock('playwright', () => ({ chromium: { executablePath: () => `${machine.folder}/downloaded` } }));
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const existsSync = (path) => (path.startsWith(machine.folder) ? fs.existsSync(path) : machine.etc.includes(path));
  return { ...fs, existsSync };
});

const scratch = scratchFolder();
const at = (path) => join(machine.folder, path);
const commandsRun = () => readFileSync(at('log'), 'utf8').split('\n').slice(0, -1);

function program(path, script = '') {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), `#!/bin/sh\necho "${path} $*" >> "$PATH/log"\n${script}\n`, { mode: 0o755 });
  return at(path);
}

describe.skipIf(process.platform === 'win32')('finding a browser', () => {
  beforeEach(() => {
    Object.assign(machine, { folder: mkdtempSync(join(scratch, 'bin-')), etc: [] });
    for (const name of ['CHROME_PATH', 'PROGRAMFILES']) vi.stubEnv(name, undefined);
    vi.stubEnv('PATH', machine.folder);
    vi.spyOn(console, 'error').mockReturnValue();
    writeFileSync(at('log'), '');
    program('apt-get', '[ "$1" = update ] || : > "$PATH/chromium"');
    program('npx', ': > "$PATH/downloaded"');
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });

  test("CHROME_PATH comes before PATH, and PATH before Chrome's usual place", () => {
    vi.stubEnv('PROGRAMFILES', machine.folder);
    mkdirSync(at('chromium'));
    expect(program('Google/Chrome/Application/chrome.exe')).toBe(findBrowser());
    expect(program('google-chrome')).toBe(findBrowser());
    vi.stubEnv('CHROME_PATH', program('mine'));
    expect([findBrowser(), commandsRun()]).toEqual([at('mine'), []]);
  });

  test('a wrong CHROME_PATH is named, and nothing is installed', () => {
    vi.stubEnv('CHROME_PATH', at('typo'));
    expect(findBrowser).toThrow(/CHROME_PATH.*typo/);
    expect(commandsRun()).toEqual([]);
  });

  const [DEBIAN, UBUNTU] = [['/etc/debian_version'], ['/etc/debian_version', '/etc/lsb-release']];
  const APT = ['apt-get update -qq', 'apt-get install -y -qq chromium'];
  const PLAYWRIGHT = ['npx playwright install chromium'];

  test.each([
    ['root on Debian', 0, DEBIAN, APT, 'chromium'],
    ['a user on Debian', 1000, DEBIAN, PLAYWRIGHT, 'downloaded'],
    ['root on Ubuntu', 0, UBUNTU, PLAYWRIGHT, 'downloaded'],
    ['root elsewhere', 0, [], PLAYWRIGHT, 'downloaded'],
  ])('with none, %s gets one, once', (_, user, etc, commands, browser) => {
    vi.spyOn(process, 'getuid').mockReturnValue(user);
    machine.etc = etc;
    expect([findBrowser(), findBrowser(), commandsRun()]).toEqual([at(browser), at(browser), commands]);
  });

  test('an installer that fails leads to advice', () => {
    program('npx', 'exit 1');
    expect(findBrowser).toThrow('install it yourself and set CHROME_PATH');
  });
});
