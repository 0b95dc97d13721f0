import { playCanvasStage } from '../stages/playcanvas.js';
import { show } from '../workloads/index.js';

window.ready = show(playCanvasStage);
