import { UserError } from '#shared/errors';

/** Any other scheme could start a program. */
export function webAddress(link: string): string {
  const url = URL.parse(link);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url.href;
  throw new UserError('bad_input', 'Only a link that starts with http:// or https:// is opened.');
}
