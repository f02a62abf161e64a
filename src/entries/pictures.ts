// The entry `retrosolve/pictures`: boards and charts as SVG.
export { positionPicture } from '../pictures/board.ts';
export { classGraphPicture } from '../pictures/class-graph.ts';
export { probePicture } from '../pictures/probe-picture.ts';
export { traceChart, depthChart, valueChart } from '../pictures/result-charts.ts';
export { sheetPicture } from '../pictures/sheet.ts';
export { stableRulePicture } from '../pictures/stable-rule.ts';
export { toSvg, type Picture } from '../pictures/svg.ts';
export { sweepPicture } from '../pictures/sweep-picture.ts';
export { estimatePicture } from '../pictures/estimate-charts.ts';
