// Builds the package. `node scripts/build.js STEP...` runs only the named steps.
import { rmSync } from 'node:fs';
import { bundleCommandLine } from './bundle.js';
import { compileKernels } from './kernels.js';
import { embedRules } from './rules.js';
import { bundleSatSolver } from './sat.js';
import { writeSchema } from './schema.js';
import { runTool } from './tool.js';
import { buildExplorer } from './web.js';

const steps = {
  kernels: compileKernels,
  rules: embedRules,
  library() {
    rmSync('dist/lib', { recursive: true, force: true });
    runTool('typescript', 'tsc', ['--project', 'tsconfig.library.json']);
  },
  schema: writeSchema,
  sat: bundleSatSolver,
  cli: bundleCommandLine,
  web: buildExplorer,
};

const named = process.argv.slice(2);
for (const [name, step] of Object.entries(steps)) {
  if (named.length === 0 || named.includes(name)) await step();
}
