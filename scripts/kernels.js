// Compiles each NAME/kernel/index.ts under src/ into src/generated/NAME-kernel.ts. The binaries are embedded as
// text, so the library needs no loader for assets in Node, a bundler or a browser.
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import asc from 'assemblyscript/asc';

const FLAGS =
  '-O3 --noAssert --runtime stub --importMemory --noExportMemory --use abort= --initialMemory 1 --disableWarning 112 --disableWarning 201';

/** TypeScript allows no decorator on a function, so kernels put it in a comment and the usual tools can read them. */
function readSource(file, folder) {
  const path = join(folder, file);
  return existsSync(path) ? readFileSync(path, 'utf8').replace(/^\/\/ @inline$/gm, '@inline') : null;
}

async function compile(folder, memoryFlags) {
  let binary;
  const args = [
    `${folder}/kernel/index.ts`,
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
  const folders = [...readdirSync('src/engines').map((name) => `src/engines/${name}`), 'src/search'];
  for (const folder of folders.filter((one) => existsSync(`${one}/kernel`))) {
    // A page without cross-origin isolation cannot share memory, so there are two builds.
    const binaries = {
      unshared: await compile(folder, '--enable simd'),
      shared: await compile(folder, '--enable simd,threads --sharedMemory --maximumMemory 65536'),
    };
    writeFileSync(
      `src/generated/${basename(folder)}-kernel.ts`,
      `export const binaries = ${JSON.stringify(binaries)};\n`,
    );
  }
}
