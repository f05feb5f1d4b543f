export * from './model/script.ts';
