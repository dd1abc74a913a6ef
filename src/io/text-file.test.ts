import { expect, test } from "vitest";
import { decodeText } from "./text-file.ts";

const LATE = `${"1,2,3\n".repeat(100_000)}Müller`;

test.each(["", "é", "30°", "Grüße", "ça va", "BMI,name\n21,Zoë\n", '<?xml encoding="utf-8"?><é/>', LATE])(
  "text %# reads the same however it was saved",
  (text) => {
    const marked = `\ufeff${text}`;
    const saved = [
      Buffer.from(text),
      Buffer.from(text, "latin1"),
      Buffer.from(marked),
      Buffer.from(marked, "utf16le"),
      Buffer.from(marked, "utf16le").swap16(),
    ];
    expect(saved.map(decodeText)).toEqual(saved.map(() => text));
  },
);

test("the signs that Windows adds to Latin-1 are read", () => {
  expect(decodeText(Uint8Array.of(0x93, 0x35, 0x80, 0x94))).toBe("“5€”");
});
