import { Brain, Zap } from "lucide-react";
import type { Stages } from "../../src/contracts/topics.ts";
import { useClient } from "../context.ts";
import type { PersonEntry } from "../state/chat.ts";
import { duration } from "../words.ts";

const STAGES: (keyof Stages)[] = ["pauseMs", "recogniseMs", "thinkMs", "synthesiseMs", "holdMs"];

function Via({ via }: { via: string }) {
  const { words } = useClient();
  return (
    <span className="via" data-via={via}>
      {via === "model" ? <Brain size={12} /> : <Zap size={12} />}
      {words.template(`via.${via}`) ?? via}
    </span>
  );
}

/** What decided a turn's reply, and where the wait for it went. */
export function Timing({ via, timing, open }: Pick<PersonEntry, "via" | "timing"> & { open: boolean }) {
  const { words } = useClient();
  if (!timing) return via && <Via via={via} />;
  const stages = STAGES.filter((stage) => timing.stages[stage] >= 0.5);
  return (
    <details className="timing" open={open} aria-live="off">
      <summary title={words("timingHint")}>
        {via && <Via via={via} />}
        <span className="stage-bar" aria-hidden="true">
          {stages.map((stage) => (
            <i key={stage} data-stage={stage} style={{ flexGrow: timing.stages[stage] }} />
          ))}
        </span>
        {words("timing", { duration: duration(words, timing.totalMs) })}
      </summary>
      <dl>
        {stages.map((stage) => (
          <div key={stage} data-stage={stage}>
            <dt>{words(`stage.${stage}`)}</dt>
            <dd>{duration(words, timing.stages[stage])}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
