import { Arena } from './arena.ts';
import { instantiate, sharesMemory, ThreadPool, type Threads } from './thread-pool.ts';

/** The two builds of an embedded kernel, in base 64. A page without cross-origin isolation cannot share memory. */
export interface KernelBinaries {
  readonly shared: string;
  readonly unshared: string;
}

async function compile(base64: string): Promise<WebAssembly.Module> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return WebAssembly.compile(bytes);
}

/**
 * An arena with a module that works on it, and a pool of threads to run that module. `Exports` lists the module's
 * functions. Each thread has its own copy of the module's globals.
 */
export class Kernel<Exports> extends Arena {
  /** For calls on this thread alone. */
  readonly exports: Exports;
  readonly pool: ThreadPool<keyof Exports & string>;

  private constructor(
    module: WebAssembly.Module,
    threads: Threads,
    rules: WebAssembly.Module | undefined,
    shared: boolean,
  ) {
    super(shared);
    const linked = { module, rules, memory: this.memory };
    const instance = instantiate(linked);
    this.exports = instance.exports as Exports;
    this.pool = new ThreadPool(linked, instance, threads);
  }

  /**
   * `rules` is the module compiled from a game's rules. It must declare a shared memory if, and only if, this kernel has
   * one.
   */
  static async open<Exports>(
    binaries: KernelBinaries,
    threads: Threads,
    rules?: WebAssembly.Module,
    shared = sharesMemory(threads),
  ): Promise<Kernel<Exports>> {
    return new Kernel(await compile(shared ? binaries.shared : binaries.unshared), threads, rules, shared);
  }
}
