/** A position that a search takes for a penult. It is no witness until it has been checked. */
export interface Sighting<P> {
  readonly tokens: number;
  readonly position: P;
}

/** An endless search. It yields each new size that it meets, and undefined after each short spell of work. */
export type Search<P> = Generator<Sighting<P> | undefined, never>;
