export { fillEndings } from './endings';
export { advance, begin, touched } from './search';
export { growTable, remember } from './table';
