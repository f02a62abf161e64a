// Compiles each src/engines/NAME/kernel/index.ts into src/generated/NAME-kernel.ts. The binaries are embedded as
// text, so the library needs no loader for assets in Node, a bundler or a browser.
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import asc from 'assemblyscript/asc';

const FLAGS =
  '-O3 --noAssert --runtime stub --importMemory --noExportMemory --use abort= --initialMemory 1 --disableWarning 112 --disableWarning 201';

/** TypeScript allows no decorator on a function, so kernels put it in a comment and the usual tools can read them. */
function readSource(file, folder) {
  const path = join(folder, file);
  return existsSync(path) ? readFileSync(path, 'utf8').replace(/^\/\/ @inline$/gm, '@inline') : null;
}

async function compile(name, memoryFlags) {
  let binary;
  const args = [
    `src/engines/${name}/kernel/index.ts`,
    '--outFile',
    'kernel.wasm',
    ...`${FLAGS} ${memoryFlags}`.split(' '),
  ];
  const { error } = await asc.main(args, {
    stderr: process.stderr,
    readFile: readSource,
    writeFile: (_, contents) => void (binary = contents),
  });
  if (error) throw error;
  return Buffer.from(binary).toString('base64');
}

export async function compileKernels() {
  mkdirSync('src/generated', { recursive: true });
  for (const name of readdirSync('src/engines').filter((one) => existsSync(`src/engines/${one}/kernel`))) {
    // A page without cross-origin isolation cannot share memory, so there are two builds.
    const binaries = {
      unshared: await compile(name, '--enable simd'),
      shared: await compile(name, '--enable simd,threads --sharedMemory --maximumMemory 65536'),
    };
    writeFileSync(
      `src/generated/${name}-kernel.ts`,
      `export const binaries = ${JSON.stringify(binaries)};\n`,
    );
  }
}
