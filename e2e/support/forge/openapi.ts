// GitHub's published OpenAPI description. An operation's schemas are compiled when it is first used.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';

// oxlint-disable-next-line typescript/no-explicit-any
export type Json = any;

const FILE = createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json');
const FILLERS = { uri: 'https://example.com/', email: 'a@example.com', 'date-time': '2026-01-01T00:00:00Z' };

let description: Json;
const ajv = new Ajv({
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  inlineRefs: false,
  code: { optimize: false },
});
addFormats(ajv);
const registered = new Set<string>();
const validators = new WeakMap();

function resolve(node: Json) {
  return node?.$ref
    ? node.$ref
        .slice(2)
        .split('/')
        .reduce((parent, key) => parent[key], description)
    : node;
}

/** OpenAPI 3.0's dialect as JSON Schema, with each component as a schema of its own. */
function translate(node: Json) {
  if (typeof node !== 'object' || node === null) return node;
  if (Array.isArray(node)) return node.map(translate);
  if (typeof node.$ref === 'string') {
    const name = node.$ref.split('/').at(-1);
    if (!registered.has(name)) {
      registered.add(name);
      ajv.addSchema(translate(resolve(node)), name);
    }
    return { $ref: name };
  }
  const { nullable, example: _example, examples: _examples, discriminator, properties, ...rest } = node;
  const schema = Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, translate(value)]));
  if (properties)
    schema.properties = Object.fromEntries(Object.entries(properties).map(([key, value]) => [key, translate(value)]));
  const chosen = discriminator ? { anyOf: schema.oneOf } : schema;
  return nullable ? { anyOf: [{ type: 'null' }, chosen] } : chosen;
}

function problems(schema: Json, value: unknown, name: string) {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(translate(schema)));
  const validate = validators.get(schema);
  return validate(value) ? [] : [ajv.errorsText(validate.errors, { dataVar: name })];
}

/** Fills in the required fields that a reply leaves out. A field that the schema lacks is an error. */
function complete(reference: Json, value: Json) {
  const schema = resolve(reference);
  if (value === null || (value === undefined && schema.nullable)) return null;
  const variants = schema.oneOf ?? schema.anyOf ?? schema.allOf;
  if (variants && !schema.properties) {
    const isFit = (variant) => (resolve(variant).type === 'object') === (typeof value === 'object');
    return complete(variants.find(isFit) ?? variants[0], value);
  }
  if (schema.type === 'array') return (value ?? []).map((item) => complete(schema.items, item));
  if (schema.properties) {
    const keys = [...new Set([...(schema.required ?? []), ...Object.keys(value ?? {})])];
    return Object.fromEntries(
      keys.map((key) => {
        if (!schema.properties[key]) throw new Error(`${schema.title ?? 'The reply'} has no field ${key}`);
        return [key, complete(schema.properties[key], value?.[key])];
      }),
    );
  }
  const fillers = { string: FILLERS[schema.format] ?? '', boolean: false, object: {} };
  return value ?? schema.enum?.[0] ?? fillers[schema.type] ?? 0;
}

export class Operation {
  readonly #definition: Json;

  /** `route` is such as `GET /user`. */
  constructor(route: string) {
    description ??= JSON.parse(readFileSync(FILE, 'utf8'));
    const [method, path] = route.split(' ');
    this.#definition = description.paths[path]?.[method.toLowerCase()];
    if (!this.#definition) throw new Error(`GitHub has no ${route}`);
  }

  checkRequest(values: Record<string, string>, body: Json) {
    const parameters = (this.#definition.parameters ?? []).map(resolve);
    const found = parameters
      .filter(({ name, required }) => required && !(name in values))
      .map(({ name }) => `${name} is missing`);
    for (const [name, text] of Object.entries(values)) {
      const schema = resolve(parameters.find((parameter) => parameter.name === name)?.schema);
      if (schema) found.push(...problems(schema, schema.type === 'integer' ? Number(text) : text, name));
      else found.push(`${name} is not a parameter`);
    }
    const { content, required } = this.#definition.requestBody ?? {};
    const schema = resolve(content?.['application/json'].schema);
    if (body === undefined) return required ? [...found, 'the body is missing'] : found;
    const unknown = Object.keys(body).filter((key) => !schema?.properties[key]);
    return [
      ...found,
      ...unknown.map((key) => `${key} is not in the body's schema`),
      ...(schema ? problems(schema, body, 'body') : []),
    ];
  }

  /** The whole reply. Throws unless it is one that the description allows. */
  reply(status: number, partial: Json) {
    const response = resolve(this.#definition.responses[status]);
    if (!response) throw new Error(`${status} is not one of its statuses`);
    const schema = response.content?.['application/json']?.schema;
    if (!schema) return undefined;
    const whole = complete(schema, partial);
    const [problem] = problems(schema, whole, 'reply');
    if (problem) throw new Error(problem);
    return whole;
  }
}
