/**
 * Sends all that this thread logs to standard error. The command line writes its results without `console`, so
 * whatever passes through there comes from a user's module, and must not mix with them.
 */
export function divertConsole(): void {
  const methods = console as unknown as Record<string, (...args: unknown[]) => void>;
  const { Console } = globalThis.console;
  // Made on first use, since setting up standard error would slow every start.
  let diverted: typeof methods | undefined;
  for (const name of Object.keys(Console.prototype)) {
    methods[name] = (...args) => {
      diverted ??= new Console(process.stderr) as unknown as typeof methods;
      diverted[name](...args);
    };
  }
}
