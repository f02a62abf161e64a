declare module '*?worker&url' {
  const address: string;
  export default address;
}

declare module '*?raw' {
  const text: string;
  export default text;
}

declare module 'workerpool/src/worker.js' {
  export { worker as add, workerEmit as emit } from 'workerpool';
}

declare module 'workerpool/src/Pool.js' {
  import type { Pool, WorkerPoolOptions } from 'workerpool';
  const construct: new (script: string, options: WorkerPoolOptions) => Pool;
  export default construct;
}

declare module 'virtual:cards' {
  const cards: readonly import('./worker/cards.ts').Card[];
  export default cards;
}
