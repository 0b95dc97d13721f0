import { babylonStage } from '../stages/babylon.js';
import { show } from '../workloads/index.js';

window.ready = show(babylonStage);
