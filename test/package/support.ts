import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, symlink } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';

export const manifest = JSON.parse(await readFile('package.json', 'utf8'));

/** Resolves with what the command printed, and fails with that too. */
export async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Runs `play` until the test ends. `get` fetches one of its files. */
export async function play(cwd, bin, env = process.env) {
  const server = spawn('node', [bin, 'play', '--port', '0', '--no-open'], { cwd, env, stdio: ['ignore', 'pipe', 2] });
  onTestFinished(() => server.kill());
  const [printed] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  const [url] = String(printed).match(/http:\/\/127\.0\.0\.1:\d+\//);
  return { server, url, get: async (path) => (await fetch(url + path)).text() };
}

/** In place of `npm install`: links to this checkout's libraries, or to only those named. */
export async function linkLibraries(project, names) {
  for (const path of names?.map((name) => `node_modules/${name}`) ?? ['node_modules']) {
    await mkdir(dirname(join(project, path)), { recursive: true });
    await symlink(resolve(path), join(project, path), 'junction');
  }
}
