// Compiles each NAME/kernel/index.ts under src/ into two files of src/generated/. NAME-kernel.ts has the binaries as text,
// so the library needs no loader for assets in Node, a bundler or a browser. NAME-layout.ts says how to talk to them.
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import asc from 'assemblyscript/asc';
import { describeKernel } from './kernel-layout.js';

const FLAGS =
  '-O3 --noAssert --runtime stub --importMemory --noExportMemory --use abort= --initialMemory 1 --disableWarning 112 --disableWarning 201';

/** TypeScript allows no decorator on a function, so kernels put it in a comment and the usual tools can read them. */
function readSource(file, folder) {
  const path = join(folder, file);
  return existsSync(path) ? readFileSync(path, 'utf8').replace(/^\/\/ @inline$/gm, '@inline') : null;
}

async function compile(folder, memoryFlags) {
  let binary;
  let layout;
  class Describe {
    afterCompile(module) {
      layout = describeKernel(this.program, module);
    }
  }
  const args = [
    `${folder}/kernel/index.ts`,
    '--outFile',
    'kernel.wasm',
    ...`${FLAGS} ${memoryFlags}`.split(' '),
  ];
  const { error } = await asc.main(args, {
    stderr: process.stderr,
    transforms: [Describe],
    readFile: readSource,
    writeFile: (_, contents) => void (binary = contents),
  });
  if (error) throw error;
  return { binary: Buffer.from(binary).toString('base64'), layout };
}

export async function compileKernels() {
  mkdirSync('src/generated', { recursive: true });
  const folders = [
    ...readdirSync('src/engines').map((name) => `src/engines/${name}`),
    'src/search',
    'src/search/margins',
  ];
  for (const folder of folders.filter((one) => existsSync(`${one}/kernel`))) {
    // A page without cross-origin isolation cannot share memory, so there are two builds.
    const unshared = await compile(folder, '--enable simd');
    const shared = await compile(folder, '--enable simd,threads --sharedMemory --maximumMemory 65536');
    const binaries = { unshared: unshared.binary, shared: shared.binary };
    const stem = `src/generated/${folder.replace(/^src\/(engines\/)?/, '').replaceAll('/', '-')}`;
    writeFileSync(`${stem}-kernel.ts`, `export const binaries = ${JSON.stringify(binaries)};\n`);
    writeFileSync(`${stem}-layout.ts`, shared.layout);
  }
}
