import type { Dropped } from './tools/dropped.ts';

/** A drop's files and folders. They can be asked for only during the drop. */
export const itemsOf = ({ items }: DataTransfer): Dropped[] =>
  [...items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []);
