/** The command line. Each file in commands/ exports `register(program)`, which adds one subcommand. */
import { readdir } from 'node:fs/promises';
import { Command } from 'commander';
import { InputError } from '../core/errors.ts';

const program = new Command('highmeadow').showHelpAfterError();
const folder = new URL('commands/', import.meta.url);
const files = (await readdir(folder)).filter((file) => file.endsWith('.ts'));
// A command starts without loading the others' libraries.
const asked = files.filter((file) => file === `${process.argv[2]}.ts`);

for (const file of asked.length > 0 ? asked : files) {
  const command: { register(program: Command): void } = await import(new URL(file, folder).href);
  command.register(program);
}

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
