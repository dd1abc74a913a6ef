import { InputError } from "../../core/errors.ts";

/** A command was made for something that is no longer so. A page says that in its own language. */
export class Stale extends InputError {}
