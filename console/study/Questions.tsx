import { useState } from "react";
import type { TakePart } from "../../src/research/study/actions.ts";
import type { ParticipantView } from "../../src/research/study/protocol.ts";
import type { Answers, Item } from "../../src/research/study/questionnaires/schema.ts";
import { type Send, useWords } from "./page.tsx";

const NOT_APPLICABLE = "na";

/** What has been filled in and not yet stored, by its page, for when its person comes back. */
const drafts = new Map<string, FormData>();

function answersIn(form: FormData, items: readonly Item[]): Answers {
  const given = items.flatMap(({ id, type }) => {
    const typed = String(form.get(id) ?? "").trim();
    if (type === "text" || type === "choice") return typed ? [[id, typed]] : [];
    return typed ? [[id, typed === NOT_APPLICABLE ? null : Number(typed)]] : [];
  });
  return Object.fromEntries(given);
}

function Question({ item, number, draft }: { item: Item; number: number; draft?: string }) {
  const words = useWords();
  const shared = { name: item.id, required: !item.optional };
  const opposites = item.type === "rating" && !/^q\d+$/.test(item.id) && `${item.low} – ${item.high}`;
  const text = item.text ?? (opposites || words("study.item", { number }));
  if (item.type === "text")
    return (
      <label className="question">
        {text}
        <textarea {...shared} defaultValue={draft} rows={3} maxLength={10_000} />
      </label>
    );
  if (item.type === "number")
    return (
      <label className="question">
        {text}
        <input {...shared} defaultValue={draft} type="number" step="any" min={item.min} max={item.max} />
      </label>
    );
  const option = (value: string, label = value) => (
    <label key={value} className="choice">
      <input {...shared} type="radio" value={value} defaultChecked={value === draft} />
      {label}
    </label>
  );
  if (item.type === "choice")
    return (
      <fieldset className="question">
        <legend>{text}</legend>
        {item.options.map((one) => option(one))}
      </fieldset>
    );
  const ends: Record<number, string | undefined> = { 1: item.low, [item.points]: item.high };
  return (
    <fieldset className="question">
      <legend>{text}</legend>
      <div className="points">
        {Array.from({ length: item.points }, (_, index) => index + 1).map((point) => (
          <label key={point}>
            <input
              {...shared}
              type="radio"
              value={point}
              defaultChecked={`${point}` === draft}
              aria-label={ends[point] && `${point}, ${ends[point]}`}
            />
            {point}
          </label>
        ))}
      </div>
      <p className="ends" aria-hidden="true">
        <span>{item.low}</span>
        <span>{item.high}</span>
      </p>
      {item.na && option(NOT_APPLICABLE, words("study.notApplicable"))}
    </fieldset>
  );
}

export function Questions({
  view,
  page,
  send,
}: {
  view: ParticipantView & { kind: "questionnaire" };
  /** Names the study, the person and the questionnaire. */
  page: string;
  send: Send<TakePart>;
}) {
  const words = useWords();
  const { at, questionnaire, trial, items } = view;
  const [draft] = useState(drafts.get(page));
  return (
    <form
      className="column"
      onChange={({ currentTarget }) => drafts.set(page, new FormData(currentTarget))}
      onSubmit={async (event) => {
        event.preventDefault();
        const values = answersIn(new FormData(event.currentTarget), items);
        if (await send({ type: "answer", at, questionnaire, trial, values })) drafts.delete(page);
      }}
    >
      {view.instructions && <p className="prose">{view.instructions}</p>}
      {items.map((item, index) => (
        <Question key={item.id} item={item} number={index + 1} draft={draft?.get(item.id)?.toString()} />
      ))}
      <div className="actions">
        <button type="submit" className="action" data-main>
          {words("study.continue")}
        </button>
      </div>
    </form>
  );
}
