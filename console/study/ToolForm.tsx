import { useState } from "react";
import type { Intervention } from "../../src/contracts/desk.ts";
import type { JsonSchema } from "../../src/contracts/schema.ts";
import type { DeskView } from "../../src/server/desk-protocol.ts";
import { type Send, useWords } from "./page.tsx";

/** What is not text is written as JSON. If it is not that either, the tool says what it wants. */
function argumentOf(typed: string, { type }: JsonSchema) {
  try {
    return type === "string" ? typed : JSON.parse(typed);
  } catch {
    return typed;
  }
}

export function ToolForm({ tools, send }: Pick<DeskView, "tools"> & { send: Send<Intervention> }) {
  const words = useWords();
  const [name, setName] = useState<string>();
  const tool = tools.find((one) => one.name === name) ?? tools[0];
  if (!tool) return null;
  const fields = Object.entries(tool.input.properties ?? {});
  return (
    <form
      className="fields"
      onSubmit={(event) => {
        event.preventDefault();
        const typed = new FormData(event.currentTarget);
        const given = fields.filter(([key]) => typed.get(key));
        const args = Object.fromEntries(
          given.map(([key, field]) => [key, argumentOf(String(typed.get(key)), field)]),
        );
        void send({ type: "call", tool: tool.name, args });
      }}
    >
      <label>
        {words("desk.tool")}
        <select value={tool.name} onChange={({ target }) => setName(target.value)}>
          {tools.map((one) => (
            <option key={one.name}>{one.name}</option>
          ))}
        </select>
      </label>
      <p className="hint">{tool.description}</p>
      {fields.map(([key, field]) => {
        const shared = { name: key, required: tool.input.required?.includes(key) };
        const options = field.type === "boolean" ? [true, false] : field.enum;
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: it holds one or the other
          <label key={`${tool.name} ${key}`}>
            {key}
            {options ? (
              <select {...shared}>
                {["", ...options].map(String).map((option) => (
                  <option key={option}>{option}</option>
                ))}
              </select>
            ) : (
              <input
                {...shared}
                placeholder={field.description}
                list={field.refers && "things"}
                autoComplete="off"
              />
            )}
          </label>
        );
      })}
      <div className="actions">
        <button type="submit" className="action">
          {words("desk.run")}
        </button>
      </div>
    </form>
  );
}
