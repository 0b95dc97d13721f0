/** `npm run assets [NAME...]`: runs each NAME/generate.ts beside this file, or all of them. */
import { existsSync, readdirSync } from 'node:fs';
import { Argument, program } from 'commander';

const entryOf = (name: string): URL => new URL(`${name}/generate.ts`, import.meta.url);

/** Others stand things on the terrain, and the level gathers what all the rest made. */
const turnOf = (name: string): number => (name === 'terrain' ? 0 : name === 'level' ? 2 : 1);

const generators = readdirSync(new URL('.', import.meta.url)).filter((name) => existsSync(entryOf(name)));

async function run(names: string[]): Promise<void> {
  const chosen = names.length > 0 ? names : generators;
  for (const name of chosen.toSorted((a, b) => turnOf(a) - turnOf(b))) {
    const started = performance.now();
    const { generate } = await import(entryOf(name).href);
    await generate();
    console.log(`${name}: ${((performance.now() - started) / 1000).toFixed(1)} s`);
  }
}

await program
  .name('npm run assets')
  .description('Makes the files in assets/ from their seeded generators')
  .addArgument(new Argument('[names...]', 'the generators to run; all when left out').choices(generators))
  .action(run)
  .parseAsync();
