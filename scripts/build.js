import { setUp } from './setup.js';

await setUp();
