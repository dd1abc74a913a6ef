import { Check } from "lucide-react";
import type { Plan, PlanStep } from "../../src/contracts/teamwork.ts";
import { useClient, useSession } from "../context.ts";
import { capitalised } from "../words.ts";

/** Of the steps that are done, each lane shows only the latest. */
const DONE_SHOWN = 1;

function Sensed() {
  const { words } = useClient();
  const sensed = useSession((view) => view.sensed);
  const unsureBelow = useSession(({ settings }) => settings?.team?.unsureBelow ?? 0);
  if (!sensed) return null;
  const { confidence, unsure = (confidence ?? 1) < unsureBelow } = sensed;
  return (
    <div className="row">
      <progress value={sensed.progress} aria-label={words("stepProgress")} />
      <small data-unsure={unsure}>
        {confidence === undefined
          ? words("stepUncalibrated")
          : words("stepConfidence", { value: Math.round(100 * confidence) })}
      </small>
    </div>
  );
}

/** For what the robot cannot see: a check, a readiness to begin together, and steps with no simulated workspace. */
function Answers({ step }: { step: PlanStep }) {
  const { words, call } = useClient();
  const isSeen = useSession(({ board }) => board !== undefined);
  const isCheck = step.verb === "check";
  const answer = (label: string, ok: boolean) => (
    <button
      type="button"
      className="button"
      data-main={ok || undefined}
      onClick={() => call("step_done", { ok, ...(isCheck && { object: step.object }) })}
    >
      {words(label)}
    </button>
  );
  if (isCheck)
    return (
      <div className="row">
        {answer("stepRight", true)}
        {answer("stepWrong", false)}
      </div>
    );
  return step.role === "joint" ? answer("stepReady", true) : !isSeen && answer("stepDone", true);
}

function Lane({ lane, plan }: { lane: "robot" | "human"; plan: Plan }) {
  const { words } = useClient();
  const own = plan.steps.filter(({ role }) => role === lane || role === "joint");
  const done = own.filter(({ status }) => status === "done");
  const name = words(lane === "robot" ? "robot" : "you");
  const next = own.find(({ status }) => status === "ready");
  return (
    <div className="lane" data-role={lane}>
      <h3>
        {name}
        <small>
          {done.length}/{own.length}
        </small>
      </h3>
      <ol aria-label={name}>
        {own
          .filter((step) => !done.slice(0, -DONE_SHOWN).includes(step))
          .map((step) => (
            <li key={step.id} data-status={step.status}>
              <small>
                {step.status === "done" && <Check size={12} />}
                {words(`stepStatus.${step.status}`)}
                {step.role === "joint" && ` · ${words("stepJoint")}`}
              </small>
              <p>{capitalised(step.text)}</p>
              {lane === "robot" && step.status === "running" && <Sensed />}
              {lane === "human" &&
                plan.status === "running" &&
                step.status === "ready" &&
                (step === next || step.verb === "check") && <Answers step={step} />}
            </li>
          ))}
      </ol>
    </div>
  );
}

/** The plan, as a lane for each partner. */
export function Lanes() {
  const { words } = useClient();
  const plan = useSession((view) => view.plan);
  const picture = useSession((view) => view.planPicture);
  const notes =
    plan && plan.status !== "planning"
      ? [
          words.template(`planWhy.${plan.why}`),
          plan.modelFault && words("planFault", { fault: plan.modelFault }),
        ]
      : [];
  return (
    <section className="plan" aria-label={words("plan")}>
      {plan ? (
        <>
          <h2>
            {capitalised(plan.goal)}
            <small role="status" data-status={plan.status}>
              {words(`planStatus.${plan.status}`)}
            </small>
            {plan.status !== "planning" && <small>{words(`planBy.${plan.by}`)}</small>}
            {picture && (
              <button type="button" className="plan-picture" popoverTarget="plan-picture">
                {words("planPicture")}
              </button>
            )}
          </h2>
          {picture && <img id="plan-picture" popover="auto" src={picture} alt={words("planPicture")} />}
          <Lane lane="robot" plan={plan} />
          <Lane lane="human" plan={plan} />
          <p className="quiet">{notes.filter(Boolean).join(" ")}</p>
        </>
      ) : (
        <p className="quiet">{words("planNone")}</p>
      )}
    </section>
  );
}
