import { expect, test } from 'vitest';
import { useRunner } from '../../support/runners.js';
import { gradeClassOf, ROWDY } from './rowdy-class.js';

test("ten times over, runaway programs change nobody else's verdicts", async (context) => {
  await useRunner(context, 'sandbox');
  const { others } = await gradeClassOf(false, 4);
  for (let round = 0; round < 10; round++) expect(await gradeClassOf(true, 4)).toEqual({ others, runaways: ROWDY });
});
