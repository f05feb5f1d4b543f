import { codex } from '../../support/clis/codex.ts';
import { conform } from './journey.ts';

conform(codex);
