import { InvalidArgumentError } from 'commander';

/** A parser for an option's value. */
export function wholeNumber(low: number, high: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${low} to ${high}.`);
  };
}
