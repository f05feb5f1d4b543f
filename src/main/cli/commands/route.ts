import { Command } from 'commander';
import { MAX_TEXT } from '#shared/api/inputs';
import { UserError } from '#shared/errors';
import { describeRoute } from '#shared/request';
import { printResult } from '../output.ts';

export const route: Command = new Command('route')
  .description('show how a request would be read; starts nothing')
  .argument('<request>')
  .action(async (request: string, _options: unknown, command: Command) => {
    if (request.trim() === '' || request.length > MAX_TEXT) {
      throw new UserError('bad_input', `Give a request of 1 to ${MAX_TEXT} characters: espalier route "<request>".`);
    }
    const [{ routeOf }, { sizeOf }, { languageOf }] = await Promise.all([
      import('../../router/route.ts'),
      import('../../router/size.ts'),
      import('../../router/language.ts'),
    ]);
    const data = { ...routeOf(request), size: sizeOf(request), language: languageOf(request) };
    const text = describeRoute(data) + (data.ask ? ', after one question' : '');
    printResult(command.name(), command.optsWithGlobals<{ json?: boolean }>().json === true, { data, text });
  });
