/** Reads the JSON of a Jupyter notebook, in nbformat 2 to 4. Outputs are never read. */
import * as z from 'zod';
import { toText } from '../../text/bytes.js';
import { toUtf8 } from '../../text/encoding.js';

export interface Cell {
  /** Its position among all the cells, from 1. */
  readonly number: number;
  readonly source: string;
  /** The number that Jupyter showed beside it, if it was run. */
  readonly runCount: number | undefined;
}

/** `language` is absent for a file that is damaged. */
export type Reading = { readonly cells: readonly Cell[] } | { readonly language?: string };

const lines = z.union([z.string().transform((text) => [text]), z.array(z.string())]);
const count = z.number().optional().catch(undefined);
const name = z.string().optional().catch(undefined);

const CellSchema = z.union([
  z.object({ cell_type: z.literal('code'), source: lines, execution_count: count }),
  z
    .object({
      cell_type: z.literal('code'),
      input: lines.default([]),
      prompt_number: count,
      source: z.never().optional(),
    })
    // The oldest notebooks keep their lines without line ends.
    .transform(({ input, prompt_number }) => ({
      source: [input.join(input[0]?.endsWith('\n') ? '' : '\n')],
      execution_count: prompt_number,
    })),
  z.object({ cell_type: z.string().refine((type) => type !== 'code') }).transform(() => undefined),
]);
const CellsSchema = z.object({ cells: z.array(CellSchema) }).transform(({ cells }) => cells);
const NotebookSchema = z.union([
  CellsSchema,
  z.object({ worksheets: z.array(CellsSchema) }).transform(({ worksheets }) => worksheets.flat()),
]);
const LanguageSchema = z.object({
  metadata: z.object({
    kernelspec: z.object({ language: name }).optional().catch(undefined),
    language_info: z.object({ name }).optional().catch(undefined),
  }),
});

export function readNotebook(content: Uint8Array): Reading {
  const json = parseJson(toText(toUtf8(content).content));
  const cells = NotebookSchema.safeParse(json).data;
  if (!cells) return {};
  const { kernelspec, language_info } = LanguageSchema.safeParse(json).data?.metadata ?? {};
  const language = kernelspec?.language || language_info?.name;
  if (language && !/python/i.test(language)) return { language: language.slice(0, 40) };
  return {
    cells: cells.flatMap((cell, at) => {
      const source = cell?.source.join('').replace(/\r\n?/g, '\n').trimEnd();
      return source ? { number: at + 1, source, runCount: cell?.execution_count } : [];
    }),
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
