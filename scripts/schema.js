// Writes rules.schema.json, for editors, from the schema that the reader itself uses. That one sees a file
// after its options are put in, so here every value may also be `$option` or `{ by: option, … }`.
import { writeFileSync } from 'node:fs';
import * as z from 'zod/mini';

const REFERENCE = {
  type: 'string',
  pattern: '^[-+*/%()\\d\\s]*(\\$[A-Za-z]\\w*(-[A-Za-z]\\w*)*[-+*/%()\\d\\s]*)+$',
  description: "An option's setting, such as $size or $width*$height.",
};

const BY = { type: 'string', description: 'The option whose setting chooses among the other keys.' };

/** Moves a value's schema into `definitions`, so that the cases of a `by` can refer to it. */
function variable({ description, ...schema }, definitions) {
  const fixed = withVariableParts(schema, definitions);
  const key = JSON.stringify(fixed);
  if (!definitions.has(key)) definitions.set(key, `value${definitions.size}`);
  return { description, allOf: [{ $ref: `#/definitions/${definitions.get(key)}` }] };
}

function withVariableParts(schema, definitions) {
  const { anyOf, items, properties, additionalProperties } = schema;
  const result = { ...schema };
  if (anyOf) result.anyOf = anyOf.map((branch) => withVariableParts(branch, definitions));
  if (items) result.items = variable(items, definitions);
  if (additionalProperties) result.additionalProperties = variable(additionalProperties, definitions);
  if (properties) {
    const entries = Object.entries(properties).map(([key, part]) => [key, variable(part, definitions)]);
    result.properties = Object.fromEntries(entries);
  }
  return result;
}

function definitionOf(fixed, name) {
  const cases = {
    type: 'object',
    required: ['by'],
    properties: { by: BY },
    additionalProperties: { anyOf: [{ $ref: `#/definitions/${name}` }, { type: 'null' }] },
  };
  return { anyOf: [fixed, { $ref: '#/definitions/reference' }, cases] };
}

/** It reads the built library. */
export async function writeSchema() {
  const { headSchema, rulesSchema } = await import('../dist/lib/rules/language/schema.js');
  const [head, whole] = [headSchema, rulesSchema].map((schema) =>
    z.toJSONSchema(schema, { target: 'draft-7' }),
  );
  const definitions = new Map();
  const body = Object.entries(whole.properties).filter(([key]) => !(key in head.properties));
  const { properties } = withVariableParts({ properties: Object.fromEntries(body) }, definitions);
  const values = [...definitions].map(([fixed, name]) => [name, definitionOf(JSON.parse(fixed), name)]);
  const schema = {
    $schema: whole.$schema,
    title: 'Retrosolve rules file',
    ...whole,
    properties: { ...head.properties, ...properties },
    definitions: { reference: REFERENCE, ...Object.fromEntries(values) },
  };
  writeFileSync('rules.schema.json', `${JSON.stringify(schema, null, 2)}\n`);
}
