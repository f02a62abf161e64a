import type { Description } from '../worker/catalogue.ts';
import type { Reference } from '../worker/context.ts';

export interface ViewProps {
  readonly reference: Reference;
  readonly description: Description;
}
