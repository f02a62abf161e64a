import { servePool, type WorkerSetup } from '../../wasm/thread-pool.ts';

addEventListener('message', ({ data }: MessageEvent<WorkerSetup>) => servePool(data));
