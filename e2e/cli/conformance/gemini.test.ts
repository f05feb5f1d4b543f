import { gemini } from '../../support/clis/gemini.ts';
import { conform } from './journey.ts';

conform(gemini);
