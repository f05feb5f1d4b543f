import { claude } from '../../support/clis/claude.ts';
import { conform } from './journey.ts';

conform(claude);
