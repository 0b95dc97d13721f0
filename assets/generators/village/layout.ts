export { paved, trodden } from './streets.ts';
