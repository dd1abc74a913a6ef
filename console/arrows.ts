import type { KeyboardEvent } from "react";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** For a button in a list that is one stop for Tab: the arrow keys move the focus within `list`. */
export function stepWithin(list: string, event: KeyboardEvent<HTMLButtonElement>): void {
  const by = STEPS[event.key];
  if (!by) return;
  const buttons = [...(event.currentTarget.closest(list)?.querySelectorAll("button") ?? [])];
  event.preventDefault();
  buttons.at((buttons.indexOf(event.currentTarget) + by) % buttons.length)?.focus();
}
