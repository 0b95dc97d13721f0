import { threeStage } from '../stages/three.js';
import { show } from '../workloads/index.js';

window.ready = show(threeStage);
