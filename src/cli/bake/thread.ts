import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { BakeWorker } from '../../bake/worker.ts';

if (parentPort) expose(new BakeWorker(), nodeEndpoint(parentPort));
