// The question in the DIMACS form that every SAT solver reads, and a solver's answer read back.
import { refuseFile, type Place } from '../../core/errors.ts';
import type { Digraph, VertexSet } from '../../graph/digraph.ts';
import { decodeText } from '../../text/decode.ts';
import { counted, formatCount, quoted } from '../../text/words.ts';
import { clausesAt } from './search/sat.ts';

/** A DIMACS file, a few lines at a time, since it can be longer than a string. Variable `v + 1` is vertex `v`. */
export function* dimacsLines(graph: Digraph, comments: Iterable<string> = []): Generator<string> {
  for (const comment of comments) yield `c ${comment.replace(/\p{Cc}/gu, ' ')}\n`;
  yield `p cnf ${graph.size} ${graph.size + graph.targets.length}\n`;
  for (let vertex = 0; vertex < graph.size; vertex++)
    yield clausesAt(graph, vertex).reduce((text, clause) => `${text}${clause.join(' ')} 0\n`, '');
}

const STATUS = /^(?:s\s+)?(sat|satisfiable|unsat|unsatisfiable|unknown|indet|indeterminate)$/i;
const [UNNAMED, FALSE, TRUE] = [0, 1, 2];

function checkStatus(status: string, place: Place): void {
  if (/^unsat/i.test(status))
    refuseFile('the solver says that there is no stable set, so there is no model to read or check.', place);
  if (!/^sat/i.test(status)) refuseFile('the solver did not finish, so there is no model to read.', place);
}

/** The words of a solver's output that should be literals, up to the 0 that ends them. */
function* literalsIn(text: string, file: string): Generator<[word: string, place: Place]> {
  // Where values are marked with "v", every other line is the solver's log.
  const isMarked = /^\s*v\s+-?\d/im.test(text);
  let hasEnded = false;
  for (const [index, line] of text.split('\n').entries()) {
    const content = line.trim();
    const status = STATUS.exec(content)?.[1];
    if (status) checkStatus(status, { file, line: index + 1 });
    if (/^p\s+cnf\b/.test(content))
      refuseFile("this is the problem, not a solver's answer to it.", { file, line: index + 1 });
    if (status || (isMarked ? !/^v\s/i.test(content) : /^(c\b|#)/i.test(content))) continue;
    for (const { 0: word, index: column } of line.matchAll(/[^\s,]+/g)) {
      if (/^v$/i.test(word)) continue;
      const place = { file, line: index + 1, column: column + 1 };
      if (hasEnded) refuseFile('the model has ended with 0, and more follows. Give one model.', place);
      if (word === '0') hasEnded = true;
      else yield [word, place];
    }
  }
}

/**
 * The set in a solver's answer: the `s` and `v` lines of the SAT competitions, MiniSat's result file, or
 * bare literals. Variables that it leaves out are false. Whether the set is stable is not checked here.
 */
export function readModel(contents: string, variables: number, file: string): VertexSet {
  const values = new Uint8Array(variables);
  for (const [word, place] of literalsIn(decodeText(contents).replaceAll('−', '-'), file)) {
    if (!/^[+-]?0*[1-9]\d*$/.test(word))
      refuseFile(`${quoted(word)} is not a literal, such as 7 or -7.`, place);
    const variable = Math.abs(Number(word));
    if (variable > variables) {
      const range = `this problem has ${counted(variables, 'variable')}, so there is no ${quoted(word)}`;
      refuseFile(`${range}. Use the game and the flags that wrote the DIMACS file.`, place);
    }
    const value = word.startsWith('-') ? FALSE : TRUE;
    if (values[variable - 1] !== UNNAMED && values[variable - 1] !== value)
      refuseFile(`variable ${formatCount(variable)} is both true and false.`, place);
    values[variable - 1] = value;
  }
  if (variables > 0 && values.every((value) => value === UNNAMED))
    refuseFile('there is no model here. Expected lines such as "v 1 -2 3 0".', { file });
  return values.map((value) => (value === TRUE ? 1 : 0));
}
