import { expose } from 'comlink';
import { BakeWorker } from '../../bake/worker.ts';

expose(new BakeWorker());
