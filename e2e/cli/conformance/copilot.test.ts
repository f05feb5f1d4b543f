import { copilot } from '../../support/clis/copilot.ts';
import { conform } from './journey.ts';

conform(copilot);
