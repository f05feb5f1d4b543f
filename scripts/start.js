import { setUp } from './setup.js';

await setUp();
await import('../bin/espalier.js');
