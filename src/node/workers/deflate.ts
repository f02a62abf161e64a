import { parentPort } from 'node:worker_threads';
import { runBlockJob, type BlockJob } from '../deflate.ts';

parentPort!.on('message', (jobs: BlockJob[]) => parentPort!.postMessage(jobs.map(runBlockJob)));
