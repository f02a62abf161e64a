// A module of its own, so that a bundler loads these two on demand and leaves out the package's other hashes.
export { createCRC32, createSHA256 } from 'hash-wasm';
