import { opencode } from '../../support/clis/opencode.ts';
import { conform } from './journey.ts';

conform(opencode);
