import type { Bytes } from "./module.js";

const PERMIT = {};

/**
 * Holds the bytes of each object of one class. They are no field of it, since browsers' consoles show even private ones.
 */
export class Vault {
  readonly #held = new WeakMap<object, Bytes>();

  /** Has a private constructor make an object, and keeps `bytes` for it. */
  store<T extends object>(bytes: Bytes, construct: (permit: unknown) => T): T {
    // Frameworks such as Vue leave a frozen object as it is. A proxy of it would not be found here.
    const owner = Object.freeze(construct(PERMIT));
    this.#held.set(owner, bytes);
    return owner;
  }

  get(owner: object): Bytes {
    const bytes = this.#held.get(owner);
    if (!bytes) throw new TypeError("the key has been wiped, or the method was called on something else");
    return bytes;
  }

  wipe(owner: object): void {
    this.#held.get(owner)?.fill(0);
    this.#held.delete(owner);
  }
}

/** Stops `new` in plain JavaScript, where no constructor is private. */
export function permitted(permit: unknown, factory: string): void {
  if (permit !== PERMIT) throw new TypeError(`the constructor is private: use ${factory}`);
}
