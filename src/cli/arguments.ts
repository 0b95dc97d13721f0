import { InvalidArgumentError } from 'commander';

/** A parser for an option's value. */
export function wholeNumber(low: number, high: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${low} to ${high}.`);
  };
}

/** A level's name, also from its file's name or path, as a shell completes them. */
export function bareLevelName(text: string): string {
  return text.replace(/^(.*[/\\])?levels[/\\]|\.json$/gi, '');
}
