/** What the plugin loads after the first frame, in one download. */
export { createCatalogue } from './catalogue.ts';
export { createInstances } from './instances.ts';
export { createPropPainter } from './painter.ts';
