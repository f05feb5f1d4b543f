import { expect, test } from 'vitest';
import { describeAssignment } from '#shared/config';
import { standingOf } from './families.ts';
import { chooseTeam } from './roles.ts';

const agents = { mine: { command: ['a'] }, yours: { command: ['b'] } };

function parseAssignment(text: string) {
  const [agent, model] = text.split(':');
  return { agent, model };
}

test.each([
  ['codex', 'claude', 'other-family'],
  ['copilot:gpt-5', 'claude', 'other-family'],
  ['claude:glm-4.6', 'claude:opus', 'other-family'],
  ['opencode:ollama/qwen3', 'opencode:openai/o3', 'other-family'],
  ['mine', 'yours', 'other-family'],
  ['mine', 'claude', 'other-family'],
  ['claude:opus', 'claude:sonnet', 'other-model'],
  ['copilot:claude-opus-4.5', 'claude:sonnet', 'other-model'],
  ['codex:gpt-5', 'codex:gpt-5-mini', 'other-model'],
  ['mine:big', 'mine:small', 'other-model'],
  ['copilot', 'claude', 'unknown'],
  ['claude:opus', 'claude', 'unknown'],
  ['mine:sonnet', 'claude', 'unknown'],
  ['claude', 'claude', 'same-model'],
  ['mine', 'mine', 'same-model'],
  ['copilot:claude-opus-4.5', 'claude:Opus', 'same-model'],
  ['copilot:claude-opus-4.5', 'opencode:anthropic/claude-opus-4-5', 'same-model'],
])('%s judging %s is %s', (adviser, author, standing) => {
  expect(standingOf(parseAssignment(adviser), [parseAssignment(author)], { agents })).toBe(standing);
});

test('of several authors, the nearest counts', () => {
  const authors = ['claude', 'codex', 'gemini'].map(parseAssignment);
  expect(standingOf({ agent: 'codex' }, authors, { agents })).toBe('same-model');
});

test.each<[string, Record<string, string>, string]>([
  ['claude codex', {}, 'claude, claude, codex, claude · haiku'],
  ['claude', {}, 'claude · sonnet, claude · sonnet, claude · opus, claude · haiku'],
  ['claude copilot', {}, 'claude · sonnet, claude · sonnet, claude · opus, claude · haiku'],
  ['claude cursor', {}, 'claude · sonnet, claude · sonnet, claude · opus, claude · haiku'],
  ['codex', {}, 'codex, codex, codex, codex'],
  ['codex copilot', {}, 'codex, codex, copilot, codex'],
  ['droid mine', {}, 'mine, mine, mine, mine'],
  ['cursor droid', {}, 'cursor, cursor, droid, cursor'],
  ['claude', { worker: 'claude:opus' }, 'claude · opus, claude · opus, claude · sonnet, claude · haiku'],
  ['claude codex', { adviser: 'claude' }, 'codex, codex, claude, codex'],
  ['claude codex gemini', { lead: 'claude', worker: 'codex' }, 'claude, codex, gemini, codex'],
  ['claude droid', { worker: 'droid:gpt-5' }, 'claude · sonnet, droid · gpt-5, claude · opus, claude · haiku'],
])('with %s installed and %j chosen, the team is %s', (installed, chosen, expected) => {
  const roles = Object.fromEntries(Object.entries(chosen).map(([role, text]) => [role, parseAssignment(text)]));
  const team = chooseTeam({ agents, roles }, installed.split(' '));
  expect(Object.values(team).map(describeAssignment).join(', ')).toBe(expected);
});

test('a CLI that is signed out gets a role only when there is no other', () => {
  const settings = { agents, roles: {}, signedOut: ['claude'] };
  expect(chooseTeam(settings, ['claude', 'codex'])).toMatchObject({
    worker: { agent: 'codex' },
    adviser: { agent: 'codex' },
  });
  expect(chooseTeam(settings, ['claude']).worker.agent).toBe('claude');
  expect(() => chooseTeam(settings, [])).toThrow('No coding agent was found');
});
