// A module of its own, so that a bundler loads this one on demand and leaves out the package's other hashes.
export { createCRC32 } from 'hash-wasm';
