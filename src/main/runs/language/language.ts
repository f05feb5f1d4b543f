import type { Language } from '#shared/request';
import type { RunRow } from '../../store/schema.ts';
import { renderPrompt } from '../prompts.ts';

const NAMES = { ja: 'Japanese', zh: 'Chinese' };

/** Any kind of run has a language by holding one in its input. */
export function languageOfRun({ input }: Pick<RunRow, 'input'>): Language {
  return (input as { language?: Language } | null)?.language ?? 'en';
}

/** Tells an agent which language to write in. */
export function inLanguageOf(run: Pick<RunRow, 'input'>, prompt: string): string {
  const language = languageOfRun(run);
  return language === 'en' ? prompt : `${prompt}\n\n${renderPrompt('language', { language: NAMES[language] })}`;
}
