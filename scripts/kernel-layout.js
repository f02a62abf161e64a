// Describes a compiled kernel for TypeScript: its structs, its constants and its functions. The AssemblyScript source is
// thus their only description, and the offsets are the ones that the compiler chose.
import { ElementKind, SourceKind } from 'assemblyscript';
import binaryen from 'assemblyscript/binaryen';

const WORD_BYTES = 4;

function describeStruct(program, prototype) {
  const { members, nextMemoryOffset: bytes } = program.resolver.resolveClass(prototype, null);
  const fields = [...members.values()].flatMap(({ instance }) => (instance?.isField ? [instance] : []));
  for (const { name, type } of fields) {
    if (type.byteSize < WORD_BYTES) throw new Error(`${prototype.name}.${name} is narrower than a word.`);
  }
  const words = Object.fromEntries(fields.map(({ name, memoryOffset }) => [name, memoryOffset / WORD_BYTES]));
  return `export const ${prototype.name} = ${JSON.stringify({ bytes, words })} as const;`;
}

/** Undefined unless the global is an integer of up to 32 bits whose value the compiler has worked out. */
function describeConstant(module, { name, internalName, type }) {
  const global = module.getGlobal(internalName);
  if (!global || !type.isIntegerValue || type.byteSize > WORD_BYTES) return undefined;
  const { mutable, init } = binaryen.getGlobalInfo(global);
  if (mutable) return undefined;
  const { value } = binaryen.getExpressionInfo(init);
  return `export const ${name}: number = ${type.isUnsignedIntegerValue ? value >>> 0 : value};`;
}

function describeFunction([name, { functionTypeNode }]) {
  const parameters = functionTypeNode.parameters.map((parameter) => `${parameter.name.text}: number`);
  const result = functionTypeNode.returnType.range.toString() === 'void' ? 'void' : 'number';
  return `  ${name}(${parameters.join(', ')}): ${result};`;
}

/** The text of a module with each class and integer constant that a file of the kernel exports, and the type `Exports`. */
export function describeKernel(program, module) {
  const files = [...program.filesByName.values()].filter(({ name }) => name.startsWith('src/'));
  const exported = [...new Set(files.flatMap((file) => [...(file.exports?.values() ?? [])]))];
  const entry = files.find(({ source }) => source.sourceKind === SourceKind.UserEntry);
  return [
    ...exported
      .filter(({ kind }) => kind === ElementKind.ClassPrototype)
      .map((prototype) => describeStruct(program, prototype)),
    ...exported
      .filter(({ kind }) => kind === ElementKind.Global)
      .flatMap((global) => describeConstant(module, global) ?? []),
    'export interface Exports {',
    ...[...entry.exports]
      .filter(([, { kind }]) => kind === ElementKind.FunctionPrototype)
      .map(describeFunction),
    '}\n',
  ].join('\n');
}
