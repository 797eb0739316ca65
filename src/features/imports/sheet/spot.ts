import { z } from 'zod';

/** Where in a file a problem or a warning is. */
export const spotSchema = z.object({
  row: z.int().nullable().describe('As a spreadsheet numbers it. Null if it is about the whole file.'),
  column: z.string().nullable().describe('Its English name. Null if it is about a whole row or file.'),
  heading: z.string().nullable().describe("The file's own header for that column, if it has one."),
});

export type Spot = z.output<typeof spotSchema>;
