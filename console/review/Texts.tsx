import { useState } from "react";
import type { TableView } from "../../src/research/recording/review-protocol.ts";
import { Coder, type CodingProps, Themes } from "./Coder.tsx";

const PAGE = 20;

export function Texts({ view: { texts }, ...props }: CodingProps & { view: TableView }) {
  const { words, coding } = props;
  const [first, setFirst] = useState(0);
  return (
    <>
      <Coder {...props} />
      <section className="review-panel">
        <h2>{words("texts")}</h2>
        {texts.slice(first, first + PAGE).map(({ id, text }) => (
          <article key={id}>
            <small>{id}</small>
            <p>{text}</p>
            {coding.marks && <Themes item={id} {...props} />}
          </article>
        ))}
        <div className="row">
          <button
            type="button"
            className="button"
            disabled={first === 0}
            onClick={() => setFirst(first - PAGE)}
          >
            {words("earlier")}
          </button>
          <button
            type="button"
            className="button"
            disabled={first + PAGE >= texts.length}
            onClick={() => setFirst(first + PAGE)}
          >
            {words("later")}
          </button>
        </div>
      </section>
    </>
  );
}
