import type { Study } from "./file.ts";
import type { LeadView, ParticipantView } from "./protocol.ts";
import { itemsOf, type Questionnaire } from "./questionnaires/schema.ts";
import type { Register } from "./register.ts";
import type { StudyRunner } from "./runner.ts";

export function leadView(study: Study, register: Register, runner: StudyRunner): LeadView {
  const data = register.read();
  const names = register.names();
  const { live, isLoading, trouble } = runner;
  const now = runner.current();
  return {
    title: study.title,
    planned: study.participants,
    isLoading,
    trouble,
    at: runner.place(),
    participants: (data?.participants ?? []).map(({ answers: _, ...one }) => ({
      ...one,
      name: names[one.id],
    })),
    current: now && { id: now.participant.id, stage: now.stage },
    live: live && {
      url: live.url,
      steps: live.trialRun.task.steps.map(({ goal }) => goal),
      step: live.trialRun.trial?.step,
    },
  };
}

export function participantView(study: Study, runner: StudyRunner): ParticipantView {
  const now = runner.current();
  const at = runner.place();
  if (!now) return { kind: "waiting", at };
  const { stage } = now;
  const { trials } = now.participant;
  if (stage.kind === "questionnaire") {
    const asked = study.questionnaires[stage.questionnaire] as Questionnaire;
    return { ...stage, at, title: asked.title, instructions: asked.instructions, items: itemsOf(asked) };
  }
  if (stage.kind === "trial") {
    const trialRun = runner.live?.trialRun;
    const probe = trialRun?.robot.session.timeline.latest("probe.given")?.data;
    return {
      kind: "trial",
      at,
      number: stage.trial.number,
      of: trials.length,
      isRunning: trialRun?.trial !== undefined,
      instructions: study.tasks.find((task) => task.id === stage.trial.task)?.instructions,
      probe: probe && { text: probe.text, by: probe.by },
    };
  }
  return stage.kind === "done"
    ? { kind: "done", at }
    : { kind: "consent", at, title: study.title, keepUntil: study.keepUntil, ...study.consent };
}
