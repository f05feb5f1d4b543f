// Linear publishes no schema package, but its SDK's types are generated from the schema. This turns them back into one.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as graphql from 'graphql';

const FOLDER = join(import.meta.dirname, '../../../node_modules/@linear/sdk/dist');
const SCALARS = {
  ID: graphql.GraphQLID,
  String: graphql.GraphQLString,
  Boolean: graphql.GraphQLBoolean,
  Int: graphql.GraphQLInt,
  Float: graphql.GraphQLFloat,
};

/** `objects` are the object types that can be selected from. The fields that lead to any other are left out. */
export function readLinearSchema(objects: string[]) {
  const file = readdirSync(FOLDER).find((name) => /^index-.*\.d\.mts$/.test(name));
  const source = readFileSync(join(FOLDER, file), 'utf8');
  const declarations = source.matchAll(/^(?:type (\w+) = (?:\w+ & )*|declare enum (\w+) )\{\n([^]*?)^\}/gm);
  const bodies = new Map(declarations.map(([, type, name, body]) => [type ?? name, { body, isEnum: !type }]));
  const types = new Map<string, unknown>(Object.entries(SCALARS));

  const fieldsOf = (name: string, isInput: boolean) => {
    const lines = (bodies.get(name)?.body ?? '').matchAll(/^ {2}(?!__)(\w+)(\??): (.+);$/gm);
    const entries = [...lines].flatMap(([, field, optional, written]) => {
      const type = typeOf(written, isInput);
      if (!type) return [];
      const args = isInput ? undefined : fieldsOf(`${name}${field[0].toUpperCase()}${field.slice(1)}Args`, true);
      return [[field, { type: optional ? graphql.getNullableType(type) : type, args }]];
    });
    return Object.fromEntries(entries);
  };

  const create = (name: string, isInput: boolean) => {
    const { body, isEnum } = bodies.get(name) ?? {};
    if (isEnum) {
      const values = Object.fromEntries(body.matchAll(/= "(\w+)"/g).map(([, value]) => [value, {}]));
      return new graphql.GraphQLEnumType({ name, values });
    }
    if (isInput) return new graphql.GraphQLInputObjectType({ name, fields: () => fieldsOf(name, true) });
    return objects.includes(name) ? new graphql.GraphQLObjectType({ name, fields: () => fieldsOf(name, false) }) : null;
  };

  const typeOf = (written: string, isInput: boolean) => {
    const [, wrapper, inner] = /^(Maybe|InputMaybe|Array)<(.+)>$/.exec(written) ?? [];
    if (wrapper) {
      const type = typeOf(inner, isInput);
      return type && (wrapper === 'Array' ? new graphql.GraphQLNonNull(new graphql.GraphQLList(type)) : type.ofType);
    }
    const scalar = /^Scalars\["(\w+)"\]$/.exec(written)?.[1];
    const name = scalar ?? written;
    if (!types.has(name)) types.set(name, scalar ? new graphql.GraphQLScalarType({ name }) : create(name, isInput));
    return types.get(name) && new graphql.GraphQLNonNull(types.get(name));
  };

  return new graphql.GraphQLSchema({ query: typeOf('Query', false).ofType, assumeValid: true });
}
