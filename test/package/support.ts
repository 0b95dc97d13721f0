import { execFile } from 'node:child_process';
import { mkdir, readFile, symlink } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

export const manifest = JSON.parse(await readFile('package.json', 'utf8'));

/** Resolves with what the command printed, and fails with that too. */
export async function run(cwd, command, ...args) {
  const { stdout } = await promisify(execFile)(command, args, { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** In place of `npm install`: links to this checkout's libraries, or to only those named. */
export async function linkLibraries(project, names) {
  for (const path of names?.map((name) => `node_modules/${name}`) ?? ['node_modules']) {
    await mkdir(dirname(join(project, path)), { recursive: true });
    await symlink(resolve(path), join(project, path), 'junction');
  }
}
