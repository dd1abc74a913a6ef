import { useState } from "react";
import type { Lead, Place } from "../../src/research/study/actions.ts";
import { notesOf } from "../../src/research/study/amend.ts";
import type { LeadView } from "../../src/research/study/protocol.ts";
import { Line, type Send, useWords } from "./page.tsx";

/** The trial that the seated person has been in most lately. */
function latestOf({ at, participants, live }: LeadView): Place | undefined {
  if (live) return at;
  const trial = participants
    .find(({ id }) => id === at.participant)
    ?.trials.findLast((one) => one.attempts > 0);
  return trial && { ...at, trial: trial.number, attempt: trial.attempts };
}

/** The experimenter's notes on a trial. One that has been begun stays with its trial, whatever happens next. */
export function Notes({ view, send }: { view: LeadView; send: Send<Lead> }) {
  const words = useWords();
  const [begunAt, setBegunAt] = useState<Place>();
  const trialAt = (place?: Place) =>
    place?.study === view.at.study
      ? view.participants.find(({ id }) => id === place.participant)?.trials[(place.trial ?? 0) - 1]
      : undefined;
  const at = trialAt(begunAt) ? begunAt : latestOf(view);
  const trial = trialAt(at);
  if (!at || !trial) return null;
  const notes = notesOf(trial);
  return (
    <section className="sheet" key={`${at.study} ${at.participant}`}>
      <h2>{words("study.notes", { id: at.participant, number: trial.number })}</h2>
      <div role="log" aria-label={words("study.notesTaken")}>
        {notes.map(({ detail }, index) => (
          <p key={index}>{detail}</p>
        ))}
      </div>
      <Line
        label={words("study.noteWhat")}
        button={words("study.note")}
        onEdit={(text) => setBegunAt(text ? at : undefined)}
        onSend={(text) => send({ type: "note", at, text, after: notes.length })}
      />
    </section>
  );
}
