import { Check, LoaderCircle, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Args } from "../../src/core/tool.ts";
import type { PageTool } from "../../src/server/protocol.ts";
import { useClient, useOnline, useStore } from "../context.ts";

const ICONS = { busy: LoaderCircle, done: Check, failed: TriangleAlert };

export interface Caller {
  /** False while a call is under way, or the page is offline. */
  ready: boolean;
  /** Says how the latest call is going. */
  note: ReactNode;
  /** Gives whether it succeeded. `done` words a result that is not itself a sentence. */
  call(tool: PageTool, args: Args, done: (value: unknown) => string): Promise<boolean>;
}

export function useCall(): Caller {
  const { words, call } = useClient();
  const [state, setState] = useState<{ tone: keyof typeof ICONS; text: string }>();
  const Icon = state && ICONS[state.tone];
  return {
    ready: useOnline() && state?.tone !== "busy",
    note: (
      <p className="outcome" role="status" data-tone={state?.tone}>
        {Icon && <Icon size={14} />}
        {state?.text}
      </p>
    ),
    async call(tool, args, done) {
      setState({ tone: "busy", text: words(`busy.${tool}`) });
      const outcome = await call(tool, args);
      if (outcome.status !== "succeeded") setState({ tone: "failed", text: outcome.reason });
      else
        setState({
          tone: "done",
          text: typeof outcome.value === "string" ? outcome.value : done(outcome.value),
        });
      return outcome.status === "succeeded";
    },
  };
}

export function useOffers(tool: PageTool): boolean {
  return useStore(useClient().link, ({ offer }) => offer?.tools.includes(tool) ?? false);
}
