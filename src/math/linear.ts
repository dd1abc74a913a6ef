/** Gauss-Jordan elimination of rows that end in their right-hand side. They are positive definite, so need no pivot. */
export function solved(rows: number[][]): number[] {
  for (const [index, pivot] of rows.entries())
    for (const row of rows) {
      const factor = row === pivot ? 0 : (row[index] as number) / (pivot[index] as number);
      for (const [column, value] of pivot.entries()) row[column] = (row[column] as number) - factor * value;
    }
  return rows.map((row, index) => (row.at(-1) as number) / (row[index] as number));
}
