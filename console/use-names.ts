import { useMemo } from "react";
import { useClient, useSession } from "./context.ts";
import { type Names, namesOf } from "./state/names.ts";

export function useNames(): Names {
  const { words } = useClient();
  const placements = useSession((view) => view.placements);
  const layout = useSession((view) => view.layout);
  return useMemo(() => namesOf(words, placements, layout), [words, placements, layout]);
}
