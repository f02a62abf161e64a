import { workerData } from 'node:worker_threads';
import { servePool, type WorkerSetup } from '../../wasm/thread-pool.ts';

servePool(workerData as WorkerSetup);
