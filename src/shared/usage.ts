// What agents have used. Null is "unknown": the CLI did not say.
import type { Budget } from './config.ts';
import { count } from './text.ts';

export interface Tokens {
  /** Without the cached ones. */
  input: number;
  cached: number;
  output: number;
}

export interface Spend {
  tokens: Tokens | null;
  costUsd: number | null;
}

/** The tightest of a plan's allowances. */
export interface Quota {
  /** From 0 to 1. */
  left: number;
  resetsAt: number;
}

/** Why a lane's job has not started. */
export interface QuotaWait {
  agent: string;
  until: number;
  /** False when the CLI gave no time, and `until` is only the next try. */
  isReset: boolean;
}

export function totalTokens({ input, cached, output }: Tokens): number {
  return input + cached + output;
}

export function describeTokens(amount: number): string {
  return `${amount.toLocaleString('en', { notation: 'compact', maximumFractionDigits: 1 })} tokens`;
}

export function describeCost(usd: number): string {
  return usd > 0 && usd < 0.005 ? 'under $0.01' : `$${usd.toFixed(2)}`;
}

export function describeBudget({ usd, tokens, jobs }: Budget): string {
  const parts = [usd && describeCost(usd), tokens && describeTokens(tokens), jobs && count(jobs, 'job')];
  return parts.filter(Boolean).join(', ');
}

export function describeWait({ agent, until, isReset }: QuotaWait): string {
  const time = new Date(until).toLocaleString('en', { weekday: 'short', hour: 'numeric', minute: '2-digit' });
  return `${agent} is rate limited. ${isReset ? 'Its quota resets' : 'The next try is'} on ${time}`;
}
