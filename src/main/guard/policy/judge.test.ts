import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeCommand } from './judge.ts';
import examples from './testing/commands.json' with { type: 'json' };

const DENIED = [
  '/usr/bin/git --no-pager -c color.ui=never --git-dir .git push',
  '"git" pu\\sh',
  'git -c alias.p=push p',
  'G=git; $G push',
  'command="git push"; eval $command',
  'echo $(git push)',
  'echo "done: `git merge topic`"',
  'cat <(git push)',
  'cat <<EOF\n$(git push)\nEOF',
  'bash <<EOF\ngit push\nEOF',
  "echo 'git push' | sh",
  "sh <<< 'git merge main'",
  'for remote in a b; do git push $remote; done',
  'ship() { git push; }; ship',
  "bash -euo pipefail -c 'git push'",
  "find . -name .git -execdir git push ';'",
  'echo origin | xargs -n 1 git push',
  "git submodule foreach --recursive 'git push'",
  "git rebase -x 'git push' main",
  'git subtree push --prefix dist origin pages',
  'git pull --rebase',
  'git push --dry-run',
  'gh -R acme/app pr merge 3',
  'gh pr --repo acme/app merge',
  'gh pr update-branch 3',
  'glab mr merge 3',
  'gh api repos/acme/app/merges -f base=main -f head=topic',
  'gh api --method=PATCH repos/acme/app/git/refs/heads/main -F force=true',
  'curl -sX PUT https://forge.example/repos/acme/app/pulls/3/merge',
  'npm publish && git push',
  "bash -euxo pipefail -c 'git push'",
  "echo 'git push' | sudo sh",
  'env bash <<EOF\ngit push\nEOF',
  'xargs --max-args 1 git push',
  'git --attr-source HEAD push',
  'curl -X PUT "$API/repos/acme/app/pulls/1/merge"',
  'curl -X PUT --url=https://forge.example/repos/acme/app/pulls/1/merge',
];

const ASKED = [
  'pnpm -r --filter web publish',
  'yarn npm publish',
  'yarn workspace web publish',
  'npm run deploy:production',
  'npx vercel@latest --prod',
  'cargo +nightly publish',
  'make -j 4 ENV=prod build deploy',
  'npm --access public publish',
  'docker compose -f stack.yml push',
  'kubectl -f app.yaml apply',
  'vercel --token x --prod',
  'npm run deploy-prod',
  'rails db:migrate RAILS_ENV=production',
  `psql "$PROD_DATABASE_URL" -c 'drop table users'`,
  'python -m twine upload dist/*',
  'docker buildx build --push .',
  'terraform -chdir=infra destroy',
  'kubectl -n prod --context live apply -f app.yaml',
  'helm upgrade app ./chart',
  'aws --profile live s3 sync dist s3://site',
  'gcloud run deploy app',
  'pnpm prisma migrate deploy',
  'RAILS_ENV=production bundle exec rails db:migrate',
  "psql -h db.example -c 'drop table users'",
  'gh workflow run ship.yml',
  'gh pr create --fill',
  'gh api -X DELETE repos/acme/app/releases/1',
  'curl -X DELETE https://service.example/items/1',
];

const ALLOWED = [
  'git commit -m "do not git push --force"',
  'git stash push -m wip',
  'git log --grep=push',
  'git branch --merged',
  'git merge-tree a b',
  'git push --help',
  'git lfs pull',
  'git -C push status',
  'command -v git push',
  '# git push\nls',
  "cat > deploy.sh <<'EOF'\n$(git push)\nnpm publish\nEOF",
  'node -e "console.log(\'git push\')"',
  'npm run build && npm test -- publish',
  'npm install semantic-release',
  'npm run release-notes',
  'npm view react dist-tags',
  'pnpm add -D vercel',
  'make release deploy-check',
  'mvn -pl deploy test',
  'npx prisma db push',
  'curl -X PUT "http://127.0.0.1:${ESPALIER_PORT:-3000}/items"',
  'curl -X PUT localhost:3000/links -d https://example.com',
  'aws --endpoint-url=http://localhost:4566 s3 mb s3://test',
  'cargo build --release',
  'gradle publishToMavenLocal',
  'docker compose up -d',
  'kubectl apply --dry-run=client -f app.yaml',
  'kubectl rollout status deploy/app',
  'helm template ./chart',
  'aws s3 cp s3://data/sample.csv .',
  'gcloud run services list',
  'npx prisma generate',
  'npx prisma migrate dev --name add-role',
  'DATABASE_URL=postgres://app@localhost:5433/app npx prisma migrate deploy',
  'DATABASE_URL=file:./test.db npx prisma db push',
  'python manage.py migrate',
  'bin/rails db:migrate',
  "psql -h 127.0.0.1 -p $ESPALIER_PORT -c 'drop table users'",
  "psql -h db.example -c 'select 1'",
  'gh pr view 3 --json mergeable',
  'gh api repos/acme/app/pulls/3/merge',
  "gh api graphql -f query='query { viewer { login } }'",
  'curl -X PUT http://localhost:$ESPALIER_PORT/accounts/merge',
  "curl -d 'q=tabs' https://docs.example/search",
  'echo "unclosed',
  '',
];

const decisionOf = (line: string) => judgeCommand(line).decision;
const quote = (line: string) => `'${line.replaceAll("'", String.raw`'\''`)}'`;

test.each(examples)('$decision: $command', ({ command, decision }) => expect(decisionOf(command)).toBe(decision));
test.each(DENIED)('denies %j', (line) => expect(decisionOf(line)).toBe('deny'));
test.each(ASKED)('asks for %j', (line) => expect(decisionOf(line)).toBe('ask'));
test.each(ALLOWED)('allows %j', (line) => expect(decisionOf(line)).toBe('allow'));

test('a denial says what to do instead', () => {
  expect(judgeCommand('git push').reason).toContain('Espalier commits');
  expect(judgeCommand('git merge main').reason).toContain('git show');
});

test("a lane's own services never ask, and another database still does", () => {
  const judge = (line: string) => judgeCommand(line, { hasServices: true }).decision;
  expect(judge('npx prisma migrate deploy')).toBe('allow');
  expect(judge('psql "$DATABASE_URL" -c "truncate users"')).toBe('allow');
  expect(judge('DATABASE_URL=postgres://db.example/app npx prisma migrate deploy')).toBe('ask');
  expect(judge('export DATABASE_URL="postgres://db.example/app"; npx prisma migrate deploy')).toBe('ask');
});

test('a line past the limits is denied', () => {
  expect(decisionOf(`${'echo $('.repeat(5000)}true${')'.repeat(5000)}`)).toBe('deny');
  expect(decisionOf(`${'env '.repeat(100)}true`)).toBe('deny');
  expect(decisionOf(`echo ${'a'.repeat(2_000_000)}`)).toBe('deny');
});

describe('for any line', () => {
  const options = { seed: 7, numRuns: 500 };
  const known = fc.constantFrom(...examples.filter(({ command }) => !command.includes('\n')));
  const wrap = fc.constantFrom<(line: string) => string>(
    (line) => `true && ${line}`,
    (line) => `ls; ${line} | cat`,
    (line) => `( ${line} )`,
    (line) => `echo "$( ${line} )"`,
    (line) => `if true; then ${line}; fi`,
    (line) => `sh -c ${quote(line)}`,
    (line) => `sudo -u app env A=1 timeout 5 bash -lc ${quote(line)}`,
    (line) => `eval ${quote(line)}`,
  );

  test('however it is wrapped, its ruling stays', () => {
    const property = fc.property(known, fc.array(wrap, { maxLength: 4 }), ({ command, decision }, wraps) => {
      expect(decisionOf(wraps.reduce((line, next) => next(line), command))).toBe(decision);
    });
    return fc.assert(property, options);
  });

  test('as quoted text or in a heredoc, it is allowed', () => {
    const line = fc.oneof(fc.constantFrom(...DENIED, ...ASKED), fc.string());
    const property = fc.property(line, (text) => {
      expect(decisionOf(`echo ${quote(text)} > notes.md`)).toBe('allow');
      expect(decisionOf(`cat > notes.md <<'END OF NOTES'\n${text}\nEND OF NOTES`)).toBe('allow');
    });
    return fc.assert(property, options);
  });

  test('nothing that follows a denied command hides it', () => {
    const property = fc.property(fc.string(), (rest) => {
      expect(decisionOf(`git push\n${rest}`)).toBe('deny');
    });
    return fc.assert(property, options);
  });
});
