// Files whose change can have an effect outside the repository: CI, deployment, migrations, credentials.
import picomatch from 'picomatch';

const matcher = (globs: string[]): ((path: string) => boolean) => picomatch(globs, { dot: true, nocase: true });

const DATA = '{json,yaml,yml,toml,ini,xml,properties,enc}';

const KINDS: [kind: string, matches: (path: string) => boolean][] = [
  [
    'CI',
    matcher([
      '.github/{workflows,actions}/**',
      '.gitlab-ci*',
      '{.circleci,.buildkite,buildkite}/**',
      'Jenkinsfile',
      'azure-pipelines.yml',
    ]),
  ],
  [
    'deployment',
    matcher([
      '{deploy,deployment,k8s,helm,terraform,infra}/**',
      '**/*.{tf,tfvars}',
      '**/{fly.toml,wrangler.toml,serverless.yml,Procfile}',
      '**/{docker-,}compose.{prod,production}.{yml,yaml}',
      'config/**/{prod,production}{,.*,/**}',
    ]),
  ],
  // A folder of that name deep in the source is more often about something else, unless it holds numbered files.
  [
    'migration',
    matcher([
      '{,*/}migrations/**',
      '**/{prisma,db,database}/migrations/**',
      '**/migrations/[0-9]*{,/**}',
      '**/db/{migrate,migration}/**',
      '**/{migrations,drizzle}/**/*.sql',
      '**/alembic/versions/**',
    ]),
  ],
  ['environment', matcher(['**/*.env', '**/.env', '**/.env.*'])],
  ['credentials', matcher([`**/{,*[._-]}{secret,secrets,credentials}{,.*}.${DATA}`, '**/*.{pem,key,p12,pfx,jks}'])],
  [
    'monitoring',
    matcher([`**/{sentry,datadog,newrelic,prometheus,grafana,alertmanager,otel-collector}{,[._-]*}.${DATA}`]),
  ],
];

const isOrdinary = matcher([
  '**/*.{md,mdx,rst,txt}',
  '**/{test,tests,__tests__,spec,fixtures,testdata,docs,examples,locales,i18n}/**',
  '**/*.{test,spec}.*',
  '**/{,*.}{example,sample,template,dist,local,dev,development,test}.env',
  '**/*.{example,sample}{,.*}',
  '**/.env.template',
  '**/.env.{dist,local,dev,development,test}{,.*}',
]);

const COMMENTS: [files: RegExp, comment: RegExp][] = [
  [/\.sql$/, /^-- /],
  [/(\.([cm]?[jt]s|go|java|kts?|groovy|cs|rs|php|prisma)|Jenkinsfile)$/, /^\/\//],
];

/** What kind of floor path it is, or null. A glob is one only if it is aimed at them: `**` is not. */
export function floorKind(path: string): string | null {
  const kind = KINDS.find(([, matches]) => matches(path))?.[0] ?? null;
  // A workflow runs whatever it is called.
  return kind !== null && isOrdinary(path) && (kind !== 'CI' || path.endsWith('.md')) ? null : kind;
}

/** Whether a file's patch only adds comments and blank lines. */
export function onlyAddsComments(path: string, patch: string): boolean {
  const firstHunk = patch.search(/^@@/m);
  if (firstHunk === -1 || /^(new|deleted|old) (file )?mode/m.test(patch.slice(0, firstHunk))) return false;
  const changed = patch
    .slice(firstHunk)
    .split('\n')
    .filter((line) => /^[+-]/.test(line));
  const comment = COMMENTS.find(([files]) => files.test(path))?.[1] ?? /^#(?!!)/;
  return changed.every((line) => line.startsWith('+') && (line.trim() === '+' || comment.test(line.slice(1).trim())));
}

/** Whether a scope's glob is aimed at floor paths: at one itself, or at a folder that is known to hold them. */
export function floorKindOfScope(entry: string): string | null {
  const glob = entry.replace(/^\.\//, '').replace(/\/$/, '/**');
  const folder = /^(?:(?!src\/).*\/)?(prisma|db|database|supabase|drizzle|alembic|\.github)(?:\/\*\*)?$/.exec(
    glob,
  )?.[1];
  return floorKind(glob) ?? (folder ? (folder === '.github' ? 'CI' : 'migration') : null);
}
