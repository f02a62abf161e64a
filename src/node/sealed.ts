// Whether a module's rules can depend on anything but its code.
//
// JavaScript reaches the world only through its imports and through the global names that it uses without declaring
// them. The compiler knows both exactly, however they are aliased or taken apart later. A module is sealed if all of
// them are among those listed here, so whatever these lists do not know counts as outside.
import { transform } from 'esbuild';

/** The globals that give the same results in every process. `console` is only written to. */
const PURE_GLOBALS = new Set(
  `undefined NaN Infinity Object Array Boolean Number BigInt String Symbol RegExp JSON Math Reflect Proxy Promise Iterator
  Map Set WeakMap WeakSet ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array
  Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array Error AggregateError RangeError ReferenceError
  SyntaxError TypeError isFinite isNaN parseFloat parseInt encodeURI encodeURIComponent decodeURI decodeURIComponent
  atob btoa structuredClone TextEncoder TextDecoder Buffer console`.split(/\s+/),
);

/** Keywords, which esbuild refuses as names to replace. */
const RESERVED_WORDS = new Set(
  `await break case catch class const continue debugger default delete do else enum export extends false finally for
  function if implements import in instanceof interface let new null package private protected public return static super
  switch this throw true try typeof var void while with yield`.split(/\s+/),
);

/** Assertions, and the entries of this library that read no file and no server. */
const PURE_IMPORT =
  /^(node:)?assert(\/strict)?$|^file:.*\/lib\/(index|entries\/(analysis|chess|pictures|rules|search|studies))\.js$/;

// Those globals have three members that lead outside: `Math.random`, the methods that follow the locale, and the
// `constructor` of a function, which compiles code that sees every global.
const OUTSIDE_MEMBERS = /^(random|localeCompare|toLocale\w+)$/;
const CONSTRUCTOR = /(?<!\bthis)\.constructor\b|["'`]constructor["'`]|\bconstructor:/;
const COMPUTED_FROM_MATH = /\bMath\[/;

const MARK = '__retrosolve_outside__';

/** `code` is a bundle, and `imports` are what it leaves to be imported when it runs. */
export async function isSealed(code: string, imports: readonly string[]): Promise<boolean> {
  if (!imports.every((path) => PURE_IMPORT.test(path))) return false;
  // The compiler replaces a word only where it is a name that nothing declares.
  const words = new Set(code.match(/(?<![\w$])[A-Za-z_$][\w$]*/g));
  const names = [...words].filter((word) => !RESERVED_WORDS.has(word) && !PURE_GLOBALS.has(word));
  const { code: marked, mangleCache } = await transform(code, {
    format: 'esm',
    define: Object.fromEntries([...names, 'import.meta'].map((name) => [name, MARK])),
    minifyWhitespace: true,
    legalComments: 'none',
    // Renaming members is the one way to have the compiler list those that are used.
    mangleProps: OUTSIDE_MEMBERS,
    mangleQuoted: true,
    mangleCache: {},
    logLevel: 'silent',
  });
  const usesMember = Object.keys(mangleCache).some((member) => member !== 'random' || words.has('Math'));
  const importsLater = /(?<![\w$.])import\((?!"[^"]*"\))/.test(marked);
  return !(
    marked.includes(MARK) ||
    importsLater ||
    usesMember ||
    CONSTRUCTOR.test(marked) ||
    COMPUTED_FROM_MATH.test(marked)
  );
}
