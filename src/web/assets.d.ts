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
