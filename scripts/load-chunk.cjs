// Copied into the build, where it loads the other files from V8's cached bytecode.
// Node's own compile cache is made before a file has run, so it lacks every function that is compiled on its first call.
'use strict';
const { accessSync, constants, mkdirSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

const SAVE_AFTER_MS = 2000;
// Later than this, V8 may have dropped the functions that only the start needs.
const SAVE_AT_EXIT_WITHIN_SECONDS = 20;
const HEADER_BYTES = 8;

// V8 refuses what another version made, or the same one with other flags.
const folder = path.join(__dirname, 'compile-cache', `${process.versions.v8}-${'type' in process ? 'window' : 'node'}`);

/** @type {Map<string, { exports: unknown }>} */
const modules = new Map();
/** @type {(() => void)[]} */
const savers = [];
process.on('exit', () => {
  if (process.uptime() < SAVE_AT_EXIT_WITHIN_SECONDS) for (const save of savers) save();
});

/**
 * Stands in for `require`. A chunk's name must change with its content, because V8 compares only their lengths.
 * @param {string} name
 * @returns {unknown}
 */
function loadChunk(name) {
  if (!name.startsWith('./')) return require(name);
  let chunk = modules.get(name);
  if (!chunk) {
    chunk = { exports: {} };
    modules.set(name, chunk);
    const file = path.join(__dirname, name);
    compile(file, path.join(folder, name)).runInThisContext()(chunk.exports, loadChunk, chunk, file, __dirname);
  }
  return chunk.exports;
}
loadChunk.resolve = require.resolve;

/**
 * A cache starts with the CPU time of the process that wrote it. One that has done more adds its functions.
 * @param {string} file
 * @param {string} cacheFile
 * @returns {Script}
 */
function compile(file, cacheFile) {
  const cache = attempt(() => readFileSync(cacheFile));
  const cachedData = cache && cache.length > HEADER_BYTES ? cache.subarray(HEADER_BYTES) : undefined;
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  const writersTime = script.cachedDataRejected === false ? (cache?.readDoubleBE() ?? 0) : 0;
  const save = () => {
    const { user: time } = process.cpuUsage();
    if (time > writersTime) attempt(() => writeCache(cacheFile, time, script));
  };
  savers.push(save);
  setTimeout(save, SAVE_AFTER_MS).unref();
  return script;
}

/**
 * @param {string} cacheFile
 * @param {number} time
 * @param {Script} script
 * @returns {void}
 */
function writeCache(cacheFile, time, script) {
  mkdirSync(folder, { recursive: true });
  accessSync(folder, constants.W_OK);
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeDoubleBE(time);
  const draft = `${cacheFile}.${process.pid}`;
  writeFileSync(draft, Buffer.concat([header, script.createCachedData()]));
  renameSync(draft, cacheFile);
}

/**
 * A cache that cannot be read or written only costs time.
 * @template Value
 * @param {() => Value} act
 * @returns {Value | undefined}
 */
function attempt(act) {
  try {
    return act();
  } catch {
    return undefined;
  }
}

module.exports = loadChunk;
