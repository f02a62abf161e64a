import { Arena } from './arena.ts';
import { sharesMemory, ThreadPool, type Threads } from './thread-pool.ts';

/** The two builds of an embedded kernel, in base 64. A page without cross-origin isolation cannot share memory. */
export interface KernelBinaries {
  readonly shared: string;
  readonly unshared: string;
}

/**
 * A module that imports its memory as `env.memory`. One that is given as bytes or compiled must declare that memory
 * shared, with a maximum of 65,536 pages, exactly when `sharesMemory(threads)`.
 */
export type KernelCode = KernelBinaries | Uint8Array<ArrayBuffer> | WebAssembly.Module;

async function compile(code: KernelCode, shared: boolean): Promise<WebAssembly.Module> {
  if (code instanceof Uint8Array) return WebAssembly.compile(code as Uint8Array<ArrayBuffer>);
  if (!('unshared' in code)) return code;
  const text = atob(shared ? code.shared : code.unshared);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return WebAssembly.compile(bytes);
}

/**
 * An arena with a module that works on it, and a pool of threads to run that module. `Exports` lists the module's
 * functions. It must keep no state in globals, since each thread has its own copy of those.
 */
export class Kernel<Exports> extends Arena {
  /** For calls on this thread alone. */
  readonly exports: Exports;
  readonly pool: ThreadPool<keyof Exports & string>;

  private constructor(module: WebAssembly.Module, threads: Threads) {
    super(sharesMemory(threads));
    const instance = new WebAssembly.Instance(module, { env: { memory: this.memory } });
    this.exports = instance.exports as Exports;
    this.pool = new ThreadPool(module, instance, this.memory, threads);
  }

  static async open<Exports>(code: KernelCode, threads: Threads): Promise<Kernel<Exports>> {
    return new Kernel(await compile(code, sharesMemory(threads)), threads);
  }
}
