import { FROM_DESK } from "../../contracts/desk.ts";

/** Whether an event's source is the desk or a study's script, which only act as if the person had. */
export const isScripted = (source: string): boolean => source === FROM_DESK || source === "study";
