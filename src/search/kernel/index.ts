export { advance, begin, touched } from './search';
export { addEntries, growTable, listEntries } from './table';
