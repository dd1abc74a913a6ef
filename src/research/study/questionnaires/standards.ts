/** How a published questionnaire is scored. Items count from 1, and each has seven points. */
export interface Standard {
  name: string;
  items: number;
  low: string;
  high: string;
  na: boolean;
  reversed: number[];
  scales: Record<string, number[]>;
  /** For the report. */
  reading: string;
}

const from = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const STANDARD_NAMES = ["pssuq", "hoffman"] as const;

export const STANDARDS: Record<(typeof STANDARD_NAMES)[number], Standard> = {
  pssuq: {
    name: "PSSUQ, version 3 (Sauro and Lewis, 2012)",
    items: 16,
    low: "Strongly agree",
    high: "Strongly disagree",
    na: true,
    reversed: [],
    scales: {
      overall: from(1, 16),
      usefulness: from(1, 6),
      information: from(7, 12),
      interface: from(13, 15),
    },
    reading: "Lower is better.",
  },
  hoffman: {
    name: "Hoffman's fluency scale (2019)",
    items: 8,
    low: "Strongly disagree",
    high: "Strongly agree",
    na: false,
    reversed: [3, 5],
    // Its author suggests leaving out the second item, which asks about the person and not the team.
    scales: { fluency: from(1, 8), fluency7: [1, ...from(3, 8)] },
    reading: "Higher is more fluent. fluency7 leaves out item 2, as its author suggests.",
  },
};
