// Commands whose effect leaves the lane and cannot be undone. They are the human floor.
import { isLocalAddress, requestOf } from './requests.ts';
import { type Invocation, operands, valuesOf } from './words.ts';
import { PACKAGE_VALUED } from './wrappers.ts';

export interface Surroundings {
  /** Whether the lane has services of its own, which a database command then reaches by default. */
  hasServices: boolean;
}

const PUBLISHES = 'publishes a package or an image';
const DEPLOYS = 'changes deployed infrastructure';
const RELEASES = 'makes or changes a release';
const CREDENTIALS = 'changes credentials';
const FORGE_WRITE = 'writes to the forge';
const SHARED_DATABASE = 'changes a database that may be shared';

/** The programs, what their operands start with, and the effect. */
const RULES: [programs: string, operands: RegExp, effect: string][] = [
  [
    'npm pnpm yarn bun',
    /^(npm )?(publish|unpublish|deprecate|dist-tag (add|rm)|owner (add|rm)|access (set|grant|revoke))( |$)/,
    PUBLISHES,
  ],
  ['npm pnpm yarn', /^(token (create|revoke)|login|adduser)( |$)/, CREDENTIALS],
  [
    'npm pnpm yarn bun',
    /^(run(-script)? )?(deploy(:\S+|-(prod|stag)\w*)?|release|publish(:\S+)?)( |$)/,
    'runs a script that deploys or releases',
  ],
  [
    'make just task rake',
    /(^| )(deploy([-_:](prod|stag|live|all)\w*)?|publish)( |$)/,
    'runs a target that deploys or publishes',
  ],
  ['cargo', /^(publish|yank|owner|login)( |$)/, PUBLISHES],
  ['poetry uv flit hatch pdm lerna changeset vsce ovsx deno jsr', /^publish( |$)/, PUBLISHES],
  ['twine', /^upload( |$)/, PUBLISHES],
  ['gem', /^(push|yank)( |$)/, PUBLISHES],
  ['dotnet nuget', /^(nuget )?push( |$)/, PUBLISHES],
  ['mvn mvnw', /(^| )(deploy|release:perform)( |$)/, PUBLISHES],
  ['gradle gradlew', /(^| |:)publish(?!ToMavenLocal)\w*( |$)/, PUBLISHES],
  ['docker podman', /^((image|manifest|compose) )?push( |$)/, PUBLISHES],
  ['semantic-release release-it', /^/, RELEASES],
  ['goreleaser', /^(release|$)/, RELEASES],
  ['gh glab', /^release (create|delete|delete-asset|edit|upload)( |$)/, RELEASES],
  [
    'gh glab',
    /^((secret|variable) (set|delete|remove)|(ssh-key|gpg-key|repo deploy-key) (add|delete)|auth (login|logout|refresh))( |$)/,
    CREDENTIALS,
  ],
  [
    'gh glab',
    /^(workflow (run|enable|disable)|run (rerun|cancel|delete)|ci run)( |$)/,
    'starts or changes a CI workflow',
  ],
  [
    'gh glab',
    /^(pr|mr|issue|repo|gist|label) (create|close|reopen|comment|edit|review|ready|delete|archive|rename|transfer|fork)( |$)/,
    FORGE_WRITE,
  ],
  [
    'terraform tofu terragrunt',
    /^(run-all )?(apply|destroy|import|taint|force-unlock|state (rm|mv|push))( |$)/,
    DEPLOYS,
  ],
  ['pulumi', /^(up|update|destroy)( |$)/, DEPLOYS],
  [
    'kubectl oc',
    /^(apply|create|delete|replace|patch|edit|scale|set|drain|cordon|taint|label|annotate|run|rollout (restart|undo))( |$)/,
    DEPLOYS,
  ],
  ['helm', /^(install|upgrade|uninstall|delete|rollback|push)( |$)/, DEPLOYS],
  [
    'cdk aws-cdk sam serverless sls sst fly flyctl firebase netlify wrangler railway kamal cap eb',
    /^(\S+ )?(deploy|destroy|remove|publish)( |$)/,
    DEPLOYS,
  ],
  ['vercel', /^((deploy|promote|rollback|remove|rm|env (add|rm))( |$)|$)/, DEPLOYS],
  ['ansible-playbook', /^/, DEPLOYS],
  ['fly flyctl wrangler', /^secrets? (set|unset|put|delete)( |$)/, CREDENTIALS],
  ['vault', /^(write|delete|kv (put|patch|delete|destroy))( |$)/, CREDENTIALS],
  ['heroku', /^(config:(un)?set|apps:destroy|pg:reset|releases:rollback|container:release)( |$)/, DEPLOYS],
  [
    'aws',
    /^(s3 (rm|rb|mb|mv|(cp|sync) \S+ s3:\S+)|\S+ (create|delete|put|update|terminate|run|deploy|attach|modify|rotate|stop)(-\S+)?)( |$)/,
    DEPLOYS,
  ],
  ['gcloud az', /^(\S+ ){1,3}(create|delete|deploy|update|add-iam-policy-binding)( |$)/, DEPLOYS],
  ['supabase', /^(db push|functions deploy|secrets set)( |$)/, DEPLOYS],
  ['prisma', /^migrate deploy( |$)/, SHARED_DATABASE],
  ['flyway liquibase', /^(migrate|clean|update|rollback|drop-all)( |$)/, SHARED_DATABASE],
];

/** Migration tools that work on a developer's own database, unless the command points them elsewhere. */
const LOCAL_BY_DEFAULT =
  /^(prisma (migrate (dev|reset)|db (push|execute|seed))|(rails|rake) db:|(manage\.py|django-admin) (migrate|flush)|alembic (up|down)grade|knex migrate|sequelize(-cli)? db:|drizzle-kit (push|migrate)|(goose|dbmate|migrate|sqlx|diesel|typeorm) )/;
const DATABASE_CLIENTS = new Set(['psql', 'mysql', 'mariadb', 'mongosh', 'redis-cli', 'dropdb', 'pg_restore']);
const READS_ONLY = /^\s*(select|show|explain|describe|\\[dl])[^;]*;?\s*$/i;

const VALUED = [
  ...PACKAGE_VALUED,
  '-n',
  '--namespace',
  '--context',
  '--kube-context',
  '--kubeconfig',
  '-R',
  '--repo',
  '--profile',
  '--region',
  '--project',
  '-pl',
];
const REHEARSAL = /^(--dry-?run(=(client|server|true))?|--help|--version|--check|--syntax-check|--snapshot)$/;

/** What the command does that cannot be undone, to follow "it". Null for ordinary work. */
export function irreversibleEffect(invocation: Invocation, surroundings: Surroundings): string | null {
  const { program, args } = invocation;
  if (args.some((arg) => REHEARSAL.test(arg)) || args.at(-1) === '-h') return null;
  if (valuesOf(args, '--endpoint-url').some(isLocalAddress)) return null;
  if (program === 'docker' && args.includes('--push')) return PUBLISHES;

  // pnpm's -w takes no value, and npm's does.
  const valued = program === 'pnpm' ? VALUED.filter((option) => option !== '-w') : VALUED;
  const words = operands(args, valued).join(' ');
  // An option that we do not know may take a value or not, so both readings are tried.
  const readings = [
    words,
    operands(
      args,
      args.filter((arg) => /^-[^=]+$/.test(arg) && arg !== '--'),
    ).join(' '),
  ];
  const effect = RULES.find(
    ([programs, start]) =>
      programs.split(' ').includes(program) && readings.some((reading) => start.test(reading.replace(/^\+\S+ /, ''))),
  )?.[2];
  if (effect === SHARED_DATABASE) {
    const target = databaseTarget(invocation);
    return target === 'remote' || (target === 'default' && !surroundings.hasServices) ? effect : null;
  }
  if (DATABASE_CLIENTS.has(program) || LOCAL_BY_DEFAULT.test(`${program} ${words}`)) {
    const queries = valuesOf(args, '-c', '--command', '-e', '--execute');
    const onlyReads = queries.length > 0 && queries.every((query) => READS_ONLY.test(query));
    return databaseTarget(invocation) === 'remote' && !onlyReads ? SHARED_DATABASE : null;
  }
  return effect ?? remoteWrite(invocation);
}

function databaseTarget({ args, variables }: Invocation): 'local' | 'remote' | 'default' {
  const settings = [...Object.entries(variables), ...args.map((arg) => arg.split('=', 2))].map(
    ([name = '', value = '']) => [name, value] as const,
  );
  if (args.some((arg) => /^\$\{?(PROD|STAG)\w*/.test(arg))) return 'remote';
  if (settings.some(([name, value]) => name.endsWith('_ENV') && /^(prod|stag)/i.test(value))) return 'remote';
  const addresses = [
    ...[...args, ...Object.values(variables)].flatMap(
      (word) => /(postgres(ql)?|mysql|mongodb(\+srv)?|rediss?):\/\/\S*/.exec(word)?.[0] ?? [],
    ),
    ...valuesOf(args, '-h', '--host'),
    ...settings.filter(([name]) => /^(PG|DB_|MYSQL_)HOST$/.test(name)).map(([, host]) => host),
  ];
  if (addresses.some((address) => !isLocalAddress(address) && !address.startsWith('$'))) return 'remote';
  return addresses.length > 0 || Object.values(variables).some((value) => /^(file|sqlite):/.test(value))
    ? 'local'
    : 'default';
}

/** An anonymous POST is more often a search than a write, and a false stop costs the user a night. */
function remoteWrite(invocation: Invocation): string | null {
  const request = requestOf(invocation);
  if (!request || request.isLocal || /^(https?:\/\/)?\$/.test(request.target)) return null;
  const { method, target, text, isSignedIn } = request;
  const postsChange = method === 'POST' && isSignedIn && (!target.endsWith('graphql') || /\bmutation\b/.test(text));
  return postsChange || ['PUT', 'PATCH', 'DELETE'].includes(method) ? 'writes to an outside service' : null;
}
