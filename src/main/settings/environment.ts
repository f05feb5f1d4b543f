// The tools and services that a repository declares, and how a lane gets them.
import which from 'which';
import { parse } from 'yaml';
import { z } from 'zod';
import type { Services } from '#shared/config';

export interface Files {
  has: (name: string) => boolean;
  read: (name: string) => string;
}

export interface Environment {
  /** Runs a line with the repository's own tools. */
  wrap: (line: string) => string;
  /** Fetches those tools. */
  install?: string;
  services?: Services;
  /** Each is a sentence. */
  found: string[];
  suggestions: string[];
}

const MANAGERS = [
  { program: 'devenv', files: ['devenv.nix'], prefix: 'devenv shell --' },
  {
    program: 'mise',
    files: ['mise.toml', '.mise.toml', '.config/mise.toml', '.tool-versions'],
    prefix: 'mise exec --',
    // A lane has a home of its own, in which nothing is trusted yet.
    install: 'mise trust && mise install',
  },
];
const OTHER_PINS = ['.nvmrc', '.node-version', '.python-version', 'rust-toolchain.toml', 'go.mod', 'flake.nix'];
const COMPOSE_FILES = ['compose.yaml', 'compose.yml', 'docker-compose.yaml', 'docker-compose.yml'];
const DATABASE_CLIENT = /"pg"|"postgres"|psycopg|asyncpg|jackc\/pgx|lib\/pq/;

const portSchema = z.union([
  z.string().transform((port) => port.replace(/:?[^:}]*$/, '')),
  z.object({ published: z.string().default('') }).transform(({ published }) => published),
]);
const composeSchema = z.object({
  services: z.record(
    z.string().regex(/^\w[\w.-]*$/),
    z.object({
      build: z.unknown().optional(),
      profiles: z.unknown().optional(),
      container_name: z.string().optional(),
      /** The host's side of each. */
      ports: z.array(portSchema).default([]),
    }),
  ),
});

export function findEnvironment(files: Files): Environment {
  const tools = findTools(files);
  const { services, found, suggestions } = findServices(files);
  return { ...tools, services, found: [...tools.found, ...found], suggestions: [...tools.suggestions, ...suggestions] };
}

function findTools({ has }: Files): Environment {
  const plain = { wrap: (line: string): string => line, found: [], suggestions: [] };
  const declared = MANAGERS.flatMap((manager) => manager.files.filter(has).map((file) => ({ ...manager, file })));
  const usable = declared.find(({ program }) => which.sync(program, { nothrow: true }));
  if (usable) {
    const { program, prefix, install, file } = usable;
    const wrap = (line: string): string => line.replaceAll(/(^| && )/g, `$1${prefix} `);
    return { ...plain, wrap, install, found: [`${file} pins its tools, with ${program}.`] };
  }
  if (declared[0]) {
    const { file, program } = declared[0];
    return {
      ...plain,
      found: [`${file} pins its tools, but ${program} is not installed, so lanes use those on PATH.`],
    };
  }
  const pin =
    'Nothing pins its tools’ versions, so lanes use those on PATH. A mise.toml is the lightest way to pin them.';
  return { ...plain, suggestions: OTHER_PINS.some(has) ? [] : [pin] };
}

function findServices({ has, read }: Files): Pick<Environment, 'services' | 'found' | 'suggestions'> {
  const file = COMPOSE_FILES.find(has);
  if (!file) {
    const usesDatabase = DATABASE_CLIENT.test(
      ['package.json', 'pyproject.toml', 'requirements.txt', 'go.mod'].map(read).join(),
    );
    const lightest =
      'It uses PostgreSQL. If its tests need one, the lightest is one in memory, such as PGlite; next, a native server under `services`.';
    return { found: [], suggestions: usesDatabase ? [lightest] : [] };
  }
  // One that is built is the app itself, which a lane runs from its own files.
  const backing = Object.entries(parseCompose(read(file))).filter(([, { build, profiles }]) => !build && !profiles);
  if (backing.length === 0) return { found: [], suggestions: [] };
  const names = backing.map(([name]) => name);
  const found = [`${file} defines ${names.join(', ')}.`];

  const [port, ...otherPorts] = backing.flatMap(([, { ports }]) => ports).filter(Boolean);
  const variable = /\$\{?(\w+)/.exec(port ?? '')?.[1];
  if (!variable || otherPorts.length > 0 || backing.some(([, service]) => service.container_name)) {
    const remedy =
      'Publish one port, from a variable such as ${DB_PORT:-5432}, and name no container; or set `services`.';
    return { found, suggestions: [`Lanes could not each start ${file} and reach it. ${remedy}`] };
  }
  if (!which.sync('docker', { nothrow: true }))
    return { found, suggestions: ['Install Docker to give each lane its own.'] };
  const up = `docker compose up --detach --wait ${names.join(' ')}`;
  const env = variable === 'ESPALIER_PORT' ? {} : { [variable]: '${ESPALIER_PORT}' };
  return { services: { up, down: 'docker compose down --volumes', env }, found, suggestions: [] };
}

function parseCompose(source: string): z.output<typeof composeSchema>['services'] {
  try {
    return composeSchema.parse(parse(source, { schema: 'failsafe', merge: true, logLevel: 'error' })).services;
  } catch {
    return {};
  }
}
