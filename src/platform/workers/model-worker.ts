import { expose } from 'comlink';
import { modelJobs } from '../../core/model/jobs.ts';

expose(modelJobs);
