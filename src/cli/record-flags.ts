import { type Command, InvalidArgumentError } from "commander";
import { CONSENTS, type RecordOptions } from "../contracts/recording.ts";
import { InputError } from "../core/errors.ts";
import { checkDate } from "../storage/recording/format.ts";
import { dayOf } from "../storage/recording/retention.ts";

export interface RecordFlags {
  record?: string;
  consent?: string[];
  keepUntil?: string;
}

export const listOf = (text: string): string[] =>
  text
    .split(",")
    .map((one) => one.trim())
    .filter(Boolean);

function consentOf(text: string): string[] {
  const given = listOf(text);
  if (given.every((one) => CONSENTS.some((known) => known === one))) return given;
  throw new InvalidArgumentError(`Give some of ${CONSENTS.join(", ")}, with commas between.`);
}

export function withRecordFlags(command: Command): Command {
  return command
    .option("--record <file>", "write the session to an MCAP file")
    .option(
      "--consent <kinds>",
      `what else the person has agreed may be recorded: ${CONSENTS.join(",")}`,
      consentOf,
    )
    .option("--keep-until <date>", "the last day on which the recording may be kept, as YYYY-MM-DD");
}

export function recordOf({ record, consent, keepUntil }: RecordFlags): RecordOptions | undefined {
  if (!record && (consent || keepUntil))
    throw new InputError("--consent and --keep-until are about a recording. Add --record FILE.");
  if (keepUntil && checkDate(keepUntil) < dayOf(new Date()))
    throw new InputError(`${keepUntil} has passed. Give --keep-until a day to come.`);
  return record
    ? { file: record, keepUntil, consent: Object.fromEntries((consent ?? []).map((kind) => [kind, true])) }
    : undefined;
}
